package dev.abovo.components.lookup;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import java.util.Iterator;
import java.util.List;

/** Rows of bytes that are found by normalised keys, from any thread. */
interface RowFinder {
    /** The rows that one search found, in order. */
    interface Hits {
        Hits NONE = (_, _, _) -> 0;

        /** Puts up to so many more in a column, and returns how many; zero after the last. */
        int read(Scratch scratch, long rows, int most);

        /** Passes over the rest, and returns how many they were. */
        default long count(Scratch scratch) {
            long rows = scratch.column(16);
            long count = 0;
            for (int more; (more = read(scratch, rows, 16)) > 0; ) count += more;
            return count;
        }

        static Hits of(List<Long> found) {
            Iterator<Long> rest = found.iterator();
            return (_, rows, most) -> {
                int count = 0;
                while (count < most && rest.hasNext()) Mem.setWord(rows, count++, rest.next());
                return count;
            };
        }
    }

    RowFinder EMPTY = new RowFinder() {
        @Override
        public Hits matching(Scratch scratch, long key) {
            return Hits.NONE;
        }

        @Override
        public Hits between(Scratch scratch, long low, long high) {
            return Hits.NONE;
        }
    };

    Hits matching(Scratch scratch, long key);

    /** The rows from one key up to the last that starts with another, in the order of their keys. */
    default Hits between(Scratch scratch, long low, long high) {
        throw new IllegalStateException("these rows are in no order");
    }

    /** For each key that has rows, sets its word in {@code firsts}, and in {@code counts} their number or, unless {@code counted}, one. */
    default void find(Scratch scratch, long keys, int rows, long firsts, long counts, boolean counted) {
        for (int row = 0; row < rows; row++) {
            Hits hits = matching(scratch, Mem.word(keys, row));
            if (hits.read(scratch, firsts + 8L * row, 1) > 0)
                Mem.setWord(counts, row, counted ? 1 + hits.count(scratch) : 1);
        }
    }
}
