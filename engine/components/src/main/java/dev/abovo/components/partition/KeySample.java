package dev.abovo.components.partition;

import dev.abovo.components.sort.Sample;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** An even sample of a flow's keys. Each record's lot comes from its number, so every run draws the same ones. */
final class KeySample {
    private static final int SIZE = 20_000;
    /** A key that is cut short still divides the others. */
    private static final int MAX_KEY_BYTES = 200;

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
        byLot.put(lot, Mem.read(Text.address(key), Math.min(MAX_KEY_BYTES, Text.length(key))));
        if (byLot.size() > SIZE) highest = byLot.pollLastEntry().getKey();
        return highest;
    }

    synchronized List<byte[]> splitters(int partitions) {
        List<byte[]> keys =
                byLot.values().stream().sorted(Arrays::compareUnsigned).toList();
        List<byte[]> splitters = new ArrayList<>();
        for (int i = 1; i < partitions && !keys.isEmpty(); i++)
            splitters.add(keys.get((int) FindSplitters.rank(i, partitions, keys.size())));
        return splitters;
    }
}
