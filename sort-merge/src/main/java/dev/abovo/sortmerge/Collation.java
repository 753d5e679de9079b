package dev.abovo.sortmerge;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** An order for text. Trailing blanks never count. */
public enum Collation {
    /** By byte. */
    MACHINE,
    /** Digits, then {@code AaBb...}, then other letters, then the blank; punctuation is skipped. */
    PHONEBOOK,
    /** As {@link #PHONEBOOK}, but punctuation counts, and comes first. */
    INDEX;

    private static final int PUNCTUATION = 128 - 10 - 2 * 26 - 1;
    private static final byte[] WEIGHTS = new byte[256];

    static {
        int weight = 0;
        for (int c = 0; c < 128; c++) {
            if (c != ' ' && !Character.isLetterOrDigit(c)) WEIGHTS[c] = (byte) weight++;
        }
        for (int c = '0'; c <= '9'; c++) WEIGHTS[c] = (byte) weight++;
        for (int c = 'A'; c <= 'Z'; c++) {
            WEIGHTS[c] = (byte) weight++;
            WEIGHTS[Character.toLowerCase(c)] = (byte) weight++;
        }
        for (int c = 128; c < 256; c++) WEIGHTS[c] = (byte) weight++;
        WEIGHTS[' '] = (byte) weight;
    }

    /** Rewrites a column of text so that its byte order is this order. */
    long weigh(Scratch scratch, long texts, int rows) {
        if (this == MACHINE) return texts;
        long result = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            Mem.setWord(result, row, text == Word.NULL ? text : weigh(scratch, text));
        }
        return result;
    }

    private long weigh(Scratch scratch, long text) {
        long from = Text.address(text);
        int length = Text.trimmedLength(from, Text.length(text));
        long to = scratch.allocate(length);
        int kept = 0;
        for (int i = 0; i < length; i++) {
            int weight = WEIGHTS[Mem.getUnsignedByte(from + i)] & 0xFF;
            if (this == INDEX || weight >= PUNCTUATION) Mem.putByte(to + kept++, weight);
        }
        return Text.of(scratch, to, kept);
    }
}
