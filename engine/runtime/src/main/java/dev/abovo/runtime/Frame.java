package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/**
 * A batch as contiguous bytes without pointers: a CRC-32C of all that follows, the version, the sender, the number of
 * rows and the sequence number, and then the packed rows, each after its length.
 */
final class Frame {
    private static final int VERSION = 1;
    private static final int HEADER = 24;

    private Frame() {}

    /** A text in the batch's scratch. */
    static long encode(RowLayout layout, Batch batch, int sender, long sequence) {
        long rows = layout.pack(batch);
        long start = batch.scratch().allocate(HEADER + Rows.room(rows, batch.size()));
        Mem.putInt(start + 4, VERSION);
        Mem.putInt(start + 8, sender);
        Mem.putInt(start + 12, batch.size());
        Mem.putLong(start + 16, sequence);
        long at = Rows.appendAll(start + HEADER, rows, batch.size());
        Mem.putInt(start, Mem.checksum(start + 4, Math.toIntExact(at - start - 4)));
        return Text.of(batch.scratch(), start, at - start);
    }

    /** A batch that points into the frame, which must be whole and the one expected. */
    static Batch decode(RowLayout layout, Scratch scratch, long frame, int sender, long sequence) {
        long start = Text.address(frame);
        if (Mem.getInt(start) != Mem.checksum(start + 4, Text.length(frame) - 4)
                || Mem.getInt(start + 4) != VERSION
                || Mem.getInt(start + 8) != sender
                || Mem.getLong(start + 16) != sequence) {
            throw new JobFailure("a batch was damaged on its way between two components; run the job again");
        }
        int count = Mem.getInt(start + 12);
        long rows = scratch.column(count);
        Rows.split(scratch, start + HEADER, count, rows);
        return layout.unpack(scratch, rows, count, true);
    }
}
