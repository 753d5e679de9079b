package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;

/** A stable sort, of any size. */
public final class Sort implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("sort", Inputs.ONE, Node.Role.HOLDS, "key");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input().sorted());
        Key key = definition.key("key");
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");
            private final RowLayout layout = RowSorter.layoutFor(out);
            private final RowSorter sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));

            @Override
            public Demand demand(int input) {
                return layout.demand().add(key.demand()).add(Batch.ORIGIN);
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                sorter.add(worker, key.ofValid(wiring, worker, batch), layout, batch);
            }

            @Override
            public void finish() {
                sorter.drainRecords(layout, out::push);
            }
        };
    }
}
