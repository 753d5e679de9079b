package dev.abovo.memory;

/**
 * Packs columns into one pointer-free text per row, and back. Each word becomes a length byte and that many bytes:
 * numbers drop their leading zeros, and a long text has a four-byte length after the mark {@code LONG}.
 */
public final class Packing {
    private static final int NULL_TEXT = 254;
    private static final int LONG = 255;

    private Packing() {}

    public static long pack(Scratch scratch, Word[] words, long[] columns, int rows) {
        RowBuilder builder = new RowBuilder(scratch, rows);
        for (int i = 0; i < words.length; i++) {
            builder.reserve(words[i] == Word.TEXT ? 5 : 9);
            if (words[i] == Word.TEXT) builder.reserveTexts(columns[i], 1);
            if (words[i] == Word.NUMBER) builder.reserveWide(columns[i], Word.WIDE_BYTES);
        }
        long cursors = builder.open();
        for (int i = 0; i < words.length; i++) {
            int bound = words[i] == Word.TEXT ? Columns.lengthBound(columns[i], rows) : Integer.MAX_VALUE;
            if (bound <= RowBuilder.GAP) {
                packShortTexts(columns[i], cursors, rows, bound);
            } else if (words[i] == Word.TEXT) {
                packTexts(columns[i], cursors, rows);
            } else {
                packNumbers(columns[i], cursors, rows, words[i] == Word.NUMBER);
            }
        }
        return builder.finish();
    }

    /** The bound is as much as a loose copy may overwrite. */
    private static void packShortTexts(long texts, long cursors, int rows, int bound) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            long at = Mem.word(cursors, row);
            Mem.putByte(at, Text.shortLength(text));
            Mem.copyUpTo(Text.shortAddress(text), at + 1, bound);
            Mem.setWord(cursors, row, at + 1 + Text.shortLength(text));
        }
    }

    private static void packTexts(long texts, long cursors, int rows) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            long at = Mem.word(cursors, row);
            if (text == Word.NULL) {
                Mem.putByte(at++, NULL_TEXT);
            } else {
                int length = Text.length(text);
                if (length < NULL_TEXT) {
                    Mem.putByte(at++, length);
                } else {
                    Mem.putLong(at, (long) length << 8 | LONG);
                    at += 5;
                }
                Mem.copyLoosely(Text.address(text), at, length);
                at += length;
            }
            Mem.setWord(cursors, row, at);
        }
    }

    private static void packNumbers(long numbers, long cursors, int rows, boolean mayBeWide) {
        for (int row = 0; row < rows; row++) {
            long number = Mem.word(numbers, row);
            long at = Mem.word(cursors, row);
            int length;
            if (mayBeWide && Word.isWide(number)) {
                length = Word.WIDE_BYTES;
                Mem.copy(Word.wideAddress(number), at + 1, length);
            } else {
                long zigzag = number << 1 ^ number >> 63;
                length = 8 - (Long.numberOfLeadingZeros(zigzag) >> 3);
                Mem.putLong(at + 1, zigzag);
            }
            Mem.putByte(at, length);
            Mem.setWord(cursors, row, at + 1 + length);
        }
    }

    /** The columns of packed rows, pointing into them. A NULL row gives NULL in every column. */
    public static long[] unpack(Scratch scratch, Word[] words, long packed, int rows) {
        long cursors = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(packed, row);
            Mem.setWord(cursors, row, text == Word.NULL ? 0 : Text.address(text));
        }
        long[] columns = new long[words.length];
        for (int i = 0; i < words.length; i++) {
            columns[i] = scratch.column(rows);
            if (words[i] == Word.TEXT) {
                unpackTexts(scratch, cursors, columns[i], rows);
            } else {
                unpackNumbers(cursors, columns[i], rows);
            }
        }
        return columns;
    }

    private static void unpackTexts(Scratch scratch, long cursors, long texts, int rows) {
        for (int row = 0; row < rows; row++) {
            long at = Mem.word(cursors, row);
            long text = Word.NULL;
            if (at != 0) {
                int length = Mem.getUnsignedByte(at++);
                if (length < NULL_TEXT) {
                    text = Text.ofShort(at, length);
                    at += length;
                } else if (length == LONG) {
                    length = Mem.getInt(at);
                    text = Text.of(scratch, at + 4, length);
                    at += 4L + length;
                }
                Mem.setWord(cursors, row, at);
            }
            Mem.setWord(texts, row, text);
        }
    }

    private static void unpackNumbers(long cursors, long numbers, int rows) {
        for (int row = 0; row < rows; row++) {
            long at = Mem.word(cursors, row);
            long number = Word.NULL;
            if (at != 0) {
                int length = Mem.getUnsignedByte(at);
                if (length <= 8) {
                    long zigzag = Text.head(at + 1, length);
                    number = zigzag >>> 1 ^ -(zigzag & 1);
                } else {
                    number = Word.wide(at + 1);
                }
                Mem.setWord(cursors, row, at + 1 + length);
            }
            Mem.setWord(numbers, row, number);
        }
    }
}
