package dev.abovo.runner;

import dev.abovo.runtime.Job;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A line on the terminal that shows how far a job has read. Under a scheduler, which has no terminal, it is silent. */
final class Progress implements AutoCloseable {
    private static final long INTERVAL_NANOS = 500_000_000;
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintStream terminal;
    private boolean closed;
    private boolean shown;

    Progress(Job job, PrintStream terminal) {
        this.terminal = terminal;
        if (!isTerminal()) return;
        long start = System.nanoTime();
        Thread.ofPlatform().name("progress").daemon().start(() -> {
            do {
                LockSupport.parkNanos(INTERVAL_NANOS);
            } while (show(line(job.bytesRead().sum(), job.inputBytes().sum(), (System.nanoTime() - start) / 1e9)));
        });
    }

    /** {@link System#console} looks at standard input and output, which a job may well have redirected. */
    private static boolean isTerminal() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }

    static String line(long read, long total, double seconds) {
        String line =
                Summary.grouped(read >> 20) + " MiB read, " + Summary.grouped((long) (read / seconds) >> 20) + " MiB/s";
        if (read == 0 || read > total) return line;
        if (total - read < 1 << 20)
            return Summary.grouped(read >> 20) + " MiB read, finishing (" + (long) seconds + " s so far)";
        return 100 * read / total + "%: " + line + ", " + (long) Math.ceil(seconds * (total - read) / read) + " s left";
    }

    private synchronized boolean show(String line) {
        if (!closed) terminal.print(CLEAR_LINE + line);
        shown = true;
        return !closed;
    }

    @Override
    public synchronized void close() {
        if (shown) terminal.print(CLEAR_LINE);
        closed = true;
    }
}
