package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;

/** Numbers the records of each partition of a flow from zero, in their order. */
public final class Numbering {
    private final Gate gate;
    private final long[] counts;

    public Numbering(Workers workers, Flow flow) {
        gate = new Gate(workers);
        counts = new long[flow.depth()];
    }

    /** A column of plain words. */
    public long of(Worker worker, Batch batch) {
        long numbers = counts.length == 1 ? 0 : Origin.partitions(batch);
        gate.enter(worker);
        long first = counts[0];
        if (numbers == 0) {
            counts[0] += batch.size();
        } else {
            count(numbers, batch.size());
        }
        gate.leave(worker, batch);
        return numbers != 0 ? numbers : Columns.sequence(batch.scratch(), first, batch.size());
    }

    private void count(long partitions, int rows) {
        for (int row = 0; row < rows; row++) Mem.setWord(partitions, row, counts[(int) Mem.word(partitions, row)]++);
    }
}
