package dev.abovo.sortmerge;

import dev.abovo.memory.Background;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parallel k-way merge. Each claim cuts the next key range out of every run, by a few binary searches; the worker
 * that took it then puts those slices in order on its own, in cache.
 */
public final class Merger {
    private final List<RunCursor> cursors = new ArrayList<>();
    private final int targetRows;
    private int step;

    Merger(List<Run> runs, Grant grant, int targetRows, Background reads) {
        for (Run run : runs) cursors.add(new RunCursor(run, grant, reads));
        this.targetRows = targetRows;
        step = Math.max(1, targetRows / Math.max(1, runs.size()));
    }

    /** The next range, or null at the end. Callers take turns. */
    public @Nullable Range claim() {

        RunCursor lowest = null;
        for (Iterator<RunCursor> each = cursors.iterator(); each.hasNext(); ) {
            RunCursor cursor = each.next();
            if (!cursor.ready()) {
                each.remove();
            } else if (lowest == null
                    || cursor.page().compare(cursor.lastWithin(step), lowest.page(), lowest.lastWithin(step)) < 0) {
                lowest = cursor;
            }
        }
        if (lowest == null) return null;
        int boundRow = lowest.lastWithin(step);
        List<RunCursor.Slice> slices = new ArrayList<>();
        int rows = 0;
        for (RunCursor cursor : cursors) {
            RunCursor.Slice slice = cursor.takeThrough(lowest.page(), boundRow, step);
            if (slice != null) {
                slices.add(slice);
                rows += slice.to() - slice.from();
            }
        }
        step = rows > targetRows ? Math.max(1, step - step / 4 - 1) : Math.min(targetRows, step + step / 16 + 1);
        return new Range(slices, rows);
    }

    /** Rows that follow those of the claim before. They stay valid until the range is closed. */
    public static final class Range implements AutoCloseable {
        private final List<RunCursor.Slice> slices;
        private final int count;

        private Range(List<RunCursor.Slice> slices, int count) {
            this.slices = slices;
            this.count = count;
        }

        public SortedRows merge(Scratch scratch) {

            long rows = scratch.column(count);
            long at = rows;
            for (RunCursor.Slice slice : slices) at = list(scratch, slice, at);
            if (slices.size() > 1) {
                new TextSorter().sort(rows, count, scratch.allocate((long) TextSorter.BYTES_PER_TEXT * count));
            }
            return new SortedRows(rows, count);
        }

        private static long list(Scratch scratch, RunCursor.Slice slice, long rows) {
            RunCursor.Loaded page = slice.page();
            long start = page.start(slice.from());
            for (int row = slice.from(); row < slice.to(); row++) {
                long end = page.start(row + 1);
                Mem.setWord(rows, row - slice.from(), Text.of(scratch, start, end - start));
                start = end;
            }
            return rows + 8L * (slice.to() - slice.from());
        }

        @Override
        public void close() {
            for (RunCursor.Slice slice : slices) slice.page().release();
        }
    }
}
