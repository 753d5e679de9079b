package dev.abovo.icff;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Lz4;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.sortmerge.Keys;
import org.jspecify.annotations.Nullable;

/**
 * Sorted rows, cut into blocks and compressed. Any worker can make them, and a {@link TableWriter} then takes them in order.
 *
 * @param bytes the stored blocks, end to end
 * @param entries a text with each block's stored length, length and checksum
 * @param lastKeys a column with each block's last key
 * @param hashes a text with the hash of each distinct key
 * @param places a column with each row's place, counted from the first of these blocks
 */
record EncodedBlocks(
        int rows, int count, long bytes, long length, long entries, long lastKeys, long hashes, long places) {
    /** The most that a block holds, unless it is one row. */
    static final int BYTES = 4096;

    static final int ENTRY = 12;

    /** A row's place is the number of its block over these many bits of its offset there. */
    static final int OFFSET_BITS = 12;

    static EncodedBlocks of(Scratch scratch, long keys, long payloads, int rows, @Nullable Lz4 lz4) {
        long places = scratch.column(rows);
        long lastKeys = scratch.column(rows);
        long starts = scratch.column(rows + 1);
        long plain = scratch.allocate(
                2L * Rows.HEADER * rows + Columns.totalLength(keys, rows) + Columns.totalLength(payloads, rows));
        int count = lay(keys, payloads, rows, plain, starts, lastKeys, places);
        long plainBytes = Mem.word(starts, count) - plain;
        long room = plainBytes + plainBytes / 128 + 32;
        long stored = lz4 == null ? plain : scratch.allocate(room);
        long entries = scratch.allocate((long) ENTRY * count);
        long at = stored;
        for (int block = 0; block < count; block++) {
            long from = Mem.word(starts, block);
            int length = Math.toIntExact(Mem.word(starts, block + 1) - from);
            int storedLength =
                    lz4 == null ? length : Math.min(length, lz4.compress(from, length, at, stored + room - at));
            if (storedLength == length && at != from) Mem.copy(from, at, length);
            long entry = entries + (long) ENTRY * block;
            Mem.putInt(entry, storedLength);
            Mem.putInt(entry + 4, length);
            Mem.putInt(entry + 8, Mem.checksum(at, storedLength));
            at += storedLength;
        }
        return new EncodedBlocks(
                rows,
                count,
                stored,
                at - stored,
                Text.of(scratch, entries, (long) ENTRY * count),
                lastKeys,
                distinctHashes(scratch, keys, rows),
                places);
    }

    /** Lays the rows end to end, and returns the number of blocks that they make. */
    private static int lay(long keys, long payloads, int rows, long plain, long starts, long lastKeys, long places) {
        int block = 0;
        long start = plain;
        long at = plain;
        Mem.setWord(starts, 0, plain);
        for (int row = 0; row < rows; row++) {
            long key = Mem.word(keys, row);
            long end = Rows.append(Rows.append(at, key), Mem.word(payloads, row));
            if (end - start > BYTES && at > start) {
                start = at;
                Mem.setWord(starts, ++block, start);
            }
            Mem.setWord(lastKeys, block, key);
            Mem.setWord(places, row, (long) block << OFFSET_BITS | at - start);
            at = end;
        }
        Mem.setWord(starts, block + 1, at);
        return block + 1;
    }

    private static long distinctHashes(Scratch scratch, long keys, int rows) {
        long hashes = Keys.hashes(scratch, keys, rows, -1);
        int distinct = 1;
        for (int row = 1; row < rows; row++) {
            long hash = Mem.word(hashes, row);
            if (hash != Mem.word(hashes, distinct - 1)) Mem.setWord(hashes, distinct++, hash);
        }
        return Text.of(scratch, hashes, 8L * distinct);
    }
}
