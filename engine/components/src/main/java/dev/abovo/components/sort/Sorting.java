package dev.abovo.components.sort;

import dev.abovo.components.Key;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;

/** An operator that holds all its inputs, and then sends them to {@code out} in the stable order of keys that it is given. */
public final class Sorting implements Divisible {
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
    private final Division division;

    /** {@code used} is what the ordering reads. */
    public Sorting(Wiring wiring, Demand used, Turns turns, Ordering ordering) {
        this(wiring, used, turns, ordering, Division.NONE);
    }

    /** A plain sort on a key. */
    Sorting(Wiring wiring, Key key, Turns turns) {
        this(
                wiring,
                key.demand(),
                turns,
                (worker, _, batch) -> key.ofValid(wiring, worker, batch),
                new Division.Sorts(key));
    }

    private Sorting(Wiring wiring, Demand used, Turns turns, Ordering ordering, Division division) {
        this.division = division;
        out = wiring.port("out");
        layout = RowSorter.layoutFor(out);
        sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
        sorter.keepOnly(out.recordsUsed());
        this.used = used;
        this.turns = turns;
        this.ordering = ordering;
    }

    @Override
    public Demand demand(int input) {
        return layout.demand().add(used).add(Batch.ORIGIN);
    }

    @Override
    public Division division() {
        return division;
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
        out.skip(sorter.dropped());
    }
}
