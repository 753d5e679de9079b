package dev.abovo.memory;

/** Kernels over columns of words, whatever they hold. */
public final class Columns {
    /** How many texts to {@link #touch} at a time: few enough to still be in cache when they are used. */
    public static final int TOUCH_AHEAD = 128;

    private Columns() {}

    /** Loads both ends of each text, so that their cache misses overlap instead of coming one by one. */
    public static void touch(long texts, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            long text = Mem.word(texts, i);
            if (text != Word.NULL) {
                long address = Text.address(text);
                int length = Text.length(text);
                sum += Mem.getByte(address) + Mem.getByte(address + (length >> 1)) + Mem.getByte(address + length);
            }
        }
        keep(sum);
    }

    /** Stops the compiler from dropping the loads that made this value. */
    public static void keep(long loaded) {
        if (loaded == 0x5EED_5EED) Thread.onSpinWait();
    }

    /** The words at the given row numbers; row -1 gives NULL. */
    public static long gather(Scratch scratch, long column, long rows, int count) {
        long result = scratch.column(count);
        for (int i = 0; i < count; i++) {
            long row = Mem.word(rows, i);
            Mem.setWord(result, i, row < 0 ? Word.NULL : Mem.word(column, row));
        }
        return result;
    }

    public static long sequence(Scratch scratch, long first, int count) {
        long result = scratch.column(count);
        for (int i = 0; i < count; i++) {
            Mem.setWord(result, i, first + i);
        }
        return result;
    }

    public static long filled(Scratch scratch, long word, int count) {
        long result = scratch.column(count);
        for (int i = 0; i < count; i++) {
            Mem.setWord(result, i, word);
        }
        return result;
    }

    /** Writes the numbers of the rows that hold {@code word} to {@code rows}, and returns how many there are. */
    public static int rowsEqualTo(long column, int count, long word, long rows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            Mem.setWord(rows, found, row);
            long difference = Mem.word(column, row) ^ word;
            found += (int) (~(difference | -difference) >>> 63);
        }
        return found;
    }

    public static boolean contains(long column, int count, long word) {
        for (int row = 0; row < count; row++) {
            if (Mem.word(column, row) == word) return true;
        }
        return false;
    }

    /** The rows of a batch for which the column holds {@code word}. */
    public static Batch where(Batch batch, long column, long word) {
        long rows = batch.scratch().column(batch.size());
        int found = rowsEqualTo(column, batch.size(), word, rows);
        return found == batch.size() ? batch : batch.select(rows, found);
    }

    /** The sum of the lengths of a column of text. */
    public static long totalLength(long texts, int count) {
        long total = 0;
        for (int row = 0; row < count; row++) {
            long text = Mem.word(texts, row);
            total += text == Word.NULL ? 0 : Text.length(text);
        }
        return total;
    }
}
