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
    static DelimiterIndex of(Scratch scratch, Chunk chunk, int delimiter) {
        // The room is for the worst case, but only what is written is ever touched. A vast chunk is one long record.
        long room = chunk.length() <= 1 << 20 ? chunk.length() : count(chunk, delimiter);
        long offsets = scratch.allocate(4 * room + 8) + 8;
        Mem.putInt(offsets - 4, -1);

        long found = DelimiterScanner.best().scan(chunk.address(), chunk.length(), delimiter, offsets);
        scratch.giveBack(offsets + 4 * room, offsets + 4L * (int) found);
        return new DelimiterIndex(offsets, (int) found, (int) (found >>> 32));
    }

    private static long count(Chunk chunk, int delimiter) {
        long count = 0;
        for (long at = chunk.address(); at < chunk.end(); at++) {
            if (Mem.getUnsignedByte(at) == delimiter || Mem.getByte(at) == '\n') count++;
        }
        return count;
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
        long before = offsets + 4L * first - 4;
        long toEnd = 4L * (last - first + 1);
        if (!shortSpans(texts, chunk.address() + 1, before, toEnd, 4L * fields)) {
            for (int line = 0; line < lines; line++, before += 4L * fields) {
                int start = Mem.getInt(before) + 1;
                Mem.setWord(texts, line, Text.of(scratch, chunk.address() + start, Mem.getInt(before + toEnd) - start));
            }
        }
        return texts;
    }

    /** As {@link #spans} for one field of some lines; zero if a line is absent or a field is long. */
    long selectedSpans(Scratch scratch, Chunk chunk, int fields, int field, long rows, int count) {
        long texts = scratch.column(count);
        long bias = chunk.address() + 1 - Text.ofShort(0, 1);
        long first = offsets + 4L * field - 4;
        long stride = 4L * fields;
        long all = 0;
        for (int i = 0; i < count; i++) {
            long line = Mem.word(rows, i);
            if (line < 0) return 0;
            long start = Mem.getInt(first + line * stride);
            long distance = Mem.getInt(first + line * stride + 4) - start;
            all |= distance;
            Mem.setWord(texts, i, (distance << 48) + start + bias);
        }
        return all < Text.LONG ? texts : 0;
    }

    /** Returns false if some span may be too long for this. */
    private boolean shortSpans(long texts, long base, long first, long toEnd, long stride) {
        long bias = base - Text.ofShort(0, 1);
        long before = first;
        long all = 0;
        for (int line = 0; line < lines; line++, before += stride) {
            long start = Mem.getInt(before);
            long distance = Mem.getInt(before + toEnd) - start;
            all |= distance;
            Mem.setWord(texts, line, (distance << 48) + start + bias);
        }
        return all < Text.LONG;
    }
}
