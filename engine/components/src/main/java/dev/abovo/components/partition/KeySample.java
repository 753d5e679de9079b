package dev.abovo.components.partition;

import dev.abovo.components.sort.Sample;
import dev.abovo.memory.Mem;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** An even sample of a flow's keys. Each record's lot comes from its number, so every run draws the same ones. */
final class KeySample {
    private static final int SIZE = 20_000;

    private final NavigableMap<Long, byte[]> byLot = new TreeMap<>();
    private volatile long highest = Long.MAX_VALUE;

    void offer(long keys, int rows, long firstNumber) {
        long bar = highest;
        for (int row = 0; row < rows; row++) {
            long lot = Sample.lot(0, firstNumber + row);
            if (lot <= bar) bar = keep(lot, Mem.word(keys, row));
        }
    }

    private synchronized long keep(long lot, long key) {
        byLot.put(lot, Splitters.sampled(key));
        if (byLot.size() > SIZE) highest = byLot.pollLastEntry().getKey();
        return highest;
    }

    synchronized List<byte[]> splitters(int partitions) {
        return Splitters.among(byLot.values(), partitions);
    }
}
