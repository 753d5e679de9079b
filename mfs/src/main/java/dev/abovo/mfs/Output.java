package dev.abovo.mfs;

import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** A file that a job is writing. Callers take turns to append; its {@link Publication} does the rest. */
public final class Output {
    /** Buffers this large are page-aligned, and worth writing past the page cache. */
    private static final int DIRECT_BYTES = 256 << 10;

    private final String name;
    private final Disk disk;
    private final Disk.Handle handle;
    private final @Nullable StagedFile staged;
    private final WriteBehind buffers;
    private Disk.@Nullable Handle direct;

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

    public void append(long address, long length) {
        try {
            buffers.append(address, length);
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

    void flush() throws IOException {
        buffers.finish();
        if (staged != null) handle.sync();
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
