package dev.abovo.sortmerge;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;

/** An order for text. Trailing blanks never count. */
public enum Collation {
    /** By byte. */
    MACHINE,
    /** Digits, then {@code AaBb...}, then other letters, then the blank; punctuation is skipped. */
    PHONEBOOK,
    /** As {@link #PHONEBOOK}, but punctuation counts, and comes first. */
    INDEX,
    /** By the bytes of code page 037, and then the characters that it lacks: small letters, capitals, digits. */
    EBCDIC;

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

    /** Loaded only by a job that needs it. */
    private static final class CodePage {
        static final byte[] WEIGHTS = new byte[256];

        static {
            Charset charset = Charset.forName("IBM037");
            for (int c = 0; c < 256; c++) WEIGHTS[c] = String.valueOf((char) c).getBytes(charset)[0];
            // The JDK writes both LF and NEL as NEL's byte.
            WEIGHTS['\n'] = 0x25;
        }

        private CodePage() {}
    }

    /** The same values are equal in this one, whose keys do not depend on how a field is stored. */
    public Collation forHashing() {
        return this == EBCDIC ? MACHINE : this;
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

    /** The highest weight is followed by the text's own byte, and so serves all that is not Latin-1. */
    private static long weighAsEbcdic(Scratch scratch, long from, int length) {
        long start = scratch.allocate(2L * length);
        long to = start;
        for (int i = 0; i < length; i++) {
            int c = Mem.getUnsignedByte(from + i);
            boolean pair = (c & 0xFE) == 0xC2 && i + 1 < length && (Mem.getByte(from + i + 1) & 0xC0) == 0x80;
            if (pair) c = (c & 3) << 6 | (Mem.getByte(from + ++i) & 0x3F);
            int weight = pair || c < 0x80 ? CodePage.WEIGHTS[c] : -1;
            Mem.putByte(to++, weight);
            if (weight == -1) Mem.putByte(to++, pair ? 0 : c);
        }
        return Text.of(scratch, start, to - start);
    }

    private long weigh(Scratch scratch, long text) {
        long from = Text.address(text);
        int length = Text.trimmedLength(from, Text.length(text));
        if (this == EBCDIC) return weighAsEbcdic(scratch, from, length);
        long to = scratch.allocate(length);
        int kept = 0;
        for (int i = 0; i < length; i++) {
            int weight = WEIGHTS[Mem.getUnsignedByte(from + i)] & 0xFF;
            if (this == INDEX || weight >= PUNCTUATION) Mem.putByte(to + kept++, weight);
        }
        return Text.of(scratch, to, kept);
    }
}
