package dev.abovo.components.group;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Columns;
import dev.abovo.memory.ConcatenatedBatch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Worker;

/** The group that the latest of some runs of records belongs to, and that more may join. Not thread-safe. */
final class OpenGroup {
    /**
     * What came of some rows.
     *
     * @param records a scan's output
     * @param output sends a rollup's
     */
    record Folded(Subset records, Runnable output) {}

    private final GroupStages stages;
    private final Fold fold;
    private final boolean scan;
    private final Cells cells;
    private final long state;

    /** The last record that it accepted, if it is a rollup's and has accepted any. */
    private final HeldText record;

    OpenGroup(GroupStages stages, boolean scan, Grant grant) {
        this.stages = stages;
        this.scan = scan;
        fold = stages.fold();
        cells = new Cells(grant);
        record = new HeldText(grant);
        state = grant.allocate(fold.stateBytes()).address();
        fold.clear(state);
    }

    /** Folds prepared rows in, and moves on to a new group at each for which {@code starts} is true. */
    Folded advance(Worker worker, Rejects rejects, Subset rows, long starts) {
        Scratch scratch = rows.batch().scratch();
        long states = scratch.column(rows.size());
        long groups = scratch.column(rows.size() + 1);
        int ended = allocateStates(scratch, starts, rows.size(), states, groups);
        Mem.copy(state, Mem.word(groups, 0), fold.stateBytes());
        Subset records = rows;
        Runnable output = () -> {};
        if (scan) {
            records = fold.scan(rejects, rows, states, cells, stages.out().codec());
        } else if (stages.evaluator().goesRowByRow() && ended > 0) {
            complete(worker, scratch).run();
            fold.add(rejects, rows, states, cells);
            output = completeGroups(worker, rejects.survivors(rows.carrying(states)), groups + 8, 0);
        } else {
            fold.add(rejects, rows, states, cells);
            output = completeGroups(worker, rejects.survivors(rows.carrying(states)), groups, ended);
        }
        fold.release(groups, ended, cells);
        Mem.copy(Mem.word(groups, ended), state, fold.stateBytes());
        return new Folded(records, output);
    }

    /** Gives each row its state, and lists the states, this group's first. Returns how many groups have ended. */
    private int allocateStates(Scratch scratch, long starts, int rows, long states, long groups) {
        int bytes = Math.max(8, fold.stateBytes());
        long first = scratch.allocate((long) bytes * (Columns.rowsNotZero(starts, rows, groups) + 1));
        int ended = 0;
        for (int row = 0; row < rows; row++) {
            ended += (int) Numbers.digits(Mem.word(starts, row));
            Mem.setWord(states, row, first + (long) bytes * ended);
        }
        for (int group = 0; group <= ended; group++) {
            Mem.setWord(groups, group, first + (long) bytes * group);
            fold.clear(first + (long) bytes * group);
        }
        return ended;
    }

    /** Makes the output of the groups that have ended, each from the last record that it accepted. */
    private Runnable completeGroups(Worker worker, Subset accepted, long groups, int ended) {
        Batch batch = accepted.batch();
        Scratch scratch = batch.scratch();
        long states = accepted.columns()[0];
        long carried = record.get(scratch);
        long lastRows = scratch.column(ended + 1);
        long complete = scratch.column(ended + 1);
        int count = 0;
        long previous = carried == Word.NULL ? 0 : Mem.word(groups, 0);
        long open = Mem.word(groups, ended);
        // A carried record stands before the batch's rows.
        int before = carried == Word.NULL ? 0 : 1;
        for (int row = 0; row <= batch.size(); row++) {
            long next = row < batch.size() ? Mem.word(states, row) : open;
            if (next != previous && previous != 0) {
                Mem.setWord(lastRows, count, row - 1L + before);
                Mem.setWord(complete, count++, previous);
            }
            previous = next;
        }
        if (batch.size() > 0 && Mem.word(states, batch.size() - 1L) == open) {
            record.set(Mem.word(stages.lastRecord().pack(batch.slice(batch.size() - 1, batch.size(), false)), 0));
        } else if (ended > 0) {
            record.set(Word.NULL);
        }
        if (count == 0) return () -> {};
        Batch all = before == 0 ? batch : new ConcatenatedBatch(unpack(scratch, carried), batch, batch.size() + 1);
        return stages.complete(worker, all.select(lastRows, count), complete);
    }

    private Batch unpack(Scratch scratch, long packed) {
        return stages.lastRecord().unpack(scratch, Columns.filled(scratch, packed, 1), 1, false);
    }

    /** Makes a rollup's output for this group, which is sent by running the result. */
    Runnable complete(Worker worker, Scratch scratch) {
        long last = record.get(scratch);
        record.set(Word.NULL);
        return last == Word.NULL
                ? () -> {}
                : stages.complete(worker, unpack(scratch, last), Columns.filled(scratch, state, 1));
    }

    /** Becomes the other group, and leaves that empty. */
    void takeOver(OpenGroup other, Scratch scratch) {
        clear(scratch);
        for (int i = 0; i < fold.words().size(); i++) {
            long word = Mem.word(other.state, i);
            if (word != Mem.word(state, i)) cells.set(fold.words().get(i), state + 8L * i, word);
        }
        record.set(other.record.get(scratch));
        other.clear(scratch);
    }

    private void clear(Scratch scratch) {
        fold.release(Columns.filled(scratch, state, 1), 1, cells);
        fold.clear(state);
        record.set(Word.NULL);
    }
}
