package dev.abovo.formats;

import dev.abovo.memory.Scratch;

/** Where the line ends and one other byte stand in a chunk, as ints in ascending order. */
public record Marks(long offsets, int lines) {
    public static Marks of(Scratch scratch, Chunk chunk, int other) {
        DelimiterIndex index = DelimiterIndex.of(scratch, chunk, other);
        return new Marks(index.offsets(), index.lines());
    }
}
