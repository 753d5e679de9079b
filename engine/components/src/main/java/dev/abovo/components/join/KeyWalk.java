package dev.abovo.components.join;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@link HeldRow}s whose keys are unique and in order by walking along them. Extracts often come in key order,
 * and then this needs no index and misses no cache.
 */
record KeyWalk(List<JoinTable.Chunk> chunks, int longestChunk) {
    private static final long MAX_STEPS_PER_KEY = 6;

    /** How many of the rows just passed are remembered, for a key that is a little out of order. */
    private static final int MARKS = 256;

    /** Null unless the chunks' keys ascend. */
    static @Nullable KeyWalk over(List<JoinTable.Chunk> chunks, Scratch scratch) {
        int longest = 0;
        for (int i = 0; i < chunks.size(); i++) {
            JoinTable.Chunk chunk = chunks.get(i);
            longest = Math.max(longest, chunk.rows());
            if (!chunk.ascending()) return null;
            if (i > 0 && HeldRow.compare(chunks.get(i - 1).lastRow(), HeldRow.key(scratch, chunk.address())) >= 0)
                return null;
        }
        return chunks.isEmpty() ? null : new KeyWalk(chunks, longest);
    }

    static boolean ascend(long keys, int count) {
        for (int row = 1; row < count; row++) {
            if (Text.compare(Mem.word(keys, row), Mem.word(keys, row - 1L)) <= 0) return false;
        }
        return true;
    }

    private static boolean descends(long keys, int row) {
        return Text.compare(Mem.word(keys, row), Mem.word(keys, row - 1L)) < 0;
    }

    private static boolean startShuffled(long keys, int count) {
        int descents = 0;
        for (int row = 1; row < Math.min(count, 32); row++) {
            if (descends(keys, row)) descents++;
        }
        // Random keys descend every other time.
        return descents >= 10;
    }

    /** A column with the row of each key, or zero for none. Gives up, returning zero, if that takes too many steps. */
    long find(Scratch scratch, long keys, int count) {
        if (startShuffled(keys, count)) return 0;
        long found = scratch.column(count);
        long steps = MAX_STEPS_PER_KEY * count + 4L * longestChunk;
        long marks = scratch.column(MARKS);
        int passed = 0;
        // The row at hand is the first that is not below the previous key, or the very last.
        long row = 0;
        long lastRow = 0;
        int chunk = 0;
        for (int i = 0; i < count; i++) {
            long key = Mem.word(keys, i);
            if (i == 0 || descends(keys, i)) {
                while (passed > 0 && HeldRow.compare(Mem.word(marks, passed - 1L), key) >= 0) passed--;
                if (passed == 0) {
                    chunk = chunkOf(key);
                    lastRow = chunks.get(chunk).lastRow();
                }
                row = passed == 0 ? chunks.get(chunk).address() : Mem.word(marks, --passed);
            }
            int order;
            while ((order = HeldRow.compare(row, key)) < 0 && (row != lastRow || chunk + 1 < chunks.size())) {
                if (--steps < 0) return 0;
                if (row != lastRow) {
                    if (passed == MARKS) {
                        passed /= 2;
                        Mem.copy(marks + 8L * passed, marks, 8L * passed);
                    }
                    Mem.setWord(marks, passed++, row);
                    row = HeldRow.after(row);
                } else {
                    chunk = chunkOf(key);
                    row = chunks.get(chunk).address();
                    lastRow = chunks.get(chunk).lastRow();
                    passed = 0;
                }
            }
            Mem.setWord(found, i, order == 0 ? row : 0);
        }
        return found;
    }

    /** The first chunk that does not end below a key, or else the last. */
    private int chunkOf(long key) {
        int low = 0;
        for (int high = chunks.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (HeldRow.compare(chunks.get(middle).lastRow(), key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
