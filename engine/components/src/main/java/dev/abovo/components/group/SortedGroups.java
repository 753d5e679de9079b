package dev.abovo.components.group;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.sort.Neighbours;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PrependedBatch;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Worker;
import java.util.List;

/**
 * A rollup or scan of input whose groups are runs of records. Only the open group's state is kept. Workers take turns
 * to fold their batches; finding the groups before that, and encoding the output after it, are parallel.
 */
final class SortedGroups implements Divisible {
    private static final String ADVICE = "sort it first, or set sorted-input: false";

    private final GroupStages stages;
    private final Fold fold;
    private final boolean scan;
    private final Neighbours neighbours;
    private final Gate gate;
    private final Cells cells;
    private final Grant grant;

    /** The last record that the open group accepted, if it is a rollup's and has accepted any. */
    private final HeldText openRecord;

    private long openState;

    SortedGroups(GroupStages stages, boolean scan) {
        this.stages = stages;
        this.scan = scan;
        fold = stages.fold();
        Routine keyChange = stages.rules().keyChange();
        neighbours = new Neighbours(
                stages.wiring(),
                stages.input(),
                stages.rules().key(),
                keyChange == null ? new Demand() : keyChange.demand(0));
        gate = new Gate(stages.wiring().workers());
        grant = stages.wiring().grant(0);
        cells = new Cells(grant);
        openRecord = new HeldText(grant);
    }

    @Override
    public Division division() {
        return stages.division(scan);
    }

    @Override
    public Demand demand(int input) {
        Routine keyChange = stages.rules().keyChange();
        Demand demand = stages.demand().add(neighbours.demand());
        return keyChange == null ? demand : demand.add(keyChange.demand(0)).add(keyChange.demand(1));
    }

    @Override
    public void start() {
        openState = grant.allocate(fold.stateBytes()).address();
        fold.clear(openState);
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        stages.evaluator().inSteps(batch, step -> {
            Rejects rejects = stages.evaluator().begin(worker, step);
            Subset rows = stages.admit(rejects, step);
            Subset records = fold(worker, rejects, rows, stages.rules().key().of(rows.batch()));
            rejects.judge(scan);
            if (scan) stages.out().push(worker, rejects.survivors(records).batch());
            rejects.finish();
        });
    }

    /** Folds prepared rows in. Returns a scan's output; a rollup's is sent as its groups end. */
    Subset fold(Worker worker, Rejects rejects, Subset rows, long keys) {
        if (rows.size() == 0) return rows;
        Scratch scratch = rows.batch().scratch();
        long starts = starts(worker, rows, keys);
        long states = scratch.column(rows.size());
        long groups = scratch.column(rows.size() + 1);
        int ended = allocateStates(scratch, starts, rows.size(), states, groups);
        stages.decodeAhead(rows.batch(), scan);
        gate.enter(worker);
        Mem.copy(openState, Mem.word(groups, 0), fold.stateBytes());
        Subset records = rows;
        Runnable output = () -> {};
        if (scan) {
            records = fold.scan(rejects, rows, states, cells, stages.out().codec());
        } else if (stages.evaluator().goesRowByRow() && ended > 0) {
            completeOpenGroup(worker, scratch);
            fold.add(rejects, rows, states, cells);
            output = completeGroups(worker, rejects.survivors(rows.carrying(states)), groups + 8, 0);
        } else {
            fold.add(rejects, rows, states, cells);
            output = completeGroups(worker, rejects.survivors(rows.carrying(states)), groups, ended);
        }
        fold.release(groups, ended, cells);
        Mem.copy(Mem.word(groups, ended), openState, fold.stateBytes());
        gate.leave(worker, rows.batch());
        output.run();
        return scan ? stages.selectOutput(rejects, records) : records;
    }

    private long starts(Worker worker, Subset rows, long keys) {
        Neighbours.View view = neighbours.see(worker, rows.batch(), keys);
        Routine keyChange = stages.rules().keyChange();
        if (keyChange == null)
            return neighbours.starts(worker, view, stages.rules().checksOrder(), ADVICE);
        int skipped = view.opensFlow() ? 1 : 0;
        long starts = rows.batch().scratch().zeroed(8L * rows.size());
        Batch current = rows.batch().slice(skipped, rows.size(), rows.batch().isLast());
        Routine.Outcome outcome = stages.evaluator()
                .run(
                        worker,
                        keyChange,
                        List.of(view.previous().slice(skipped, rows.size(), current.isLast()), current),
                        new long[0],
                        null);
        Mem.copy(outcome.outputs()[0], starts + 8L * skipped, 8L * current.size());
        for (int row = skipped; stages.input().layout().isParallel() && row < rows.size(); row++) {
            if (view.opensPartition(row)) Mem.setWord(starts, row, Operators.TRUE);
        }
        for (Routine.Failure failure : outcome.failures()) {
            if (stages.input().layout().isParallel() && view.opensPartition(failure.row() + skipped)) continue;
            Batch culprit = failure.input() == 0 ? view.previous() : rows.batch();
            throw new JobFailure(stages.wiring()
                    .about(
                            worker,
                            culprit,
                            failure.row() + skipped,
                            "key_change cannot tell the groups apart: "
                                    + failure.error().describe()));
        }
        return starts;
    }

    /** Gives each row its state, and lists the states, the open group's first. Returns how many groups have ended. */
    private int allocateStates(Scratch scratch, long starts, int rows, long states, long groups) {
        int bytes = Math.max(8, fold.stateBytes());
        long state = scratch.allocate(bytes);
        int ended = 0;
        Mem.setWord(groups, 0, state);
        for (int row = 0; row < rows; row++) {
            if (Mem.word(starts, row) == Operators.TRUE) {
                state = scratch.allocate(bytes);
                fold.clear(state);
                Mem.setWord(groups, ++ended, state);
            }
            Mem.setWord(states, row, state);
        }
        return ended;
    }

    /** Makes the output of the groups that have ended, each from the last record that it accepted. */
    private Runnable completeGroups(Worker worker, Subset accepted, long groups, int ended) {
        Batch batch = accepted.batch();
        Scratch scratch = batch.scratch();
        long states = accepted.columns()[0];
        long carried = openRecord.get(scratch);
        long lastRows = scratch.column(ended + 1);
        long complete = scratch.column(ended + 1);
        int count = 0;
        long state = carried == Word.NULL ? 0 : Mem.word(groups, 0);
        long open = Mem.word(groups, ended);
        // Row n of the batch is row n + 1 after the carried record.
        for (int row = 0; row <= batch.size(); row++) {
            long next = row < batch.size() ? Mem.word(states, row) : open;
            if (next != state && state != 0) {
                Mem.setWord(lastRows, count, row);
                Mem.setWord(complete, count++, state);
            }
            state = next;
        }
        if (batch.size() > 0 && Mem.word(states, batch.size() - 1L) == open) {
            openRecord.set(Mem.word(stages.lastRecord().pack(batch.slice(batch.size() - 1, batch.size(), false)), 0));
        } else if (ended > 0) {
            openRecord.set(Word.NULL);
        }
        if (count == 0) return () -> {};
        Batch head = stages.lastRecord().unpack(scratch, Columns.filled(scratch, carried, 1), 1, false);
        return stages.complete(
                worker, new PrependedBatch(head, batch, batch.size() + 1).select(lastRows, count), complete);
    }

    private void completeOpenGroup(Worker worker, Scratch scratch) {
        long record = openRecord.get(scratch);
        openRecord.set(Word.NULL);
        if (record != Word.NULL) {
            stages.complete(
                            worker,
                            stages.lastRecord().unpack(scratch, Columns.filled(scratch, record, 1), 1, false),
                            Columns.filled(scratch, openState, 1))
                    .run();
        }
    }

    @Override
    public void finish() {
        if (!scan) stages.wiring().workers().once(worker -> completeOpenGroup(worker, worker.scratch()));
    }
}
