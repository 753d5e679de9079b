package dev.abovo.icff;

import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import java.lang.ref.Reference;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A file that generations are added to. */
public final class Appender {
    /** Takes the bytes, in order. */
    public interface Sink {
        void append(long address, long length);
    }

    private static final int MAX_CHECKSUMMED = 1 << 30;

    private final Sink sink;
    private long position;
    private @Nullable CRC32C checksum;

    /** For a file that has so many bytes already. */
    public Appender(Sink sink, long length) {
        this.sink = sink;
        position = length;
    }

    long position() {
        return position;
    }

    void append(long address, long length) {
        if (checksum != null) update(checksum, address, length);
        sink.append(address, length);
        position += length;
    }

    void append(byte[] bytes) {
        PinnedText pinned = new PinnedText(bytes);
        try {
            append(pinned.address(), bytes.length);
        } finally {
            Reference.reachabilityFence(pinned);
        }
    }

    /** The checksum of what some code appends. */
    int checksumOf(Runnable appending) {
        CRC32C crc = new CRC32C();
        checksum = crc;
        appending.run();
        checksum = null;
        return (int) crc.getValue();
    }

    static void update(CRC32C crc, long address, long length) {
        for (long done = 0; done < length; done += MAX_CHECKSUMMED)
            crc.update(Mem.segment(address + done, Math.min(MAX_CHECKSUMMED, length - done))
                    .asByteBuffer());
    }
}
