package dev.abovo.memory;

import org.jspecify.annotations.Nullable;

/** One text that outlives its batch; NULL at first. Not thread-safe. */
public final class HeldText {
    private final Grant grant;
    private @Nullable Block block;
    private int length = -1;

    public HeldText(Grant grant) {
        this.grant = grant;
    }

    public void set(long text) {
        length = text == Word.NULL ? -1 : Text.length(text);
        if (length < 0) return;
        block = block == null ? grant.allocate(length) : block.atLeast(length, 0);
        Mem.copy(Text.address(text), block.address(), length);
    }

    /** A copy, which stays as it is when the next text is set. */
    public long get(Scratch scratch) {
        return block == null || length < 0 ? Word.NULL : Text.copy(scratch, Text.of(scratch, block.address(), length));
    }
}
