package dev.abovo.memory;

/**
 * Builds one text per row by appending to all of them a column at a time. First every column reserves its bytes, then
 * {@link #open} lays the rows out with room between them for loose copies, and then each column advances the cursors.
 * Unless some value is long, all rows get the same room, which takes no pass over them.
 */
public final class RowBuilder {
    /** How far past its end a row may be overwritten. */
    static final int GAP = 32;

    private static final int SHORT = 256;

    private final Scratch scratch;
    private final int rows;
    private final long cursors;
    private long stride = GAP;
    private long first;

    /** What each row needs beyond the stride, and later its start; zero while no row needs more. */
    private long extras;

    public RowBuilder(Scratch scratch, int rows) {
        this.scratch = scratch;
        this.rows = rows;
        cursors = scratch.column(rows);
    }

    public void reserve(int bytes) {
        stride += bytes;
    }

    public void reserveTexts(long texts, int factor) {
        // The top bit is set only by NULL, and by lengths that are too long anyway.
        long all = Columns.union(texts, rows);
        if (all >= 0 && Text.shortLength(all) < SHORT / factor && stride < 2 * SHORT) {
            stride += (long) Text.shortLength(all) * factor;
            return;
        }
        if (extras == 0) extras = scratch.zeroed(8L * rows);
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            Mem.setWord(
                    extras, row, Mem.word(extras, row) + (text == Word.NULL ? 0 : (long) Text.length(text) * factor));
        }
    }

    /** Reserves {@code bytes} more if any of the numbers may be wide. */
    public void reserveWide(long numbers, int bytes) {
        if (Word.isWide(Columns.union(numbers, rows))) stride += bytes;
    }

    /** Returns the column of addresses at which each row continues. */
    public long open() {
        if (extras != 0 || stride >= Text.LONG) return openUnevenly();
        first = scratch.allocate(stride * rows);
        Columns.fill(cursors, first, stride, rows);
        return cursors;
    }

    private long openUnevenly() {
        if (extras == 0) extras = scratch.zeroed(8L * rows);
        for (int row = 0; row < rows; row++) {
            long start = scratch.allocate(Mem.word(extras, row) + stride);
            Mem.setWord(extras, row, start);
            Mem.setWord(cursors, row, start);
        }
        return cursors;
    }

    /** Returns the column of finished texts. */
    public long finish() {
        if (extras == 0) return finishEvenly(cursors, first, stride, rows);
        for (int row = 0; row < rows; row++) {
            long start = Mem.word(extras, row);
            Mem.setWord(cursors, row, Text.of(scratch, start, Mem.word(cursors, row) - start));
        }
        return cursors;
    }

    private static long finishEvenly(long cursors, long first, long stride, int rows) {
        long start = first;
        for (int row = 0; row < rows; row++, start += stride)
            Mem.setWord(cursors, row, Text.ofShort(start, Mem.word(cursors, row) - start));
        return cursors;
    }
}
