package dev.abovo.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Constant bytes off the heap, for literals and delimiters. They live as long as this object, outside the ledger. */
public final class PinnedText {
    private static final int DESCRIPTOR = 16;

    private final MemorySegment memory;
    private final long text;

    public PinnedText(byte[] bytes) {
        memory = Arena.ofAuto().allocate(DESCRIPTOR + (long) bytes.length + Mem.SLACK, 8);
        long start = memory.address();
        Mem.opened(start, memory.byteSize());
        Mem.write(bytes, start + DESCRIPTOR);
        text = Text.describe(start, start + DESCRIPTOR, bytes.length);
    }

    public long text() {
        return text;
    }

    public long address() {
        return memory.address() + DESCRIPTOR;
    }
}
