package dev.abovo.memory;

import java.util.Arrays;

/**
 * Keeps words beyond the life of a batch, as in a group's state. A word that points at bytes gets its own copy of them,
 * which is recycled when the word is overwritten. Not thread-safe.
 */
public final class Cells implements AutoCloseable {
    private static final int DESCRIPTOR = 16;

    private final Scratch memory;
    private final long[] freeLists = new long[32];

    public Cells(Grant grant) {
        memory = Scratch.growing(grant);
    }

    /** Replaces the text at {@code slot}, which is zero if it never held any. The new text may not point into a cell. */
    public void setText(long slot, long text) {
        long old = Mem.getLong(slot);
        if (old != 0 && old != Word.NULL) {
            int length = Text.length(old);
            free(Text.address(old) - header(length), header(length) + length);
        }
        if (text == Word.NULL) {
            Mem.putLong(slot, text);
            return;
        }
        int length = Text.length(text);
        long cell = allocate(header(length) + length);
        long from = Text.address(text);
        long to = cell + header(length);
        if (length <= 32) {
            for (int at = 0; at < length; at += 8) Mem.putLong(to + at, Mem.getLong(from + at));
        } else {
            Mem.copy(from, to, length);
        }
        Mem.putLong(slot, Text.describe(cell, to, length));
    }

    /** Adds to the text at {@code slot}, in place while its cell has room, so that growing it takes linear time. */
    public void appendText(long slot, long more) {
        long old = Mem.getLong(slot);
        if (old == Word.NULL) {
            setText(slot, more);
            return;
        }
        int length = Text.length(old);
        int total = length + Text.length(more);
        if (total > Text.MAX_LENGTH) throw new JobFailure("a concatenation has passed the limit of 256 MiB");
        long start = Text.address(old);
        if (header(total) != header(length) || sizeClass(header(total) + total) != sizeClass(header(length) + length)) {
            long moved = allocate(header(total) + total) + header(total);
            Mem.copy(start, moved, length);
            free(start - header(length), header(length) + length);
            start = moved;
        }
        Mem.copy(Text.address(more), start + length, Text.length(more));
        Mem.putLong(slot, Text.describe(start - header(total), start, total));
    }

    public void setNumber(long slot, long number) {
        long old = Mem.getLong(slot);
        Mem.putLong(slot, Word.isWide(old) || Word.isWide(number) ? replaceWide(old, number) : number);
    }

    public void set(Word word, long slot, long value) {
        switch (word) {
            case TEXT -> setText(slot, value);
            case NUMBER -> setNumber(slot, value);
            case PLAIN -> Mem.putLong(slot, value);
        }
    }

    private long replaceWide(long old, long number) {
        long cell = Word.isWide(old) ? Word.wideAddress(old) : allocate(Word.WIDE_BYTES);
        if (!Word.isWide(number)) {
            free(cell, Word.WIDE_BYTES);
            return number;
        }
        Mem.copy(Word.wideAddress(number), cell, Word.WIDE_BYTES);
        return Word.wide(cell);
    }

    private static int header(int length) {
        return length < Text.LONG ? 0 : DESCRIPTOR;
    }

    private static int sizeClass(int bytes) {
        return 32 - Integer.numberOfLeadingZeros(Math.max(bytes, 8) - 1);
    }

    private long allocate(int bytes) {
        int sizeClass = sizeClass(bytes);
        long cell = freeLists[sizeClass];
        if (cell == 0) return memory.allocate(1L << sizeClass);
        freeLists[sizeClass] = Mem.getLong(cell);
        return cell;
    }

    private void free(long cell, int bytes) {
        int sizeClass = sizeClass(bytes);
        Mem.putLong(cell, freeLists[sizeClass]);
        freeLists[sizeClass] = cell;
    }

    public long used() {
        return memory.used();
    }

    public void reset() {
        memory.reset();
        Arrays.fill(freeLists, 0);
    }

    @Override
    public void close() {
        reset();
        memory.close();
    }
}
