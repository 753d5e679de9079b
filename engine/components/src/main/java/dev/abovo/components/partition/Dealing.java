package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.FlowBuffer;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.function.Function;

/** The operator of a partitioner. Dealing to a layout only marks each record with its new partition. */
final class Dealing implements Divisible {
    /** In place of the input that a dealer must study: it needs none. */
    static final int AT_ONCE = -1;

    private final Evaluator evaluator;
    private final Targets targets;
    private final Dealer dealer;
    private final List<Port> ports;
    private final Demand demand;
    private final FlowBuffer waiting;
    private int studied;

    private Dealing(Wiring wiring, Evaluator evaluator, Targets targets, Dealer dealer, int studied) {
        this.evaluator = evaluator;
        this.targets = targets;
        this.dealer = dealer;
        this.studied = studied;
        ports = targets.ports().stream().map(wiring::port).toList();
        Demand used = evaluator.demand("reject").add(dealer.demand(0));
        for (Port port : ports) used.add(port.demand());
        RowLayout waitingLayout = wiring.node().inputs().getFirst().rowLayout(used);
        demand = studied == AT_ONCE ? used : used.add(waitingLayout.demand());
        waiting = new FlowBuffer(wiring, waitingLayout, wiring.memory());
    }

    /** Declares the reject ports. Records wait until the input numbered {@code studied}, if any, has ended. */
    static Blueprint plan(Definition definition, Targets targets, int studied, Function<Wiring, Dealer> dealer) {
        Threshold threshold = definition.rejects(List.of(definition.input()));
        if (studied != AT_ONCE) definition.holdRecords();
        definition.runLast(0);
        return wiring -> wiring.acrossExchange(new Dealing(
                wiring,
                new Evaluator(wiring, definition.compiler(), threshold),
                targets,
                dealer.apply(wiring),
                studied));
    }

    @Override
    public Division division() {
        return studied == AT_ONCE && dealer.isStateless() ? evaluator.division(Division.ANYWHERE) : Division.NONE;
    }

    @Override
    public Demand demand(int input) {
        return input == 0 ? demand.copy() : dealer.demand(input).add(Batch.ORIGIN);
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        if (input == studied) dealer.study(worker, batch);
        if (input == 0 && studied != AT_ONCE) {
            waiting.send(worker, 0, batch);
        } else if (input == 0) {
            deal(worker, batch);
        }
    }

    @Override
    public void ended(int input) {
        if (input != studied) return;
        dealer.conclude();
        studied = AT_ONCE;
        waiting.drain(this::deal);
    }

    private void deal(Worker worker, Batch batch) {
        Rejects rejects = evaluator.begin(worker, batch);
        Subset dealt = dealer.deal(worker, rejects, Subset.all(batch));
        rejects.judge(true);
        dealt = rejects.survivors(dealt);
        Batch records = dealt.batch();
        if (!targets.separate()) {
            ports.getFirst().push(worker, Origin.dealt(records, dealt.columns()[0]));
        } else if (records.size() > 0) {
            Buckets buckets = Buckets.of(records.scratch(), dealt.columns()[0], records.size());
            buckets.forEach((target, from, to) -> ports.get(target).push(worker, buckets.select(records, from, to)));
        }
        rejects.finish();
    }
}
