package dev.abovo.components.sort;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;

/** An operator that holds all its inputs, and then sends them to {@code out} in the stable order of keys that it is given. */
public final class Sorting implements Operator {
    /** Makes the normalised keys of a batch. */
    public interface Ordering {
        long keys(Worker worker, int input, Batch batch);
    }

    private final Port out;
    private final RowLayout layout;
    private final RowSorter sorter;
    private final Demand used;
    private final Turns turns;
    private final Ordering ordering;

    /** {@code used} is what the ordering reads. */
    public Sorting(Wiring wiring, Demand used, Turns turns, Ordering ordering) {
        out = wiring.port("out");
        layout = RowSorter.layoutFor(out);
        sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
        this.used = used;
        this.turns = turns;
        this.ordering = ordering;
    }

    @Override
    public Demand demand(int input) {
        return layout.demand().add(used).add(Batch.ORIGIN);
    }

    @Override
    public Turns turns() {
        return turns;
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        long keys = ordering.keys(worker, input, batch);
        sorter.add(worker, keys, layout, out.flow().layout().isParallel() ? batch : Origin.gathered(batch));
    }

    @Override
    public void finish() {
        sorter.drainRecords(layout, out::push);
    }
}
