package dev.abovo.mfs;

import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a file through two buffers, so that workers go on while the disk writes. Not thread-safe: callers take
 * turns.
 */
final class WriteBehind {
    /** Takes whole buffers in order, and a shorter one last. */
    interface Target {
        void write(long address, int length, long position, boolean whole) throws IOException;
    }

    private final Target target;
    private final Grant grant;
    private final int capacity;
    private final ExecutorService writers;
    private @Nullable Block filling;
    private @Nullable Block draining;
    private @Nullable Future<?> drained;
    private int filled;
    private long position;

    WriteBehind(Target target, Grant grant, int bufferBytes, ExecutorService writers) {
        this.target = target;
        this.grant = grant;
        this.writers = writers;
        capacity = bufferBytes;
    }

    void append(long address, long length) throws IOException {
        for (long done = 0; done < length; ) {
            if (filling == null) filling = grant.allocate(capacity);
            int part = (int) Math.min(length - done, capacity - filled);
            Mem.copy(address + done, filling.address() + filled, part);
            filled += part;
            done += part;
            if (filled == capacity) drain(filling);
        }
    }

    private void drain(Block full) throws IOException {
        await();
        long at = position;
        drained = writers.submit(() -> {
            target.write(full.address(), capacity, at, true);
            return full;
        });
        filling = draining;
        draining = full;
        position += capacity;
        filled = 0;
    }

    /** Writes what is left. Nothing may be appended afterwards. */
    void finish() throws IOException {
        await();
        if (filling != null && filled > 0) target.write(filling.address(), filled, position, false);
        position += filled;
        filled = 0;
        if (filling != null) filling.close();
        if (draining != null) draining.close();
    }

    /** Waits for the write under way. Its failure is thrown from then on. */
    void await() throws IOException {
        try {
            if (drained != null) drained.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }
}
