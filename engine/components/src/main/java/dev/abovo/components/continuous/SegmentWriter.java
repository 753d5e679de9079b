package dev.abovo.components.continuous;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.formats.Chunk;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.mfs.Output;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes a {@link SegmentFile}. Callers take turns to append. */
final class SegmentWriter {
    private final Output output;
    private long rows;

    SegmentWriter(Output output, String description) {
        this.output = output;
        output.append(SegmentFile.MAGIC);
        append(description.getBytes(UTF_8));
    }

    /** Makes a part from a column of texts, on any thread. */
    static Chunk part(Scratch scratch, long texts, int count) {
        long start = scratch.allocate(SegmentFile.HEADER + Rows.room(texts, count));
        return sealed(start, Rows.appendAll(start + SegmentFile.HEADER, texts, count), count);
    }

    /** Fills in the header for which the bytes from {@code start} leave room. */
    static Chunk sealed(long start, long end, int count) {
        int length = Math.toIntExact(end - start - SegmentFile.HEADER);
        Mem.putInt(start, count);
        Mem.putInt(start + 4, length);
        Mem.putInt(start + 8, Mem.checksum(start + SegmentFile.HEADER, length));
        Mem.putInt(start + 12, Mem.checksum(start, 12));
        return new Chunk(start, SegmentFile.HEADER + length, false);
    }

    void append(Chunk part) {
        output.append(part.address(), part.length());
        rows += Mem.getInt(part.address());
    }

    private void append(byte[] body) {
        PinnedText part = new PinnedText(new byte[SegmentFile.HEADER + body.length]);
        try {
            Mem.write(body, part.address() + SegmentFile.HEADER);
            append(sealed(part.address(), part.address() + Text.length(part.text()), 0));
        } finally {
            Reference.reachabilityFence(part);
        }
    }

    void end(boolean marker) {
        append(ByteBuffer.allocate(SegmentFile.FOOTER_BODY)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(rows)
                .putLong(marker ? 1 : 0)
                .array());
    }
}
