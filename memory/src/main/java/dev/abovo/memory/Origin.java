package dev.abovo.memory;

import java.util.List;

/**
 * The word in a row's {@link Batch#ORIGIN} column: the partition that the row is in, over a number for the input record
 * that it came from. Since every operator passes that word on, one operator serves all partitions of a flow.
 */
public final class Origin {
    public static final int MAX_PARTITIONS = 10_000;

    private static final int SHIFT = 49;
    private static final long RECORD = (1L << SHIFT) - 1;

    private Origin() {}

    public static int partition(long origin) {
        return (int) (origin >>> SHIFT) & 0x3FFF;
    }

    /** Zero for a row that came from no input record. */
    public static long record(long origin) {
        return origin & RECORD;
    }

    public static long movedTo(long origin, long partition) {
        return partition << SHIFT | record(origin);
    }

    /** The partition of each row, as a plain word. */
    public static long partitions(Batch batch) {
        long origins = batch.stored(Batch.ORIGIN);
        long partitions = batch.scratch().column(batch.size());
        for (int row = 0; row < batch.size(); row++) Mem.setWord(partitions, row, partition(Mem.word(origins, row)));
        return partitions;
    }

    /** Adds each row to the count of its partition. */
    public static void count(long origins, int rows, long[] counts) {
        long differing = 0;
        for (int row = 0; row < rows; row++) differing |= Mem.word(origins, row) ^ Mem.word(origins, 0);
        if (partition(differing) == 0) {
            counts[partition(Mem.word(origins, 0))] += rows;
        } else {
            for (int row = 0; row < rows; row++) counts[partition(Mem.word(origins, row))]++;
        }
    }

    /** The same records in the partitions that a column gives. */
    public static Batch dealt(Batch batch, long partitions) {
        return new MovedBatch(batch, partitions);
    }

    /** The same records, all in partition zero. */
    public static Batch gathered(Batch batch) {
        return new MovedBatch(batch, 0);
    }

    /** Of aligned batches, the origin of the first that is present in each row. */
    public static long firstPresent(List<Batch> batches) {
        long origins = batches.getFirst().stored(Batch.ORIGIN);
        for (Batch other : batches.subList(1, batches.size())) {
            long merged = other.scratch().column(other.size());
            long others = other.stored(Batch.ORIGIN);
            for (int row = 0; row < other.size(); row++) {
                long origin = Mem.word(origins, row);
                Mem.setWord(merged, row, origin > 0 ? origin : Mem.word(others, row));
            }
            origins = merged;
        }
        return origins;
    }
}
