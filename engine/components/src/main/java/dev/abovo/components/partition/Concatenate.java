package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.components.sort.Sorting;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Exchange;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.FlowBuffer;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.BitSet;
import java.util.List;

/** Sends all of one flow or partition on, and then all of the next. Those that come early wait, on disk if need be. */
public final class Concatenate extends Departitioner {
    public Concatenate() {
        super("concatenate");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", serial(definition.inputs()));
        for (int input = 0; input < definition.inputs().size(); input++) putPartitionsInTurn(definition, input);
        if (definition.inputs().size() == 1) return wiring -> passing(wiring, Operator.Turns.MATTER);
        definition.holdRecords();
        return wiring -> wiring.acrossExchange(new Concatenating(wiring));
    }

    /** Has an input come one partition after another, if it does not already. */
    static void putPartitionsInTurn(Definition definition, int input) {
        if (definition.inputs().get(input).layout().isByPartition()) return;
        definition.insertBefore(input, "take-turns", step -> {
            Flow flow = step.input();
            step.port("out", flow.sorted(Layout.Sequence.BY_PARTITION, List.of()));
            step.holdRecords();
            step.remark("added: holds the records, to send one partition after another");
            Key partition = Key.of(flow.format(), List.of()).withinPartition();
            return wiring -> new Sorting(
                    wiring, new Demand(), Operator.Turns.DO_NOT_MATTER, (_, _, batch) -> partition.of(batch));
        });
    }

    private static final class Concatenating implements Operator {
        private final Wiring wiring;
        private final Port out;
        private final RowLayout layout;
        private final Exchange early;
        private final BitSet ended = new BitSet();
        private int current;

        Concatenating(Wiring wiring) {
            this.wiring = wiring;
            out = wiring.port("out");
            layout = RowSorter.layoutFor(out);
            early = new FlowBuffer(wiring, layout, wiring.memory());
        }

        @Override
        public Demand demand(int input) {
            return layout.demand().add(out.demand());
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            if (input == current) {
                out.push(worker, Origin.gathered(batch));
            } else {
                early.send(worker, input, Origin.gathered(batch));
            }
        }

        @Override
        public void ended(int input) {
            ended.set(input);
            while (ended.get(current)) wiring.pump(Exchange.inSequence(List.of(early.cursor(++current)), out::push));
        }
    }
}
