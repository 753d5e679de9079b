package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.function.Consumer;

/**
 * A batch as contiguous bytes without pointers: a CRC-32C of all that follows, the version, the sender, the number of
 * rows and the sequence number, and then the packed rows, each after its length.
 */
public final class Frame {
    private static final int VERSION = 1;
    private static final int HEADER = 24;

    private Frame() {}

    /** A text in the batch's scratch. */
    public static long encode(RowLayout layout, Batch batch, int sender, long sequence) {
        long rows = layout.pack(batch);
        long start = batch.scratch().allocate(HEADER + Rows.room(rows, batch.size()));
        long end = Rows.appendAll(start + HEADER, rows, batch.size());
        seal(start, end, sender, batch.size(), sequence);
        return Text.of(batch.scratch(), start, end - start);
    }

    private static void seal(long start, long end, int sender, int rows, long sequence) {
        Mem.putInt(start + 4, VERSION);
        Mem.putInt(start + 8, sender);
        Mem.putInt(start + 12, rows);
        Mem.putLong(start + 16, sequence);
        Mem.putInt(start, Mem.checksum(start + 4, Math.toIntExact(end - start - 4)));
    }

    /** Gathers one sender's packed rows for one receiver into frames, which it numbers from zero. */
    public static final class Builder {
        private static final int MAX_ROWS = 4096;

        private final int sender;
        private final int bytes;
        private final Consumer<byte[]> frames;
        private Block block;
        private long filled = HEADER;
        private int rows;
        private long sequence;

        public Builder(Grant grant, int bytes, int sender, Consumer<byte[]> frames) {
            this.sender = sender;
            this.bytes = bytes;
            this.frames = frames;
            block = grant.allocate(HEADER + (long) bytes);
        }

        public void add(long row) {
            long room = (long) Rows.HEADER + Text.length(row);
            if (filled + room > bytes || rows == MAX_ROWS) {
                if (rows > 0) send();
                block = block.atLeast(HEADER + room, 0);
            }
            filled = Rows.append(block.address() + filled, row) - block.address();
            rows++;
        }

        /** Sends what is left, and then a frame without rows, by which the receiver knows that it has missed none. */
        public void end() {
            if (rows > 0) send();
            send();
        }

        private void send() {
            seal(block.address(), block.address() + filled, sender, rows, sequence++);
            frames.accept(Mem.read(block.address(), Math.toIntExact(filled)));
            filled = HEADER;
            rows = 0;
        }
    }

    /** A batch that points into the frame, which must be whole and the one expected. */
    public static Batch decode(RowLayout layout, Scratch scratch, long frame, int sender, long sequence) {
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
