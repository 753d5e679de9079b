package dev.abovo.components.lookup;

import dev.abovo.icff.IcffCursor;
import dev.abovo.icff.Searcher;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/** The records of an ICFF. What it finds is copied to the scratch. */
record IcffRows(Searcher searcher) implements RowFinder {
    private record CursorHits(IcffCursor cursor) implements Hits {
        @Override
        public int read(Scratch scratch, long rows, int most) {
            return cursor.read(scratch, 0, rows, most);
        }

        @Override
        public long count(Scratch scratch) {
            return cursor.count();
        }
    }

    @Override
    public void find(Scratch scratch, long keys, int rows, long firsts, long counts, boolean counted) {
        searcher.find(scratch, keys, rows, firsts, counts, counted);
    }

    @Override
    public Hits matching(Scratch scratch, long key) {
        return new CursorHits(searcher.matching(scratch, key));
    }

    @Override
    public Hits between(Scratch scratch, long low, long high) {
        return new CursorHits(searcher.between(scratch, low, high));
    }

    /** Hands over every row in the order of the keys. A key and a row last only for their call. */
    void forEach(Grant grant, Visitor visitor) {
        int most = 256;
        try (Scratch memory = new Scratch(grant);
                Scratch scratch = new Scratch(grant)) {
            long everything = Text.of(memory, "");
            long keys = memory.column(most);
            long rows = memory.column(most);
            for (IcffCursor cursor = searcher.between(memory, everything, everything);
                    cursor.hasMore();
                    scratch.reset()) {
                int count = cursor.read(scratch, keys, rows, most);
                for (int row = 0; row < count; row++) visitor.visit(scratch, Mem.word(keys, row), Mem.word(rows, row));
            }
        }
    }

    interface Visitor {
        void visit(Scratch scratch, long key, long row);
    }
}
