package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/** A text that grows in a scratch. One builder makes any number of texts, one after another. */
final class TextBuilder {
    private long address;
    private long length;
    private long room;

    TextBuilder start(Scratch scratch, int expected) {
        length = 0;
        room = expected + 16L;
        address = scratch.allocate(room);
        return this;
    }

    void append(Scratch scratch, long from, int count) {
        if (length + count > room) {
            room = Math.max(length + count, Math.min(2 * room, Text.MAX_LENGTH));
            long moved = StringFunctions.allocate(scratch, room);
            Mem.copy(address, moved, length);
            address = moved;
        }
        Mem.copyLoosely(from, address + length, count);
        length += count;
    }

    long finish(Scratch scratch) {
        return Text.of(scratch, address, length);
    }
}
