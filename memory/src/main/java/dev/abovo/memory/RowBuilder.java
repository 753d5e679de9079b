package dev.abovo.memory;

/**
 * Builds one text per row by appending to all of them a column at a time. First every column adds its sizes, then
 * {@link #open} lays the rows out with room between them for loose copies, and then each column advances the cursors.
 */
public final class RowBuilder {
    private static final int GAP = 32;

    private final Scratch scratch;
    private final int rows;
    private final long starts;
    private final long cursors;
    private long fixedBytes = GAP;

    public RowBuilder(Scratch scratch, int rows) {
        this.scratch = scratch;
        this.rows = rows;
        starts = scratch.zeroed(8L * rows);
        cursors = scratch.column(rows);
    }

    public void reserve(int bytes) {
        fixedBytes += bytes;
    }

    public void reserveTexts(long texts, int factor) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            Mem.setWord(
                    starts, row, Mem.word(starts, row) + (text == Word.NULL ? 0 : (long) Text.length(text) * factor));
        }
    }

    /** Adds {@code bytes} to each row whose number is wide. */
    public void reserveWide(long numbers, int bytes) {
        for (int row = 0; row < rows; row++) {
            if (Word.isWide(Mem.word(numbers, row))) Mem.setWord(starts, row, Mem.word(starts, row) + bytes);
        }
    }

    /** Returns the column of addresses at which each row continues. */
    public long open() {
        for (int row = 0; row < rows; row++) {
            long start = scratch.allocate(Mem.word(starts, row) + fixedBytes);
            Mem.setWord(starts, row, start);
            Mem.setWord(cursors, row, start);
        }
        return cursors;
    }

    /** Returns the column of finished texts. */
    public long finish() {
        for (int row = 0; row < rows; row++) {
            long start = Mem.word(starts, row);
            Mem.setWord(starts, row, Text.of(scratch, start, Mem.word(cursors, row) - start));
        }
        return starts;
    }
}
