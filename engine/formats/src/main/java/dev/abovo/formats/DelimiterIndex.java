package dev.abovo.formats;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/**
 * The offsets of all line ends and delimiters in a chunk, as ints. The int before the first is -1.
 *
 * @param count the number of offsets, line ends included
 */
record DelimiterIndex(long offsets, int count, int lines) {
    private static final ByteMasks MASKS = new ByteMasks.Portable();

    static DelimiterIndex of(Scratch scratch, Chunk chunk, int delimiter) {
        int whole = chunk.length() >> 6;
        long masks = scratch.column(whole + 1);
        long tail = scratch.allocate(64);
        Mem.fill(tail, 64, delimiter == ' ' ? '_' : ' ');
        Mem.copy(chunk.address() + 64L * whole, tail, chunk.length() & 63);
        int lines = MASKS.mark(chunk.address(), whole, delimiter, masks)
                + MASKS.mark(tail, 1, delimiter, masks + 8L * whole);
        int count = 0;
        for (int block = 0; block <= whole; block++) count += Long.bitCount(Mem.word(masks, block));
        long offsets = scratch.allocate(4L * count + 8) + 8;
        Mem.putInt(offsets - 4, -1);
        flatten(masks, whole + 1, offsets);
        return new DelimiterIndex(offsets, count, lines);
    }

    /** Writes twelve offsets per block whether or not it has that many, since that is cheaper than a wrong guess. */
    private static void flatten(long masks, int blocks, long offsets) {
        long next = offsets;
        for (int block = 0; block < blocks; block++) {
            long mask = Mem.word(masks, block);
            long at = next;
            next += 4L * Long.bitCount(mask);
            mask = four(four(four(mask, block << 6, at), block << 6, at + 16), block << 6, at + 32);
            for (at += 48; mask != 0; at += 16) mask = four(mask, block << 6, at);
        }
    }

    private static long four(long mask, int base, long at) {
        return two(two(mask, base, at), base, at + 8);
    }

    private static long two(long mask, int base, long at) {
        long rest = mask & (mask - 1);
        Mem.putInt(at, base + Long.numberOfTrailingZeros(mask));
        Mem.putInt(at + 4, base + Long.numberOfTrailingZeros(rest));
        return rest & (rest - 1);
    }

    /** Whether every line has exactly this many fields. */
    boolean isRegular(Chunk chunk, int fields) {
        if (count != (long) lines * fields) return false;
        int others = 0;
        for (int line = 1; line <= lines; line++) {
            others |= Mem.getByte(chunk.address() + Mem.getInt(offsets + 4L * fields * line - 4)) ^ '\n';
        }
        return others == 0;
    }

    /** For each regular line, the text from the start of field {@code first} to the end of field {@code last}. */
    long spans(Scratch scratch, Chunk chunk, int fields, int first, int last) {
        long texts = scratch.column(lines);
        long base = chunk.address() + 1;
        long before = offsets + 4L * first - 4;
        long toEnd = 4L * (last - first + 1);
        for (int line = 0; line < lines; line++, before += 4L * fields) {
            int start = Mem.getInt(before);
            Mem.setWord(texts, line, Text.of(scratch, base + start, Mem.getInt(before + toEnd) - start - 1));
        }
        return texts;
    }
}
