package dev.abovo.components.partition;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Normalised keys in ascending order, which cut all keys into ranges. A key that equals one falls in the lower range. */
public final class Splitters {
    private final long keys;
    private final int count;

    public Splitters(Grant grant, List<byte[]> splitters) {
        Scratch memory = new Scratch(grant);
        count = splitters.size();
        keys = memory.column(count);
        for (int i = 0; i < count; i++) Mem.setWord(keys, i, Text.of(memory, splitters.get(i)));
    }

    /** The keys that cut a sample into so many equal parts. */
    public static List<byte[]> among(Collection<byte[]> sample, int parts) {
        List<byte[]> keys = sample.stream().sorted(Arrays::compareUnsigned).toList();
        List<byte[]> splitters = new ArrayList<>();
        for (int i = 1; i < parts && !keys.isEmpty(); i++)
            splitters.add(keys.get((int) FindSplitters.rank(i, parts, keys.size())));
        return splitters;
    }

    /** A key as a sample keeps it. One that is cut short still divides the others. */
    public static byte[] sampled(long key) {
        return Mem.read(Text.address(key), Math.min(200, Text.length(key)));
    }

    /** Replaces each key in a column by the number of its range, and returns the column. */
    public long ranges(long column, int rows) {
        for (int row = 0; row < rows; row++) Mem.setWord(column, row, below(Mem.word(column, row)));
        return column;
    }

    private int below(long key) {
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            if (Text.compare(Mem.word(keys, middle), key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
