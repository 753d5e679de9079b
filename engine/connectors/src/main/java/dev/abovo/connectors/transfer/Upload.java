package dev.abovo.connectors.transfer;

import dev.abovo.memory.JobFailure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Gives an upload a time-out. A socket has none for writing, but interrupting a virtual thread closes it. */
final class Upload extends FilterInputStream {
    private volatile boolean moved;

    private Upload(InputStream bytes) {
        super(bytes);
    }

    static void send(InputStream bytes, Remote remote, String path, Duration timeout) throws IOException {
        Upload watched = new Upload(bytes);
        FutureTask<Boolean> sending = new FutureTask<>(() -> {
            remote.upload(watched, path);
            return true;
        });
        Thread sender = Thread.startVirtualThread(sending);
        try {
            while (!sender.join(timeout)) {
                if (!watched.moved) {
                    sender.interrupt();
                    sender.join();
                    throw new IOException("the upload timed out");
                }
                watched.moved = false;
            }
            sending.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            sender.interrupt();
            throw new JobFailure("the job was interrupted");
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        moved = true;
        return super.read(into, offset, length);
    }
}
