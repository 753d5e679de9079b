package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;

/** A stable sort, of any size. Sorting a parallel flow as a whole sorts each of its partitions. */
public final class Sort implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("sort", Inputs.ONE, Node.Role.HOLDS, "key");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        return plan(definition, definition.key("key"));
    }

    public static Blueprint plan(Definition definition, Key key) {
        definition.holdRecords();
        Flow input = definition.input();
        definition.port("out", input.sorted(Layout.Sequence.WHOLE, key.fields()));
        Operator.Turns turns =
                input.layout().keepsTogether(key.fields()) ? Operator.Turns.DO_NOT_MATTER : Operator.Turns.MATTER;
        return wiring -> wiring.port("out").handsOverSort(key.fields(), wiring.memory())
                ? new Validating(wiring, key)
                : new Sorting(wiring, key, turns);
    }

    /** What is left of a sort whose consumer has taken over: a bad key still fails the job. */
    private record Validating(Wiring wiring, Key key) implements Divisible {
        @Override
        public Division division() {
            return new Division.Sorts(key);
        }

        /** No less than a sort's, since on a cluster the consumer may be on another host, and then cannot take over. */
        @Override
        public Demand demand(int input) {
            Port out = wiring.port("out");
            return out.demand()
                    .add(RowSorter.layoutFor(out).demand())
                    .add(key.demand())
                    .add(Batch.ORIGIN);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            key.requireValid(wiring, worker, batch);
            wiring.port("out").push(worker, batch);
        }
    }
}
