package dev.abovo.components.join;

import dev.abovo.memory.Mem;

/**
 * The records that one input has under one key, a page at a time. Each is a handle: its packed bytes or, while a batch
 * streams past the table, its row in that batch.
 */
class Members {
    // The handles of the loaded page are those from and to of this column.
    long handles;
    int from;
    int to;

    /** A column beside the handles, which only a merge fills. */
    long ordinals;

    int pages() {
        return from < to ? 1 : 0;
    }

    /** Makes a page the loaded one. {@code beforeReuse} runs if handles of the one before are about to go stale. */
    void load(int page, Runnable beforeReuse) {}

    /** The ordinal of the very last record. */
    long lastOrdinal() {
        return Mem.word(ordinals, to - 1L);
    }
}
