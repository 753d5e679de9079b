package dev.abovo.memory;

/** Texts laid end to end, each after its length: one byte, or the byte 255 and four more. */
public final class Rows {
    /** The most bytes that a length takes. */
    public static final int HEADER = 5;

    private static final int LONG = 255;

    private Rows() {}

    public static int headerBytes(int length) {
        return length < LONG ? 1 : HEADER;
    }

    /** Returns the address after the text. Writes as loosely as {@link Mem#copyLoosely}. */
    public static long append(long at, long text) {
        int length = Text.length(text);
        long start = at + 1;
        if (length < LONG) {
            Mem.putByte(at, length);
        } else {
            Mem.putLong(at, (long) length << 8 | LONG);
            start = at + HEADER;
        }
        Mem.copyLoosely(Text.address(text), start, length);
        return start + length;
    }

    /** Enough bytes for a column of texts. */
    public static long room(long texts, int count) {
        return (long) HEADER * count + Columns.totalLength(texts, count);
    }

    /** Appends a column of texts, and returns the address after them. */
    public static long appendAll(long start, long texts, int count) {
        long at = start;
        for (int row = 0; row < count; row++) at = append(at, Mem.word(texts, row));
        return at;
    }

    /** A view of the text whose length is at this address. */
    public static long at(Scratch scratch, long at) {
        int length = Mem.getUnsignedByte(at);
        return length < LONG ? Text.ofShort(at + 1, length) : Text.of(scratch, at + HEADER, Mem.getInt(at + 1));
    }

    /** The address after the text whose length is at this address. */
    public static long skip(long at) {
        int length = Mem.getUnsignedByte(at);
        return length < LONG ? at + 1 + length : at + HEADER + Mem.getInt(at + 1);
    }

    /** Fills a column with views of {@code count} texts, and returns the address after them. */
    public static long split(Scratch scratch, long address, int count, long texts) {
        long at = address;
        for (int row = 0; row < count; row++) {
            Mem.setWord(texts, row, at(scratch, at));
            at = skip(at);
        }
        return at;
    }
}
