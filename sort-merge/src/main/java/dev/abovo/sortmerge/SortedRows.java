package dev.abovo.sortmerge;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/**
 * A stretch of a {@link Sorter}'s rows, in order. A row is its key, its ordinal (big-endian), its payload, and the
 * key's length: one byte, or four and then the byte 255. Rows therefore sort as plain texts, and no two are equal.
 */
public record SortedRows(long rows, int count) {
    static final int MAX_OVERHEAD = 8 + 5;

    private static final int LONG_KEY = 255;

    /** Writes a row loosely, and returns the address after it. */
    static long write(long at, long key, long ordinal, long payload) {
        int keyLength = Text.length(key);
        int payloadLength = Text.length(payload);
        Mem.copyLoosely(Text.address(key), at, keyLength);
        Mem.putLong(at + keyLength, Long.reverseBytes(ordinal));
        Mem.copyLoosely(Text.address(payload), at + keyLength + 8, payloadLength);
        long end = at + keyLength + 8 + payloadLength;
        if (keyLength < LONG_KEY) {
            Mem.putByte(end, keyLength);
            return end + 1;
        }
        Mem.putLong(end, (long) LONG_KEY << 32 | keyLength);
        return end + 5;
    }

    static int keyLength(long row) {
        long last = Text.address(row) + Text.length(row) - 1;
        int length = Mem.getUnsignedByte(last);
        return length < LONG_KEY ? length : Mem.getInt(last - 4);
    }

    public long keys(Scratch scratch) {
        long keys = scratch.column(count);
        for (int i = 0; i < count; i++) {
            long row = Mem.word(rows, i);
            Mem.setWord(keys, i, Text.of(scratch, Text.address(row), keyLength(row)));
        }
        return keys;
    }

    public long ordinals(Scratch scratch) {
        long ordinals = scratch.column(count);
        for (int i = 0; i < count; i++) {
            long row = Mem.word(rows, i);
            Mem.setWord(ordinals, i, Long.reverseBytes(Mem.getLong(Text.address(row) + keyLength(row))));
        }
        return ordinals;
    }

    public long payloads(Scratch scratch) {
        long payloads = scratch.column(count);
        for (int i = 0; i < count; i++) {
            long row = Mem.word(rows, i);
            int keyLength = keyLength(row);
            int length = Text.length(row) - keyLength - 8 - (keyLength < LONG_KEY ? 1 : 5);
            Mem.setWord(payloads, i, Text.of(scratch, Text.address(row) + keyLength + 8, length));
        }
        return payloads;
    }
}
