package dev.abovo.runtime.recovery;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.LockFile;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Sealed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's own folder in the work folder: its lock, its journal, its checkpoints, and a list of what it has staged. */
public record JobFolder(Path path) {
    private static final Sealed HOLDER = new Sealed("lock", 1);

    /** The process that holds, or last held, a job's lock. */
    public record Holder(String plan, long pid, long startMillis) {}

    public static List<JobFolder> allIn(Path workFolder) {
        String[] names = workFolder.toFile().list();
        return Stream.of(names == null ? new String[0] : names)
                .filter(name -> name.startsWith(JobName.PREFIX))
                .sorted()
                .map(name -> new JobFolder(workFolder.resolve(name)))
                .toList();
    }

    public String id() {
        return path.getFileName().toString();
    }

    Path journalPath() {
        return path.resolve("journal");
    }

    Path stagedList() {
        return path.resolve("staged");
    }

    private Path lockPath() {
        return path.resolve("lock");
    }

    private Path drainRequest() {
        return path.resolve("drain");
    }

    /** Asks the continuous job that is running to commit what has arrived, and to end. */
    public void askToDrain() {
        try {
            Files.write(drainRequest(), new byte[0]);
        } catch (IOException e) {
            throw new JobFailure("write " + drainRequest(), e);
        }
    }

    public boolean isAskedToDrain() {
        return Files.exists(drainRequest());
    }

    /** Throws {@link Refusal} if the job is running. */
    LockFile lock(Disk disk, String plan) throws IOException {
        LockFile lock = LockFile.take(disk, lockPath());
        if (lock == null)
            throw new Refusal("this job is running already, as " + id() + "; wait for it, or end it with abovo stop");
        try {
            if (isAskedToDrain()) disk.delete(drainRequest());
            lock.handle()
                    .rewrite(HOLDER.encode(List.of(List.of(
                            plan,
                            Long.toString(ProcessHandle.current().pid()),
                            Long.toString(System.currentTimeMillis())))));
        } catch (IOException e) {
            lock.release(disk, false);
            throw e;
        }
        return lock;
    }

    public boolean isRunning() {
        try {
            return LockFile.isHeld(lockPath());
        } catch (IOException e) {
            throw new JobFailure("read " + lockPath(), e);
        }
    }

    /** Null if that is not known, as in the first instant of a run. */
    public @Nullable Holder holder() {
        try {
            List<String> row = HOLDER.read(lockPath()).getFirst();
            return new Holder(row.get(0), Long.parseLong(row.get(1)), Long.parseLong(row.get(2)));
        } catch (IOException e) {
            return null;
        }
    }

    /** Null if there is none. */
    public @Nullable Journal journal() {
        try {
            return Journal.read(journalPath());
        } catch (NoSuchFileException none) {
            return null;
        } catch (IOException e) {
            throw new JobFailure("cannot read " + journalPath() + ": " + JobFailure.reason(e)
                    + "; check the job's outputs by hand, and then remove that folder to start afresh");
        }
    }

    /** Removes all but the lock and the journal. */
    void clear(Disk disk) throws IOException {
        for (String name : Objects.requireNonNullElse(path.toFile().list(), new String[0])) {
            if (!path.resolve(name).equals(lockPath()) && !path.resolve(name).equals(journalPath()))
                disk.delete(path.resolve(name));
        }
    }
}
