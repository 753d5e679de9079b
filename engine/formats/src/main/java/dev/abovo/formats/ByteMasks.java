package dev.abovo.formats;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;

/** Finds delimiters 64 bytes at a time, as one bit per byte. */
public interface ByteMasks {
    /**
     * Writes a word for each block of 64 bytes, with a bit set for every line end and every {@code delimiter}. Returns
     * the number of line ends.
     */
    int mark(long address, int blocks, int delimiter, long masks);

    /** Eight bytes at a time, in plain arithmetic. */
    final class Portable implements ByteMasks {
        /** Multiplying by this gathers the high bit of each byte in the top byte. */
        private static final long GATHER = 0x0002040810204081L;

        @Override
        public int mark(long address, int blocks, int delimiter, long masks) {
            long pattern = (delimiter & 0xFF) * Text.ONES;
            int lineEnds = 0;
            for (int i = 0; i < 8 * blocks; i++) {
                long word = Mem.word(address, i);
                long ends = Text.matches(word, '\n' * Text.ONES);
                lineEnds += Long.bitCount(ends);
                Mem.putByte(masks + i, (int) ((ends | Text.matches(word, pattern)) * GATHER >>> 56));
            }
            return lineEnds;
        }
    }
}
