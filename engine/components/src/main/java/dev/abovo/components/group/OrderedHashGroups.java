package dev.abovo.components.group;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Footprint;
import dev.abovo.memory.Grant;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.SortedRows;
import dev.abovo.sortmerge.Sorter;
import org.jspecify.annotations.Nullable;

/**
 * A rollup or scan of unsorted input that must see each group's records in order. Workers take turns at one table.
 * Once that is full it takes no new keys: their records are sorted by key, and folded when the input has ended. From
 * then on, rejects and a scan's output wait to be put back in the order of the input.
 */
final class OrderedHashGroups implements Divisible {
    /** Past this, a rollup is faster sorted in parallel than looked up by one worker at a time. */
    private static final long MAX_ROLLUP_TABLE = 64 << 20;

    private final GroupStages stages;
    private final Wiring wiring;
    private final Fold fold;
    private final boolean scan;
    private final Gate gate;
    private final long tableLimit;
    private final RowLayout overflowLayout;
    private final Grant overflowGrant;
    private final RowSorter overflow;
    private final SortedGroups sortedGroups;
    private final RowLayout outputLayout;
    private final RowSorter lateOutput;
    private final LateRejects lateRejects;
    private long received;
    private @Nullable GroupTable table;
    private @Nullable Repeats repeats;

    /** From then on its slots do not change, so workers search them without waiting for their turn. */
    private volatile boolean full;
    /** What a record would take in the overflow, by the first batch. */
    private volatile double overflowRowBytes;

    OrderedHashGroups(GroupStages stages, boolean scan) {
        this.stages = stages;
        this.scan = scan;
        wiring = stages.wiring();
        fold = stages.fold();
        gate = new Gate(wiring.workers());
        long third = wiring.memory() / 3;
        // Globals would see the records in another order, and so give another result.
        Routine perRecord = fold.perRecord();
        Routine outputSelect = stages.rules().outputSelect();
        boolean stateful = (perRecord != null && perRecord.isStateful())
                || (scan
                        && (fold.finish().routine().isStateful()
                                || (outputSelect != null && outputSelect.isStateful())));
        tableLimit = stateful ? Long.MAX_VALUE : scan ? third : Math.min(third, MAX_ROLLUP_TABLE);
        sortedGroups = new SortedGroups(stages, scan);
        overflowLayout = stages.input().rowLayout(stages.admittedDemand());
        overflowGrant = wiring.grant(scan ? third : wiring.memory() - Math.min(third, tableLimit));
        overflow = new RowSorter(wiring, overflowGrant);
        outputLayout = RowSorter.layoutFor(stages.out());
        lateOutput = new RowSorter(wiring, wiring.grant(third));
        lateRejects = new LateRejects(stages, third / 4);
    }

    @Override
    public Division division() {
        return stages.division(scan);
    }

    @Override
    public Demand demand(int input) {
        return stages.demand().add(overflowLayout.demand()).add(lateRejects.demand());
    }

    @Override
    public void start() {
        table = new GroupTable(fold, wiring.grant(0));
        // A scan would have to sort its output back too, so it keeps to the table for as long as it can.
        if (!scan && tableLimit < Long.MAX_VALUE) repeats = new Repeats(table, tableLimit);
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        stages.evaluator().inSteps(batch, step -> fold(worker, step));
    }

    private void fold(Worker worker, Batch batch) {
        GroupTable groups = requireNonNull(table);
        Scratch scratch = batch.scratch();
        Rejects rejects = stages.evaluator().begin(worker, batch);
        Subset rows = stages.admit(rejects, batch);
        long keys = stages.rules().key().of(rows.batch());
        long hashes = stages.hashes(scratch, keys, rows.size());

        if (overflowRowBytes == 0 && rows.size() > 0)
            overflowRowBytes = Sorter.ROW_OVERHEAD
                    + (double) (Columns.totalLength(keys, rows.size())
                                    + Columns.totalLength(overflowLayout.pack(rows.batch()), rows.size()))
                            / rows.size();
        stages.decodeAhead(rows.batch(), scan);

        long states = full ? groups.find(scratch, keys, hashes, rows.size(), false) : 0;
        gate.enter(worker);
        if (!full) full = repeats == null ? groups.bytes() > tableLimit : !repeats.justifyGrowth();
        boolean late = full;
        long ordinals = Columns.sequence(scratch, received + 1, batch.size());
        received += batch.size();
        if (states == 0) states = groups.find(scratch, keys, hashes, rows.size(), !late);
        if (repeats != null) repeats.add(rows.size());
        Subset known = late ? withState(rows, states) : rows;
        long knownStates = known.size() == rows.size()
                ? states
                : withState(rows.carrying(states), states).columns()[0];
        Subset records = known;
        if (scan) {
            records = fold.scan(
                    rejects, known, knownStates, groups.cells(), stages.out().codec());
        } else {
            fold.add(rejects, known, knownStates, groups.cells());
            keepLast(groups, rejects.survivors(known.carrying(knownStates)), ordinals);
        }
        gate.leave(worker, batch);

        if (scan) records = stages.selectOutput(rejects, records);
        if (!late) {
            rejects.judge(scan);
        } else {
            lateRejects.add(worker, rejects, batch, ordinals);
            Subset unknown = rows.carrying(keys).where(states, 0);
            overflow.add(worker, unknown.columns()[0], unknown.pick(ordinals), overflowLayout, unknown.batch());
        }
        if (scan) send(worker, rejects.survivors(records), late ? ordinals : 0);
        if (!late) rejects.finish();
    }

    private static Subset withState(Subset rows, long states) {
        long kept = rows.batch().scratch().column(rows.size());
        return rows.select(kept, Columns.rowsNotZero(states, rows.size(), kept));
    }

    private void keepLast(GroupTable groups, Subset accepted, long ordinals) {
        long states = accepted.columns()[0];
        long latest = accepted.batch().scratch().column(accepted.size());
        int count = GroupTable.latest(states, accepted.pick(ordinals), accepted.size(), latest);
        groups.keepLast(
                states, latest, count, stages.lastRecord().pack(accepted.batch().select(latest, count)));
    }

    /** Sends a scan's output on or, given the ordinals of its input batch, keeps it for later. */
    private void send(Worker worker, Subset records, long ordinals) {
        if (ordinals == 0) {
            stages.out().push(worker, records.batch());
        } else if (records.size() > 0) {
            lateOutput.add(
                    worker,
                    RowSorter.keysOf(records.batch().scratch(), records.size()),
                    records.pick(ordinals),
                    outputLayout,
                    records.batch());
        }
    }

    @Override
    public void finish() {
        GroupTable groups = requireNonNull(table);
        if (!full && tableLimit < Long.MAX_VALUE) overflowGrant.spillsAs(footprint(groups.size(), groups.bytes()));
        if (full) stages.deferRejects(lateRejects);
        int step = stages.batchRows(groups);
        if (!scan) {
            wiring.workers()
                    .each(
                            Math.ceilDiv(groups.size(), step),
                            (worker, part) -> wiring.timed(
                                    worker,
                                    () -> stages.emit(
                                            worker,
                                            worker.scratch(),
                                            groups.states() + 8L * part * step,
                                            Math.min(step, groups.size() - part * step))));
        }
        groups.close();
        overflow.drain(this::foldSorted);
        sortedGroups.finish();
        lateRejects.send(received);
        lateOutput.drainRecords(outputLayout, stages.out()::push);
    }

    /** For a table that has held all groups. If they are few for their records, more records are taken to bring no more. */
    private Footprint footprint(int groups, long tableBytes) {
        long records = wiring.meter().received();
        return (limit, growth) -> {
            double table = tableBytes * (!scan ? growth.ofOutput() : groups > records / 20 ? growth.overall() : 1);
            double overflowing =
                    Math.max(0, 1 - (scan ? limit : Math.min(limit / 2, MAX_ROLLUP_TABLE)) / Math.max(1, table));
            return (scan ? 2 : 1)
                    * Sorter.spill(limit, wiring.workers().count(), (long)
                            (overflowing * records * growth.overall() * overflowRowBytes));
        };
    }

    private void foldSorted(Worker worker, SortedRows sorted) {
        Scratch scratch = worker.scratch();
        Batch all = overflowLayout.unpack(scratch, sorted.payloads(scratch), sorted.count(), true);
        long keys = sorted.keys(scratch);
        long ordinals = sorted.ordinals(scratch);
        int step = stages.evaluator().goesRowByRow() ? 1 : all.size();
        for (int from = 0; from < all.size(); from += step) {
            Batch batch = step == all.size() ? all : all.slice(from, from + 1, false);
            Rejects rejects = stages.evaluator().begin(worker, batch);
            Subset rows = fold.prepare(rejects, Subset.all(batch));
            Subset records = sortedGroups.fold(worker, rejects, rows, rows.pick(keys + 8L * from));
            lateRejects.add(worker, rejects, batch, ordinals + 8L * from);
            if (scan) send(worker, rejects.survivors(records), ordinals + 8L * from);
        }
    }
}
