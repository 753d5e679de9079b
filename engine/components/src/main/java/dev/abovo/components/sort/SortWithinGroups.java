package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Worker;

/** Sorts by a minor key within each run of records that share a major key. A group may be of any size. */
public final class SortWithinGroups implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "sort-within-groups", Inputs.ONE, Node.Role.HOLDS, "major-key", "minor-key", "allow-unsorted");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input().sorted());
        definition.dependsOnOrder("what makes a group", false);
        Key major = definition.key("major-key");
        Key minor = definition.key("minor-key");
        boolean sorted = !definition.flag("allow-unsorted", false);
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");
            private final RowLayout layout = RowSorter.layoutFor(out);
            private final RowSorter sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
            private final Neighbours neighbours = new Neighbours(wiring, definition.input(), major, new Demand());
            private final Tally groups = new Tally(wiring.workers());

            @Override
            public Demand demand(int input) {
                return layout.demand().add(neighbours.demand()).add(minor.demand());
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                Neighbours.View view = neighbours.see(worker, batch, major.ofValid(wiring, worker, batch));
                long numbers = neighbours.starts(worker, view, sorted, "sort it first, or set allow-unsorted: true");
                long started = 0;
                for (int row = 0; row < batch.size(); row++)
                    Mem.setWord(numbers, row, started += Mem.word(numbers, row));
                long before = groups.add(worker, batch, started);
                for (int row = 0; row < batch.size(); row++) Mem.setWord(numbers, row, before + Mem.word(numbers, row));
                minor.requireValid(wiring, worker, batch);
                sorter.add(worker, minor.within(numbers, batch), layout, batch);
            }

            @Override
            public void finish() {
                sorter.drainRecords(layout, out::push);
            }
        };
    }
}
