package dev.abovo.components.sort;

import dev.abovo.components.Key;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.ConcatenatedBatch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Gives each record of an ordered flow the record before it, across batches and workers. Workers take turns only to
 * hand on their last record.
 */
public final class Neighbours {
    /**
     * A batch beside the records before its own.
     *
     * @param previous row for row, the record before; for the very first record, itself
     * @param keys the key of each row, after that of the record before the batch
     * @param opensFlow whether the first row is the first of the flow
     */
    public record View(Batch batch, Batch previous, long keys, boolean opensFlow) {
        /** Negative if the row's key is greater than the one before, and positive if it is out of order. */
        public int compare(int row) {
            return row == 0 && opensFlow ? -1 : Text.compare(Mem.word(keys, row), Mem.word(keys, row + 1L));
        }

        public boolean opensPartition(int row) {
            return Origin.partition(Mem.word(batch.stored(Batch.ORIGIN), row))
                    != Origin.partition(Mem.word(previous.stored(Batch.ORIGIN), row));
        }

        public String disorder(Key key, int row) {
            return "the input is not sorted on " + key + ": " + key.show(batch, row) + " comes after "
                    + key.show(previous, row);
        }
    }

    private final Wiring wiring;
    private final Key key;
    private final RowLayout layout;
    private final Gate gate;
    private final HeldText lastKey;
    private final HeldText lastRecord;

    /** {@code wanted} is what is needed of a previous record, besides its key. */
    public Neighbours(Wiring wiring, Flow input, Key key, Demand wanted) {
        this.wiring = wiring;
        this.key = key;
        layout = input.rowLayout(wanted.copy().add(key.demand()).add(Batch.ORIGIN));
        gate = new Gate(wiring.workers());
        Grant grant = wiring.grant(0);
        lastKey = new HeldText(grant);
        lastRecord = new HeldText(grant);
    }

    public Demand demand() {
        return layout.demand().add(key.demand());
    }

    /** For a batch that is not empty, and its keys. */
    public View see(Worker worker, Batch batch, long keys) {
        Scratch scratch = batch.scratch();
        int size = batch.size();
        long packed = Mem.word(layout.pack(batch.slice(size - 1, size, false)), 0);
        gate.enter(worker);
        long keyBefore = lastKey.get(scratch);
        long recordBefore = lastRecord.get(scratch);
        lastKey.set(Mem.word(keys, size - 1));
        lastRecord.set(packed);
        gate.leave(worker, batch);
        long shifted = scratch.column(size + 1);
        Mem.setWord(shifted, 0, keyBefore);
        Mem.copy(keys, shifted + 8, 8L * size);
        boolean opensFlow = keyBefore == Word.NULL;
        return new View(
                batch,
                new ConcatenatedBatch(
                        opensFlow ? batch.slice(0, 1, false) : unpack(scratch, recordBefore), batch, size),
                shifted,
                opensFlow);
    }

    /** A column that is true where a row starts a group. With {@code sorted}, disorder fails the job. */
    public long starts(Worker worker, View view, boolean sorted, String advice) {
        long starts = view.batch().scratch().column(view.batch().size());
        for (int row = 0; row < view.batch().size(); row++) {
            int order = view.compare(row);
            if (order > 0 && sorted)
                throw new JobFailure(wiring.about(worker, view.batch(), row, view.disorder(key, row) + "; " + advice));
            Mem.setWord(starts, row, Operators.truth(order != 0));
        }
        return starts;
    }

    /** Once the flow has ended: its last record, or null if it had none. */
    public @Nullable Batch last(Scratch scratch) {
        long record = lastRecord.get(scratch);
        return record == Word.NULL ? null : unpack(scratch, record);
    }

    private Batch unpack(Scratch scratch, long record) {
        return layout.unpack(scratch, Columns.filled(scratch, record, 1), 1, true);
    }
}
