package dev.abovo.mfs;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.PinnedText;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file that a job is writing. Callers take turns to append; its {@link Publication} does the rest. */
public final class Output {
    /** How an output is published. One that survives a failure, as rejects do, is published whatever the outcome. */
    public record Mode(boolean appends, boolean survivesFailure) {
        public static final Mode REPLACE = new Mode(false, false);
    }

    /** Buffers this large are page-aligned, and worth writing past the page cache. */
    private static final int DIRECT_BYTES = 256 << 10;

    private final String name;
    private final Disk disk;
    private final Disk.Handle handle;
    private final @Nullable StagedFile staged;
    private final WriteBehind buffers;
    private Disk.@Nullable Handle direct;
    private @Nullable Supplier<byte[]> ending;
    private long length;
    private boolean isLog;
    private boolean flushing;
    private boolean flushed;

    Output(
            String name,
            Disk disk,
            Disk.Handle handle,
            @Nullable StagedFile staged,
            Grant grant,
            int bufferBytes,
            ExecutorService writers) {
        this.name = name;
        this.disk = disk;
        this.handle = handle;
        this.staged = staged;
        buffers = new WriteBehind(this::write, grant, bufferBytes, writers);
    }

    public void append(long address, long bytes) {
        try {
            buffers.append(address, bytes);
            length += bytes;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void append(byte[] bytes) {
        PinnedText pinned = new PinnedText(bytes);
        try {
            append(pinned.address(), bytes.length);
        } finally {
            Reference.reachabilityFence(pinned);
        }
    }

    /** Has it keep what failed runs appended, which a rerun otherwise takes back. */
    public Output asLog() {
        isLog = true;
        return this;
    }

    boolean isLog() {
        return isLog;
    }

    /** The bytes appended so far. */
    public long length() {
        return length;
    }

    /** Has these bytes made and appended just before the output is published. */
    public void endWith(Supplier<byte[]> bytes) {
        ending = bytes;
    }

    /** Fills a new output with another file: by a second name if {@code mayShare}, and the disk allows. */
    void takeFrom(Path source, boolean mayShare) {
        try {
            length = Files.size(source);
            Path path = requireNonNull(staged).path();
            Path shared = staged.backup();
            if (mayShare && disk.link(source, shared)) {
                disk.rename(shared, path);
            } else {
                handle.copy(source, 0);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void write(long address, int length, long position, boolean whole) throws IOException {
        if (staged == null) {
            handle.write(address, length, Disk.Handle.STREAM);
            return;
        }
        if (whole && position == 0 && length >= DIRECT_BYTES) direct = disk.openDirect(staged.path());
        (whole && direct != null ? direct : handle).write(address, length, position);
    }

    @Nullable
    StagedFile staged() {
        return staged;
    }

    /** Flushes and closes it now, for a job that writes many. Nothing may be appended afterwards. */
    public void end() {
        try {
            flush();
            close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A flush that has failed is never tried again, since a second try can falsely succeed. */
    void flush() throws IOException {
        if (flushed) return;
        if (flushing) throw new IOException("an earlier write of it failed");
        flushing = true;
        if (ending != null) append(ending.get());
        buffers.finish();
        if (staged != null) handle.sync();
        flushed = true;
    }

    void close() throws IOException {
        try (handle;
                Disk.Handle _ = direct) {
            buffers.await();
        }
    }

    JobFailure failure(IOException cause) {
        return new JobFailure("write " + name, cause);
    }
}
