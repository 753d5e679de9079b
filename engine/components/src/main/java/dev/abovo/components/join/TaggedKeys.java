package dev.abovo.components.join;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/** Keys with the number of their input after them, so that one sort brings the inputs' records together in turn. */
final class TaggedKeys {
    static final int MAX_INPUTS = 100;

    private TaggedKeys() {}

    static long of(Scratch scratch, long keys, int rows, int input) {
        long tagged = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long key = Mem.word(keys, row);
            int length = Text.length(key);
            long copy = scratch.allocate(length + 1L);
            Mem.copyLoosely(Text.address(key), copy, length);
            Mem.putByte(copy + length, input);
            Mem.setWord(tagged, row, Text.of(scratch, copy, length + 1L));
        }
        return tagged;
    }

    static int input(long tagged) {
        return Mem.getByte(Text.address(tagged) + Text.length(tagged) - 1);
    }

    static boolean sameKey(long tagged, long other) {
        int length = Text.length(tagged);
        return length == Text.length(other) && Text.equal(Text.address(tagged), Text.address(other), length - 1);
    }
}
