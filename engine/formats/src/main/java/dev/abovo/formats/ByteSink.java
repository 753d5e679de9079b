package dev.abovo.formats;

import dev.abovo.memory.PinnedText;
import java.lang.ref.Reference;

/** Where a writer appends its bytes. */
public interface ByteSink {
    void append(long address, long length);

    default void append(Chunk chunk) {
        append(chunk.address(), chunk.length());
    }

    default void append(byte[] bytes) {
        PinnedText pinned = new PinnedText(bytes);
        try {
            append(pinned.address(), bytes.length);
        } finally {
            Reference.reachabilityFence(pinned);
        }
    }
}
