package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Turns the origin of a row back into a file and a record number. An origin is the number of a chunk of input and the
 * record's index in it, so that no worker has to wait for the records before its own to be counted.
 */
public final class Origins {
    private static final int INDEX_BITS = 19;
    private static final long UNKNOWN = -1;

    private final Workers workers;
    private final NavigableMap<Integer, String> files = new TreeMap<>();

    /** For each chunk, its count of records; below {@link #summed}, the count of its file up to its end. */
    private long[] counts = new long[256];

    private int chunks;
    private int summed;

    Origins(Workers workers) {
        this.workers = workers;
    }

    /** Starts a file, of which some lines were skipped. */
    public synchronized void beginFile(String name, long skipped) {
        files.put(chunks, name);
        counted(nextChunk(), skipped);
    }

    /** The origin of the first record in the next chunk, which may have up to half a million. */
    public synchronized long nextChunk() {
        if (chunks == counts.length) counts = Arrays.copyOf(counts, 2 * chunks);
        counts[chunks] = UNKNOWN;
        return (long) chunks++ << INDEX_BITS;
    }

    public synchronized void counted(long firstOrigin, long records) {
        counts[(int) (firstOrigin >>> INDEX_BITS)] = records;
    }

    /** Such as {@code record 7 of in.dat}; empty for a row that has no origin. */
    public String describe(Worker worker, long origin) {
        if (origin <= 0) return "";
        int chunk = (int) (origin >>> INDEX_BITS);
        workers.await(worker, () -> sumUpTo(chunk));
        synchronized (this) {
            long number = counts[chunk - 1] + (origin & ((1 << INDEX_BITS) - 1)) + 1;
            return "record " + number + " of "
                    + requireNonNull(files.floorEntry(chunk)).getValue();
        }
    }

    private synchronized boolean sumUpTo(int chunk) {
        for (; summed < chunk && counts[summed] != UNKNOWN; summed++) {
            if (!files.containsKey(summed)) counts[summed] += counts[summed - 1];
        }
        return summed >= chunk;
    }
}
