package dev.abovo.sortmerge;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;

/**
 * The partition of a key. Multifiles on disk were dealt by it, so neither it nor what it stands on, {@link Keys#hash}
 * and the bytes of a normalised key, may ever change.
 */
public final class PartitionHash {
    /** Hash tables use the hash as it is; mixing it again keeps one partition's keys spread over them. */
    private static final long MIX = 0xD6E8FEB86659FD93L;

    private PartitionHash() {}

    /** For keys whose parts all ascend. */
    public static long of(Scratch scratch, long keys, int rows, int depth) {
        long partitions = scratch.column(rows);
        for (int row = 0; row < rows; row++)
            Mem.setWord(partitions, row, (Keys.hash(Mem.word(keys, row)) * MIX >>> 32) * depth >>> 32);
        return partitions;
    }
}
