package dev.abovo.components.continuous;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file of a queue or of a scan's state, mapped for reading. After a magic line come parts: a description, any number
 * with {@link Rows}, and a footer with their count and the end marker. A part starts with four little-endian integers:
 * its rows, the length and the CRC-32C of its body, and the CRC-32C of those three.
 */
final class SegmentFile implements AutoCloseable {
    private static final String KIND = "abovo segment ";
    static final byte[] MAGIC = (KIND + "1\n").getBytes(UTF_8);
    static final int HEADER = 16;

    /** Kernels may read this far past the last row. */
    static final int FOOTER_BODY = Mem.SLACK;

    /** @param firstRow the number of the rows before it */
    record Extent(long offset, long firstRow, int rows, int length) {
        long end() {
            return offset + HEADER + length;
        }
    }

    /** @param marked whether an end marker follows its rows */
    record Contents(String description, long rows, boolean marked) {}

    private final Path path;
    private final MappedFile file;
    private final long footer;
    private final Extent head;
    private final Contents contents;

    SegmentFile(Path path) {
        this.path = path;
        try {
            file = new MappedFile(path);
        } catch (IOException e) {
            throw new JobFailure("read " + path, e);
        }
        footer = file.size() - HEADER - FOOTER_BODY;
        try {
            if (footer < MAGIC.length) throw damaged();
            byte[] magic = Mem.read(file.address(), MAGIC.length);
            if (!Arrays.equals(magic, MAGIC))
                throw new String(magic, UTF_8).startsWith(KIND)
                        ? new JobFailure("a later version of Abovo wrote " + path + "; upgrade this one")
                        : damaged();
            head = extentAt(MAGIC.length, 0);
            long totals = verifiedBody(extentAt(footer, 0));
            contents = new Contents(
                    new String(Mem.read(verifiedBody(head), head.length()), UTF_8),
                    Mem.getLong(totals),
                    Mem.getLong(totals + 8) != 0);
        } catch (JobFailure failure) {
            file.close();
            throw failure;
        }
    }

    Contents contents() {
        return contents;
    }

    long size() {
        return file.size();
    }

    /** The first part with rows, or null. */
    @Nullable
    Extent first() {
        return after(head);
    }

    @Nullable
    Extent after(Extent part) {
        long rows = part.firstRow() + part.rows();
        if (part.end() < footer) return extentAt(part.end(), rows);
        if (part.end() > footer || rows != contents.rows()) throw damaged();
        return null;
    }

    private Extent extentAt(long offset, long firstRow) {
        long at = file.address() + offset;
        if (Mem.getInt(at + 12) != Mem.checksum(at, 12)) throw damaged();
        Extent part = new Extent(offset, firstRow, Mem.getInt(at), Mem.getInt(at + 4));
        if (part.length() < 0 || part.end() > file.size()) throw damaged();
        return part;
    }

    /** The address of a part's body. */
    long verifiedBody(Extent part) {
        long body = file.address() + part.offset() + HEADER;
        if (Mem.getInt(body - 8) != Mem.checksum(body, part.length())) throw damaged();
        return body;
    }

    private JobFailure damaged() {
        return new JobFailure(path + " is damaged; check that disk, and restore the file");
    }

    @Override
    public void close() {
        file.close();
    }
}
