package dev.abovo.sortmerge;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pages of rows in order. A page is its rows, end to end, and then the offset of each as an int. */
record Run(List<Page> pages, SpillFile file) {
    boolean isResident() {
        return pages.getFirst().isResident();
    }

    /** Cuts rows into pages. Each is built in a scratch, and stays there unless there is a writer to take it. */
    static final class Builder {
        private final int pageBytes;
        private final Scratch memory;
        private final SpillFile.@Nullable Writer writer;
        private final List<Page> pages = new ArrayList<>();
        private int[] offsets = new int[256];
        private long page;
        private long room;
        private int rows;
        private int filled;

        Builder(int pageBytes, Scratch memory, SpillFile.@Nullable Writer writer) {
            this.pageBytes = pageBytes;
            this.memory = memory;
            this.writer = writer;
        }

        void add(long texts, int count) {
            for (int from = 0; from < count; from += Columns.TOUCH_AHEAD) {
                int end = Math.min(count, from + Columns.TOUCH_AHEAD);
                Columns.touch(texts + 8L * from, end - from);
                for (int next = from; (next = append(texts, next, end)) < end; )
                    makeRoom(Text.length(Mem.word(texts, next)));
            }
        }

        /** Appends rows while they fit, and returns the number of the first that does not. */
        private int append(long texts, int from, int to) {
            int end = Math.min(to, from + offsets.length - rows);
            int at = filled;
            int count = rows;
            int next = from;
            for (; next < end; next++) {
                long row = Mem.word(texts, next);
                int length = Text.length(row);
                if (at + length + 4L * count + 4 > room) break;
                offsets[count++] = at;
                Mem.copyLoosely(Text.address(row), page + at, length);
                at += length;
            }
            filled = at;
            rows = count;
            return next;
        }

        private void makeRoom(int length) {
            if (rows == offsets.length) offsets = Arrays.copyOf(offsets, 2 * rows);
            if (filled + length + 4L * rows + 4 <= room) return;
            endPage();
            room = Math.max(pageBytes, length + 4L);
            page = memory.allocate(room);
        }

        private void endPage() {
            if (rows == 0) return;
            for (int row = 0; row < rows; row++) Mem.putInt(page + filled + 4L * row, offsets[row]);
            int length = filled + 4 * rows;
            if (writer == null) {
                pages.add(Page.resident(page, length, rows));
                memory.giveBack(page + room, page + length);
            } else {
                pages.add(writer.write(page, length, rows));
                memory.reset();
            }
            rows = 0;
            filled = 0;
        }

        List<Page> finish() {
            endPage();
            if (writer != null) writer.flush();
            return pages;
        }
    }
}
