package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.nio.charset.Charset;

/** A character set of 256 characters, converted by table. */
final class SingleByteRecoding extends Recoding {
    private static final int NOT_ASCII = 0x80;

    /** The two line ends of EBCDIC. */
    private static final int NL = 0x15;

    private static final int LF = 0x25;

    /** The UTF-8 bytes of each character, under their count in the top byte. */
    private final int[] sequences = new int[256];

    /** The ASCII for any two bytes, with {@link #NOT_ASCII} in place of other characters. */
    private final PinnedText pairs = new PinnedText(new byte[2 << 16]);

    /** Each character's byte, plus one. */
    private final short[] bytes = new short[1 << 16];

    SingleByteRecoding(Charset charset) {
        super(charset);
        int[] ascii = new int[256];
        for (int b = 0; b < 256; b++) {
            char decoded = character(b);
            char c = decoded == 0xFFFD ? (char) (PRIVATE + b) : decoded;
            byte[] utf8 = String.valueOf(c).getBytes(UTF_8);
            sequences[b] = utf8.length << 24;
            for (int i = 0; i < utf8.length; i++) sequences[b] |= (utf8[i] & 0xFF) << 8 * i;
            ascii[b] = Math.min(c, NOT_ASCII);
            bytes[c] = (short) (1 + (decoded == 0xFFFD || isEbcdic() ? b : jdkByte(c)));
        }
        for (int both = 0; both < 1 << 16; both++)
            Mem.putShort(pairs.address() + 2L * both, ascii[both & 0xFF] | ascii[both >> 8] << 8);
    }

    /** Any EBCDIC field may overlay packed numbers, so no two of its bytes share a character, as some do in the JDK. */
    private char character(int b) {
        char c = jdkCharacter(b);
        if (!isEbcdic()) return c;
        if (c == '\n' && jdkCharacter(NL) == jdkCharacter(LF)) return b == NL ? '\u0085' : c;
        return jdkByte(c) != b && jdkCharacter(jdkByte(c)) == c ? (char) 0xFFFD : c;
    }

    private char jdkCharacter(int b) {
        return new String(new byte[] {(byte) b}, charset).charAt(0);
    }

    private int jdkByte(char c) {
        return String.valueOf(c).getBytes(charset)[0] & 0xFF;
    }

    @Override
    byte[] encode(String text) {
        byte[] encoded = super.encode(text);
        for (int i = 0; i < encoded.length; i++) {
            if (bytes[text.charAt(i)] != 0) encoded[i] = (byte) (bytes[text.charAt(i)] - 1);
        }
        return encoded;
    }

    @Override
    public long toUtf8(Scratch scratch, long stored) {
        int length = Text.length(stored);
        long to = scratch.allocate(length);
        return toAscii(pairs.address(), Text.address(stored), to, length)
                ? Text.of(scratch, to, length)
                : toLongerText(scratch, stored);
    }

    @Override
    long allToUtf8(Scratch scratch, long stored, int rows) {
        if (Columns.union(stored, rows) < 0) return super.allToUtf8(scratch, stored, rows);
        long texts = scratch.column(rows);
        long to = scratch.allocate(Columns.totalLength(stored, rows) + 8);
        if (!allToAscii(pairs.address(), stored, texts, rows, to)) {
            for (int row = 0; row < rows; row++) {
                long text = Mem.word(texts, row);
                if (!Text.isAscii(Text.shortAddress(text), Text.shortLength(text)))
                    Mem.setWord(texts, row, toLongerText(scratch, Mem.word(stored, row)));
            }
        }
        return texts;
    }

    private static boolean allToAscii(long table, long stored, long texts, int rows, long start) {
        boolean ascii = true;
        long to = start;
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            ascii &= toAscii(table, Text.shortAddress(text), to, Text.shortLength(text));
            Mem.setWord(texts, row, Text.ofShort(to, Text.shortLength(text)));
            to += Text.shortLength(text);
        }
        return ascii;
    }

    private static long pair(long table, long bytes) {
        return Mem.getShort(table + 2 * (bytes & 0xFFFF)) & 0xFFFFL;
    }

    /** Returns false if some character is not ASCII. */
    private static boolean toAscii(long table, long from, long to, int length) {
        long all = 0;
        long last = 0;
        int at = 0;
        do {
            all |= last;
            long word = Mem.getLong(from + at);
            last = pair(table, word)
                    | pair(table, word >>> 16) << 16
                    | pair(table, word >>> 32) << 32
                    | pair(table, word >>> 48) << 48;
            Mem.putLong(to + at, last);
            at += 8;
        } while (at < length);
        return ((all | last << 8 * (at - length)) & Text.HIGH_BITS) == 0;
    }

    private long toLongerText(Scratch scratch, long stored) {
        long from = Text.address(stored);
        int length = Text.length(stored);
        long start = scratch.allocate(3L * length + 1);
        long to = start;
        for (int at = 0; at < length; at++) {
            int sequence = sequences[Mem.getUnsignedByte(from + at)];
            Mem.putInt(to, sequence);
            to += sequence >>> 24;
        }
        return Text.of(scratch, start, to - start);
    }

    @Override
    public long fromUtf8(Scratch scratch, long text) {
        long start = scratch.allocate(Text.length(text));
        long to = start;
        for (long at = Text.address(text), end = at + Text.length(text), next; at < end; at = next) {
            int character = Mem.getByte(at);
            next = at + 1;
            if (character < 0) {
                next = Utf8.next(at, end);
                character = Utf8.character(at, (int) (next - at));
            }
            if (character >>> 16 != 0 || bytes[character] == 0) throw unwritable(text);
            Mem.putByte(to++, bytes[character] - 1);
        }
        return Text.of(scratch, start, to - start);
    }
}
