package dev.abovo.components.partition;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Worker;
import java.util.List;

/** Finds the records that cut its input, in key order, into so many equal parts. */
public final class FindSplitters implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("find-splitters", Inputs.ONE, Node.Role.HOLDS, "key", "partitions");
    }

    @Override
    public boolean changesLayout() {
        return true;
    }

    /** The place, from zero, of the last of so many records that belongs to the first {@code parts} of the partitions. */
    static long rank(int parts, int partitions, long records) {
        return Math.ceilDiv(parts * records, partitions) - 1;
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", Departitioner.serial(List.of(definition.input())).withBytes(0));
        Key key = definition.key("key");
        int partitions = Targets.depth(definition.required("partitions"));
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");
            private final RowLayout layout = RowSorter.layoutFor(out);
            private final RowSorter sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
            private final Tally passed = new Tally(wiring.workers());

            @Override
            public Demand demand(int input) {
                return layout.demand().add(key.demand()).add(Batch.ORIGIN);
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                sorter.add(worker, key.ofValid(wiring, worker, batch), layout, Origin.gathered(batch));
            }

            @Override
            public void finish() {
                long records = wiring.meter().received();
                sorter.drainRecords(layout, (worker, batch) -> {
                    long first = passed.add(worker, batch, batch.size());
                    long rows = batch.scratch().column(partitions);
                    int count = 0;
                    for (int parts = 1; parts < partitions; parts++) {
                        long row = rank(parts, partitions, records) - first;
                        if (row >= 0 && row < batch.size()) Mem.setWord(rows, count++, row);
                    }
                    out.push(worker, batch.select(rows, count));
                });
            }
        };
    }
}
