package dev.abovo.components.lookup;

import dev.abovo.components.join.KeyedRows;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;

/** Rows in a hash table in memory. */
record HashedRows(KeyedRows table) implements RowFinder {
    @Override
    public void find(Scratch scratch, long keys, int rows, long firsts, long counts, boolean counted) {
        long lasts = table.find(scratch, keys, rows);
        for (int row = 0; row < rows; row++) {
            long last = Mem.word(lasts, row);
            if (last == 0) continue;
            Mem.setWord(firsts, row, KeyedRows.row(scratch, KeyedRows.next(last)));
            Mem.setWord(counts, row, counted ? table.count(last) : 1);
        }
    }

    @Override
    public Hits matching(Scratch scratch, long key) {
        long last = Mem.word(table.find(scratch, Columns.filled(scratch, key, 1), 1), 0);
        return last == 0
                ? Hits.NONE
                : new Hits() {
                    private long next = KeyedRows.next(last);

                    @Override
                    public int read(Scratch into, long rows, int most) {
                        int count = 0;
                        for (; count < most && next != 0; next = next == last ? 0 : KeyedRows.next(next))
                            Mem.setWord(rows, count++, KeyedRows.row(into, next));
                        return count;
                    }
                };
    }
}
