package dev.abovo.components.join;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/**
 * The layout of a record that a join holds in memory: a link, its hash, its key and its packed bytes. The rows of one
 * key form a ring, in the order of input and then arrival, and are known by the last of them.
 */
final class HeldRow {
    /** The bytes of a row besides a short key and a short record. */
    static final int OVERHEAD = 14;

    static final long ADDRESS = (1L << 48) - 1;

    // The link is the address of the next row in the ring, under a byte of flags and a byte for the input.
    private static final int FLAGS = 6;
    private static final int INPUT = 7;
    private static final int HASH = 8;
    private static final int KEY = 12;
    private static final int USUAL_BYTES = 48;
    private static final int SUPERSEDED = 1;
    private static final int MATCHED = 2;

    private HeldRow() {}

    /** Writes a row that is a ring by itself, and returns the address after it. */
    static long write(long row, int input, int hash, long key, long payload) {
        Mem.putLong(row, (long) input << 8 * INPUT | row);
        Mem.putInt(row + HASH, hash);
        return Rows.append(Rows.append(row + KEY, key), payload);
    }

    /** Makes a row the new last of a ring. */
    static void append(long last, long row) {
        link(row, next(last));
        link(last, row);
        Mem.putByte(last + FLAGS, SUPERSEDED);
    }

    private static void link(long row, long next) {
        Mem.putLong(row, (Mem.getLong(row) & ~ADDRESS) | next);
    }

    /** After the last row of a key comes the first. */
    static long next(long row) {
        return Mem.getLong(row) & ADDRESS;
    }

    static int input(long row) {
        return Mem.getByte(row + INPUT);
    }

    static int hash(long row) {
        return Mem.getInt(row + HASH);
    }

    /** Reads both ends of a row of the usual length, which often lies across two cache lines. Slack covers a shorter one. */
    static int touch(long row) {
        return Mem.getByte(row) + Mem.getByte(row + USUAL_BYTES - 1);
    }

    static long key(Scratch scratch, long row) {
        return Rows.at(scratch, row + KEY);
    }

    static boolean hasKey(long row, long key) {
        int length = Text.length(key);
        long start = row + KEY + Rows.headerBytes(length);
        return Rows.skip(row + KEY) - start == length && Text.equal(start, Text.address(key), length);
    }

    static int compare(long row, long key) {
        long start = row + KEY + Rows.headerBytes(Mem.getUnsignedByte(row + KEY));
        return Text.compare(start, (int) (Rows.skip(row + KEY) - start), Text.address(key), Text.length(key));
    }

    static long payload(Scratch scratch, long row) {
        return Rows.at(scratch, Rows.skip(row + KEY));
    }

    /** The row that follows in memory. */
    static long after(long row) {
        return Rows.skip(Rows.skip(row + KEY));
    }

    static boolean isLastOfKey(long row) {
        return Mem.getByte(row + FLAGS) != SUPERSEDED;
    }

    static boolean isMatched(long last) {
        return Mem.getByte(last + FLAGS) == MATCHED;
    }

    static void markMatched(long last) {
        if (!isMatched(last)) Mem.putByte(last + FLAGS, MATCHED);
    }
}
