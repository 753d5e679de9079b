package dev.abovo.connectors.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.connectors.Spool;
import dev.abovo.formats.Chunk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One process, with a thread to drain each of its two outputs. Messages leave out its arguments, which may be secret. */
final class Child {
    private static final int TAIL_BYTES = 4096;
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);

    private final Wiring wiring;
    private final String name;
    private final Spool output;
    private final Process process;
    private final Thread outputReader;
    private final Thread errorReader;
    private volatile byte[] errorTail = new byte[0];
    private volatile @Nullable JobFailure lostOutput;
    private boolean listening = true;

    Child(Wiring wiring, List<String> command, int partition) {
        this.wiring = wiring;
        int depth = wiring.node().depth();
        name = command.getFirst() + (depth > 1 ? " in partition " + partition : "");
        output = new Spool(wiring);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("ABOVO_PARTITION", Integer.toString(partition));
        builder.environment().put("ABOVO_PARTITIONS", Integer.toString(depth));
        try {
            process = builder.start();
        } catch (IOException e) {
            throw wiring.failure("cannot start " + name + ": "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                    + "; the first item of 'command' is a program on the PATH, or the path of one");
        }
        outputReader = Thread.ofPlatform().daemon().start(this::readOutput);
        errorReader = Thread.ofPlatform().daemon().start(this::readErrors);
    }

    String name() {
        return name;
    }

    private void readOutput() {
        try (InputStream printed = process.getInputStream()) {
            output.fill(printed);
        } catch (IOException | RuntimeException e) {
            lostOutput = e instanceof JobFailure failure
                    ? failure
                    : wiring.failure("cannot read the output of " + name + ": " + e.getMessage());
            kill();
        }
    }

    private void readErrors() {
        byte[] buffer = new byte[2 * TAIL_BYTES];
        try (InputStream errors = process.getErrorStream()) {
            for (int kept = 0, length; (length = errors.read(buffer, kept, TAIL_BYTES)) >= 0; ) {
                byte[] tail = Arrays.copyOfRange(buffer, Math.max(0, kept + length - TAIL_BYTES), kept + length);
                kept = tail.length;
                System.arraycopy(tail, 0, buffer, 0, kept);
                errorTail = tail;
            }
        } catch (IOException _) {
            // The process was killed, and the tail so far is all that there is.
        }
    }

    /** A program may stop reading, as {@code head} does. Its exit code says whether that was in order. */
    void send(Chunk chunk) {
        if (!listening) return;
        try {
            process.getOutputStream().write(Mem.read(chunk.address(), chunk.length()));
        } catch (IOException closed) {
            listening = false;
            await();
        }
    }

    void endInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException closed) {
            listening = false;
        }
    }

    /** All that it printed, once it has succeeded. */
    Spool await() {
        try {
            int code = process.waitFor();
            if (code == 0) outputReader.join();
            JobFailure lost = lostOutput;
            if (lost != null) throw lost;
            if (code == 0) return output;
            errorReader.join(LAST_WORDS);
            String said = new String(errorTail, UTF_8).strip();
            throw wiring.failure(name + " ended with exit code " + code
                    + (said.isEmpty() ? ", and wrote nothing to standard error" : ":\n" + said));
        } catch (InterruptedException e) {
            throw wiring.failure("the job was interrupted");
        }
    }

    /** Kills before it closes any pipe, so that no process can take part of its input for the whole. */
    void kill() {
        if (!process.isAlive()) return;
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
