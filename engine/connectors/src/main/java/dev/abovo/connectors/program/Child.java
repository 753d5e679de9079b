package dev.abovo.connectors.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.connectors.Spool;
import dev.abovo.formats.Chunk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Wiring;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process, with a thread to drain its output. Messages leave out its arguments, which may be secret. */
final class Child {
    private static final int TAIL_BYTES = 4096;

    private final Wiring wiring;
    private final String name;
    private final Spool output;
    private final Guard guard;
    private final FileChannel input;
    private final Process process;
    /** The JDK closes a process's pipes when it exits, though its children may still write. This one lasts to the end. */
    private final Process relay;

    private final Thread outputReader;
    private final RandomAccessFile errors;
    private volatile @Nullable JobFailure lostOutput;
    private boolean listening = true;

    Child(Wiring wiring, List<String> command, int partition) {
        this.wiring = wiring;
        int depth = wiring.node().depth();
        name = command.getFirst() + (depth > 1 ? " in partition " + partition : "");
        output = new Spool(wiring);
        if (!isProgram(command.getFirst()))
            throw wiring.failure(
                    "cannot start " + name
                            + ": there is no such executable file; the first item of 'command' is a program on the PATH, or the path of one");
        ProcessBuilder builder = Guard.inOwnSession(command);
        builder.environment().put("ABOVO_PARTITION", Integer.toString(partition));
        builder.environment().put("ABOVO_PARTITIONS", Integer.toString(depth));
        try {
            File file = Files.createTempFile(wiring.job().options().workFolder(), "errors-", "")
                    .toFile();
            try {
                errors = new RandomAccessFile(file, "r");
                wiring.whenFinished(this::closeErrors);
                List<Process> pipeline = ProcessBuilder.startPipeline(List.of(
                        Guard.builder(),
                        builder.redirectError(ProcessBuilder.Redirect.appendTo(file)),
                        new ProcessBuilder("/bin/cat")));
                process = pipeline.get(1);
                relay = pipeline.getLast();
                guard = new Guard(pipeline.getFirst(), process);
                wiring.whenFinished(this::kill);
                input = guard.openInput();
            } finally {
                Files.delete(file.toPath());
            }
        } catch (IOException e) {
            throw wiring.failure("cannot start " + name + ": " + e.getMessage()
                    + "; run-program needs setsid from util-linux, and /proc");
        }
        // A child that has inherited the input, and does not read it, must not hold up the job.
        var _ = process.onExit().thenAccept(ended -> {
            if (ended.exitValue() != 0) guard.trigger();
            endInput();
        });
        outputReader = Thread.ofPlatform().daemon().start(this::readOutput);
    }

    private static boolean isProgram(String name) {
        String folders = System.getenv().getOrDefault("PATH", "/bin:/usr/bin");
        return (name.contains("/")
                        ? Stream.of(new File(name))
                        : Stream.of(folders.split(":", -1))
                                .map(folder -> new File(folder.isEmpty() ? "." : folder, name)))
                .anyMatch(file -> file.isFile() && file.canExecute());
    }

    String name() {
        return name;
    }

    private void readOutput() {
        try (InputStream printed = relay.getInputStream()) {
            output.fill(printed);
            if (process.onExit().join().exitValue() == 0
                    && relay.onExit().join().exitValue() == 0) guard.dismiss();
        } catch (IOException | RuntimeException e) {
            lostOutput = e instanceof JobFailure failure
                    ? failure
                    : wiring.failure("cannot read the output of " + name + ": " + e.getMessage());
            kill();
        }
    }

    private String lastErrors() {
        try {
            byte[] tail = new byte[TAIL_BYTES];
            errors.seek(Math.max(0, errors.length() - TAIL_BYTES));
            return new String(tail, 0, Math.max(0, errors.read(tail)), UTF_8).strip();
        } catch (IOException e) {
            return "cannot read its standard error: " + JobFailure.reason(e);
        }
    }

    private void closeErrors() {
        try {
            errors.close();
        } catch (IOException _) {
            // It was only read.
        }
    }

    /** A program may stop reading, as {@code head} does. Its exit code says whether that was in order. */
    void send(Chunk chunk) {
        if (!listening) return;
        try {
            ByteBuffer bytes = Mem.segment(chunk.address(), chunk.length()).asByteBuffer();
            while (bytes.hasRemaining()) input.write(bytes);
        } catch (IOException closed) {
            listening = false;
            await();
        }
    }

    synchronized void endInput() {
        if (!input.isOpen()) return;
        guard.endInput();
        try {
            input.close();
        } catch (IOException _) {
            // A pipe has nothing to flush.
        }
    }

    /** All that it printed, once it has succeeded. */
    Spool await() {
        try {
            int code = process.waitFor();
            if (code == 0) outputReader.join();
            JobFailure lost = lostOutput;
            if (lost != null) throw lost;
            if (code == 0 && relay.waitFor() != 0) throw wiring.failure("the output of " + name + " was cut short");
            if (code == 0) return output;
            String said = lastErrors();
            throw wiring.failure(name + " ended with exit code " + code
                    + (said.isEmpty() ? ", and wrote nothing to standard error" : ":\n" + said));
        } catch (InterruptedException e) {
            throw wiring.failure("the job was interrupted");
        }
    }

    /** The guard kills its session. Descendants that have left that are found here, while their parents live. */
    void kill() {
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        guard.strike();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        relay.toHandle().destroyForcibly();
    }
}
