package dev.abovo.sortmerge;

import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Pages of rows in order. A page is its rows, end to end, and then the offset of each as an int. */
record Run(List<Page> pages, SpillFile file) {
    boolean isResident() {
        return pages.getFirst().isResident();
    }

    /** Cuts rows into pages, and hands each to a sink that copies it away. */
    static final class Builder implements AutoCloseable {
        interface Sink {
            Page keep(long address, int length, int rows);
        }

        private final int pageBytes;
        private final Sink sink;
        private final List<Page> pages = new ArrayList<>();
        private Block buffer;
        private int[] offsets = new int[256];
        private int rows;
        private int filled;

        Builder(Grant grant, int pageBytes, Sink sink) {
            this.pageBytes = pageBytes;
            this.sink = sink;
            buffer = grant.allocate(pageBytes);
        }

        void add(long texts, int count) {
            for (int from = 0; from < count; from += Columns.TOUCH_AHEAD) {
                int part = Math.min(Columns.TOUCH_AHEAD, count - from);
                Columns.touch(texts + 8L * from, part);
                for (int i = from; i < from + part; i++) add(Mem.word(texts, i));
            }
        }

        private void add(long row) {
            int length = Text.length(row);
            if (filled + length + 4L * rows + 4 > pageBytes || rows == offsets.length) makeRoom(length);
            offsets[rows++] = filled;
            Mem.copyLoosely(Text.address(row), buffer.address() + filled, length);
            filled += length;
        }

        private void makeRoom(int length) {
            if (rows == offsets.length) offsets = Arrays.copyOf(offsets, 2 * rows);
            if (filled + length + 4L * rows + 4 > pageBytes) {
                endPage();
                buffer = buffer.atLeast(length + 4L, 0);
            }
        }

        private void endPage() {
            if (rows == 0) return;
            for (int row = 0; row < rows; row++) Mem.putInt(buffer.address() + filled + 4L * row, offsets[row]);
            pages.add(sink.keep(buffer.address(), filled + 4 * rows, rows));
            rows = 0;
            filled = 0;
        }

        List<Page> finish() {
            endPage();
            return pages;
        }

        @Override
        public void close() {
            buffer.close();
        }
    }
}
