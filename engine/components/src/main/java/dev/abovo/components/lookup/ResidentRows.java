package dev.abovo.components.lookup;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/** Sorted rows in memory, found by halving. */
final class ResidentRows implements RowFinder {
    /** What a row takes besides its bytes: two words, and the padding of two texts. */
    static final int OVERHEAD = 32;

    private final long keys;
    private final long rows;
    private long count;

    ResidentRows(IcffRows sorted, Grant grant) {
        Scratch memory = new Scratch(grant);
        keys = memory.allocate(8 * sorted.searcher().file().records());
        rows = memory.allocate(8 * sorted.searcher().file().records());
        sorted.forEach(grant, (_, key, row) -> {
            Mem.setWord(keys, count, Text.copy(memory, key));
            Mem.setWord(rows, count++, Text.copy(memory, row));
        });
    }

    @Override
    public Hits matching(Scratch scratch, long key) {
        return between(scratch, key, key);
    }

    @Override
    public Hits between(Scratch scratch, long low, long high) {
        return new Hits() {
            private long next = firstAbove(0, low, -1);

            @Override
            public int read(Scratch into, long column, int most) {
                int read = 0;
                while (read < most && next < count && compareStart(next, high) <= 0)
                    Mem.setWord(column, read++, Mem.word(rows, next++));
                return read;
            }

            @Override
            public long count(Scratch into) {
                long from = next;
                next = firstAbove(from, high, 0);
                return next - from;
            }
        };
    }

    /** The first row from one on whose order against a key is above this one. */
    private long firstAbove(long from, long key, int order) {
        long low = from;
        for (long high = count; low < high; ) {
            long middle = (low + high) >>> 1;
            if (compareStart(middle, key) > order) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Zero if the row's key starts with this one. */
    private int compareStart(long row, long key) {
        long own = Mem.word(keys, row);
        return Text.compare(
                Text.address(own), Math.min(Text.length(own), Text.length(key)), Text.address(key), Text.length(key));
    }
}
