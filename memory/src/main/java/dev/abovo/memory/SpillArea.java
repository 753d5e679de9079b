package dev.abovo.memory;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A job's place for spill files or for checkpoints, and the count of what went into them. */
public final class SpillArea {
    /** When to compress: always, never, or once the disk proves slower than the compressor. */
    public enum Compression {
        AUTO,
        ALWAYS,
        NEVER
    }

    private static final long SAMPLE_BYTES = 64 << 20;

    /** Bytes per nanosecond. LZ4 packs record data at about twice this, and halves it. */
    private static final double SLOW_DISK = 0.25;

    private final Disk disk;
    private final Path folder;
    private final Compression compression;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong nanos = new AtomicLong();

    private @Nullable Lz4 lz4;

    private final String contents;
    private final String ifDamaged;

    public SpillArea(Disk disk, Path folder, Compression compression) {
        this(disk, folder, compression, "a spill file", "check that disk, or choose another --work-dir");
    }

    /** The last two are for messages: what the files are, and what to do if one is damaged. */
    public SpillArea(Disk disk, Path folder, Compression compression, String contents, String ifDamaged) {
        this.contents = contents;
        this.ifDamaged = ifDamaged;
        this.disk = disk;
        this.folder = folder;
        this.compression = compression;
    }

    public long spilledBytes() {
        return bytes.get();
    }

    Disk disk() {
        return disk;
    }

    JobFailure damaged() {
        return new JobFailure(contents + " in " + folder + " is damaged; " + ifDamaged);
    }

    JobFailure unreadable(IOException cause) {
        return new JobFailure(
                "cannot use " + contents + " in " + folder + ": " + JobFailure.reason(cause) + "; " + ifDamaged);
    }

    JobFailure unwritable(IOException cause) {
        return new JobFailure("cannot write " + contents + " in " + folder + ": " + JobFailure.reason(cause)
                + "; make room there, or choose another --work-dir");
    }

    synchronized Lz4 lz4() {
        if (lz4 == null) lz4 = new Lz4();
        return lz4;
    }

    Path folder() {
        return folder;
    }

    void wrote(long moreBytes, long moreNanos) {
        bytes.addAndGet(moreBytes);
        nanos.addAndGet(moreNanos);
    }

    boolean shouldCompress() {
        return switch (compression) {
            case ALWAYS -> true;
            case NEVER -> false;
            case AUTO -> bytes.get() > SAMPLE_BYTES && bytes.get() < SLOW_DISK * nanos.get();
        };
    }
}
