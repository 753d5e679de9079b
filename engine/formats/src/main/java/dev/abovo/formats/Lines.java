package dev.abovo.formats;

import dev.abovo.memory.Columns;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.nio.ByteBuffer;

/** Lays columns of text side by side. */
public final class Lines {
    // A step of the copying loop: a column, the text that follows each of its cells, and that text's length.
    private static final int STEP = 24;

    private Lines() {}

    /** Each row as {@code before}, and then each of its cells followed by that column's {@code after}. No cell is NULL. */
    public static Chunk join(Scratch scratch, byte[] before, long[] cells, byte[][] after, int rows) {
        long steps = scratch.allocate((long) STEP * cells.length);
        long bytes = 0;
        for (int i = 0; i < cells.length; i++) {
            // The start of a row is written with the end of the one above.
            byte[] suffix = i < cells.length - 1
                    ? after[i]
                    : ByteBuffer.allocate(after[i].length + before.length)
                            .put(after[i])
                            .put(before)
                            .array();
            Mem.putLong(steps + (long) STEP * i, cells[i]);
            Mem.putLong(steps + (long) STEP * i + 8, Text.address(Text.of(scratch, suffix)));
            Mem.putLong(steps + (long) STEP * i + 16, suffix.length);
            bytes += Columns.totalLength(cells[i], rows) + (long) suffix.length * rows;
        }
        if (bytes > Integer.MAX_VALUE)
            throw new JobFailure("one batch of records has grown past 2 GiB; make the transform's strings shorter");
        long start = scratch.allocate(bytes + before.length);
        Mem.write(before, start);
        if (rows > 0) copy(steps, steps + (long) STEP * cells.length, rows, start + before.length);
        return new Chunk(start, (int) bytes, false);
    }

    private static void copy(long steps, long stepsEnd, int rows, long start) {
        long at = start;
        long step = steps;
        for (long row = 0; ; ) {
            long cell = Mem.word(Mem.getLong(step), row);
            int length = Text.length(cell);
            Mem.copyLoosely(Text.address(cell), at, length);
            int suffix = (int) Mem.getLong(step + 16);
            Mem.copyLoosely(Mem.getLong(step + 8), at + length, suffix);
            at += length + suffix;
            step += STEP;
            if (step == stepsEnd) {
                if (++row == rows) return;
                step = steps;
            }
        }
    }
}
