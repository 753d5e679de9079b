package dev.abovo.memory;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Threads that wait for the disk, so that workers need not. Closing waits for all that was started. */
public final class Background implements AutoCloseable {
    private @Nullable ExecutorService threads;

    public synchronized <T> Future<T> start(Callable<T> task) {
        if (threads == null)
            threads = Executors.newFixedThreadPool(
                    2 * Runtime.getRuntime().availableProcessors(),
                    Thread.ofPlatform().name("disk").daemon().factory());
        return threads.submit(task);
    }

    /** The task's result, or what it threw. An interrupt must not end the wait, since the task still uses its memory. */
    public static <T> T await(Future<T> task) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) throw error;
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        if (threads != null) threads.close();
        threads = null;
    }
}
