package dev.abovo.mfs;

import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.RealDisk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The outputs of a job. None replaces its old file until all are flushed, and a failure leaves no trace of them. */
public final class Publication implements AutoCloseable {
    public static final String STANDARD_OUTPUT = "-";

    private record Entry(Output output, Output.Mode mode) {}

    private final Disk disk;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<Path> targets = new HashSet<>();
    private final ExecutorService writers = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("writer").daemon().factory());
    private boolean abandoned;

    public Publication(Disk disk) {
        this.disk = disk;
    }

    /** Opens an output, whose buffers take about so much of a grant. Pipes and devices are written directly. */
    public Output open(String name, Grant grant, long memory, Output.Mode mode) {
        int bufferBytes = Math.clamp(memory / 2, Disk.SECTOR, Ledger.SLAB) & -Disk.SECTOR;
        try {
            Path path = Path.of(name);
            if (isStream(name, path)) {
                if (!name.equals("/dev/null")) claim(path, name);
                Disk.Handle handle = name.equals(STANDARD_OUTPUT)
                        ? RealDisk.standardOutput()
                        : disk.open(path, StandardOpenOption.WRITE, StandardOpenOption.APPEND);
                return add(new Output(name, disk, handle, null, grant, bufferBytes, writers), mode);
            }
            StagedFile staged = StagedFile.beside(path, disk);
            claim(staged.target(), name);
            // A rename would replace even a file that its owner has protected.
            if (Files.exists(path) && !Files.isWritable(path)) throw new AccessDeniedException(name);
            Disk.Handle handle = disk.open(staged.path(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            Output output =
                    add(new Output(name, disk, handle, staged, grant, bufferBytes, writers), Output.Mode.REPLACE);
            if (!handle.tryLock() || !staged.sweep(disk)) {
                throw new Refusal(name + " is being written by another job; wait for it to end");
            }
            staged.inheritAccess();
            entries.set(entries.size() - 1, new Entry(output, mode));
            return output;
        } catch (IOException e) {
            throw new JobFailure("write " + name, e);
        }
    }

    /** The name of an open descriptor is a stream even if it leads to a file, which others may be appending to. */
    private static boolean isStream(String name, Path path) {
        return name.equals(STANDARD_OUTPUT)
                || name.startsWith("/dev/std")
                || name.startsWith("/dev/fd/")
                || name.startsWith("/proc/")
                || (Files.exists(path) && !Files.isRegularFile(path));
    }

    private void claim(Path target, String name) {
        if (!targets.add(target))
            throw new JobFailure(
                    "two outputs write " + name + "; give each its own path, or list both flows in one output");
    }

    private synchronized Output add(Output output, Output.Mode mode) {
        entries.add(new Entry(output, mode));
        return output;
    }

    /** Publishes every output or, after a failure, only those that survive one. */
    public void publish(boolean succeeded) {
        List<Entry> published = new ArrayList<>();
        for (Entry entry : entries) {
            if (succeeded || entry.mode().survivesFailure()) published.add(entry);
        }
        for (Entry entry : published) {
            try {
                entry.output().flush();
            } catch (IOException e) {
                throw entry.output().failure(e);
            }
        }
        rename(published);
    }

    private synchronized void rename(List<Entry> published) {
        if (abandoned) throw new JobFailure("the job was stopped");
        for (Entry entry : published.reversed()) {
            Output output = entry.output();
            StagedFile staged = output.staged();
            try {
                if (staged != null && entry.mode().appends() && Files.exists(staged.target())) {
                    try (Disk.Handle target = disk.open(staged.target(), StandardOpenOption.WRITE)) {
                        target.copy(staged.path(), Files.size(staged.target()));
                        target.sync();
                    }
                } else if (staged != null) {
                    disk.rename(staged.path(), staged.target());
                    disk.syncFolder(staged.folder());
                }
            } catch (IOException e) {
                throw output.failure(e);
            }
        }
    }

    /** Removes whatever is staged, and prevents its publication. Safe to call while workers are writing. */
    public synchronized void abandon() {
        abandoned = true;
        for (Entry entry : entries) {
            StagedFile staged = entry.output().staged();
            try {
                if (staged != null) disk.delete(staged.path());
            } catch (IOException _) {
                // The next job that writes this output removes it.
            }
        }
    }

    @Override
    public void close() {
        abandon();
        for (Entry entry : entries) {
            try {
                entry.output().close();
            } catch (IOException _) {
                // The output is either flushed and published, or not wanted.
            }
        }
        writers.shutdown();
    }
}
