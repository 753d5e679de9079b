package dev.abovo.memory;

/** Kernels over columns of words, whatever they hold. */
public final class Columns {
    /** How many texts to {@link #touch} at a time: few enough to still be in cache when they are used. */
    public static final int TOUCH_AHEAD = 256;

    private Columns() {}

    /** Loads three bytes of each text, none NULL, so that their cache misses overlap instead of coming one by one. */
    public static void touch(long texts, int count) {
        if (union(texts, count) < 0) return;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            long text = Mem.word(texts, i);
            long address = Text.shortAddress(text);
            sum += Mem.getByte(address) + Mem.getByte(address + (text >>> 49)) + Mem.getByte(address + (text >>> 48));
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
        return fill(scratch.column(count), first, 1, count);
    }

    public static long filled(Scratch scratch, long word, int count) {
        return fill(scratch.column(count), word, 0, count);
    }

    static long fill(long column, long first, long step, int count) {
        long word = first;
        for (int i = 0; i < count; i++, word += step) Mem.setWord(column, i, word);
        return column;
    }

    /** The bits that any word has. Of texts, it gives a bound on the length: at most twice the longest. */
    public static long union(long column, int count) {
        long all = 0;
        for (int row = 0; row < count; row++) all |= Mem.word(column, row);
        return all;
    }

    /** No text of the column is longer than this, which is vast if any is NULL. */
    public static int lengthBound(long texts, int count) {
        return Text.shortLength(union(texts, count));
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

    /** The same for the rows that hold anything but zero. */
    public static int rowsNotZero(long column, int count, long rows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            Mem.setWord(rows, found, row);
            long word = Mem.word(column, row);
            found += (int) ((word | -word) >>> 63);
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
        long all = 0;
        for (int row = 0; row < count; row++) {
            long text = Mem.word(texts, row);
            total += text >>> 48;
            all |= text;
        }
        return all >= 0 ? total : totalOfAny(texts, count);
    }

    private static long totalOfAny(long texts, int count) {
        long total = 0;
        for (int row = 0; row < count; row++) {
            long text = Mem.word(texts, row);
            total += text == Word.NULL ? 0 : Text.length(text);
        }
        return total;
    }
}
