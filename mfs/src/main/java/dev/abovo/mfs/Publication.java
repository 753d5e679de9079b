package dev.abovo.mfs;

import static java.util.Objects.requireNonNull;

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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of one phase. They are staged beside their targets, and none changes until all are flushed. A job then
 * records the {@link Change}s and makes them; a command that keeps no journal just calls {@link #publish}.
 */
public final class Publication implements AutoCloseable {
    public static final String STANDARD_OUTPUT = "-";

    /** Hears of each file before it is staged, with the output whose claim covers it. */
    public interface Listener {
        void staging(Path target, Path claimed) throws IOException;
    }

    private record Entry(Output output, Output.Mode mode, Path claimed, Change.Fate fate) {}

    private final Disk disk;
    private final Claims claims;
    private final @Nullable Listener listener;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<Path> targets = new HashSet<>();
    /** What {@link #abandon} removes. */
    private final Set<Path> disposable = new LinkedHashSet<>();

    private final ExecutorService writers = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("writer").daemon().factory());
    private boolean abandoned;

    public Publication(Disk disk) {
        this(disk, new Claims(disk, null, ""), null);
    }

    /** For a job, which has a listener, and releases the claims itself. */
    public Publication(Disk disk, Claims claims, @Nullable Listener listener) {
        this.disk = disk;
        this.claims = claims;
        this.listener = listener;
    }

    /** Opens an output, whose buffers take about so much of a grant. Pipes and devices are written directly. */
    public Output open(String name, Grant grant, long memory, Output.Mode mode) {
        return open(name, null, grant, memory, mode);
    }

    /** As above, for a part of another output, if there is one, whose claim then covers it. */
    public Output open(String name, @Nullable Output whole, Grant grant, long memory, Output.Mode mode) {
        int bufferBytes = bufferBytes(memory);
        Change.Fate fate = mode.survivesFailure() ? Change.Fate.LASTING : Change.Fate.UNDOABLE;
        Path claimed = whole == null ? null : requireNonNull(whole.staged()).target();
        try {
            Path path = Path.of(name);
            if (!isStream(name, path)) return stage(name, claimed, grant, bufferBytes, mode, fate);
            Disk.Handle handle = name.equals(STANDARD_OUTPUT)
                    ? RealDisk.standardOutput()
                    : disk.open(path, StandardOpenOption.WRITE, StandardOpenOption.APPEND);
            synchronized (this) {
                entries.add(
                        new Entry(new Output(name, disk, handle, null, grant, bufferBytes, writers), mode, path, fate));
                if (!name.equals("/dev/null")) requireSingleWriter(path, name);
                return entries.getLast().output();
            }
        } catch (IOException e) {
            throw new JobFailure("write " + name, e);
        }
    }

    /** Opens one more file of something that the job has claimed as a whole, such as a queue. */
    public Output add(Path file, Path claimed, Grant grant, long memory, Change.Fate fate) {
        try {
            return stage(file.toString(), claimed, grant, bufferBytes(memory), Output.Mode.REPLACE, fate);
        } catch (IOException e) {
            throw new JobFailure("write " + file, e);
        }
    }

    private static int bufferBytes(long memory) {
        return Math.clamp(memory / 2, Disk.SECTOR, Ledger.SLAB) & -Disk.SECTOR;
    }

    private synchronized Output stage(
            String name, @Nullable Path whole, Grant grant, int bufferBytes, Output.Mode mode, Change.Fate fate)
            throws IOException {
        if (abandoned) throw new JobFailure("the job was stopped");
        StagedFile staged = StagedFile.beside(Path.of(name), disk);
        requireSingleWriter(staged.target(), name);
        // A rename would replace even a file that its owner has protected.
        if (Files.exists(staged.target()) && !Files.isWritable(staged.target())) throw new AccessDeniedException(name);
        Path claimed = whole == null ? staged.target() : whole;
        if (listener != null) listener.staging(staged.target(), claimed);
        claims.take(claimed, name);
        if (!claims.isSigned(claimed)) disk.delete(staged.backup());
        disk.delete(staged.path());
        disposable.add(staged.path());
        Disk.Handle handle = disk.open(staged.path(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        entries.add(
                new Entry(new Output(name, disk, handle, staged, grant, bufferBytes, writers), mode, claimed, fate));
        staged.passAccessTo(staged.path());
        return entries.getLast().output();
    }

    /** Whether a job is writing this file, or was killed and has yet to finish publishing it. */
    public static boolean isBeingWritten(Path path) throws IOException {
        return Files.exists(new StagedFile(path.toRealPath()).path());
    }

    /** The name of an open descriptor is a stream even if it leads to a file, which others may be appending to. */
    private static boolean isStream(String name, Path path) {
        return name.equals(STANDARD_OUTPUT)
                || name.startsWith("/dev/std")
                || name.startsWith("/dev/fd/")
                || name.startsWith("/proc/")
                || (Files.exists(path) && !Files.isRegularFile(path));
    }

    private void requireSingleWriter(Path target, String name) {
        if (!targets.add(target))
            throw new JobFailure(
                    "two outputs write " + name + "; give each its own path, or list both flows in one output");
    }

    /**
     * Flushes every output or, after a failure, only those that survive one. Returns what publishing them will do. Both go
     * in the reverse order of their opening, so that a multifile's entry follows its partitions.
     */
    public List<Change> flush(boolean succeeded) {
        List<Change> changes = new ArrayList<>();
        for (Entry entry : entries.reversed()) {
            if (!succeeded && !entry.mode().survivesFailure()) continue;
            try {
                entry.output().flush();
                StagedFile staged = entry.output().staged();
                if (staged == null) continue;
                if (!Files.exists(staged.path()))
                    throw new IOException("its folder, or the hidden file "
                            + staged.path().getFileName() + " in it, has been removed");
                long oldSize = Files.exists(staged.target()) ? Files.size(staged.target()) : -1;
                changes.add(new Change(
                        staged.target(),
                        entry.claimed(),
                        entry.mode().appends() && oldSize >= 0,
                        oldSize,
                        Stamp.of(staged.path()),
                        entry.fate()));
            } catch (IOException e) {
                throw entry.output().failure(e);
            }
        }
        return changes;
    }

    /** Whether any output was opened to append, even to a file that is not there yet. */
    public boolean hasAppends() {
        for (Entry entry : entries) {
            if (entry.mode().appends()) return true;
        }
        return false;
    }

    /** Whether a change appends to a serial file what a rerun will append again. */
    public boolean wouldRepeat(Change change) {
        return entries.stream()
                .anyMatch(entry -> entry.mode().appends()
                        && !entry.output().isLog()
                        && entry.claimed().equals(change.target())
                        && change.staged().equals(entry.output().staged()));
    }

    /** Makes durable all that a commit record of these changes will refer to, with a backup for those that need one. */
    public synchronized void prepare(List<Change> changes, Predicate<Change> needsBackup) {
        for (Change change : changes) {
            change.attempt("write", () -> {
                claims.sign(change.claimed());
                if (!needsBackup.test(change)) return;
                disposable.add(change.staged().backup());
                change.staged().keepBackup(disk);
            });
        }
        Change.syncFolders(disk, changes);
    }

    /** Leaves the files of these changes to a commit record, which may refer to them from now on. */
    public synchronized void handOver(List<Change> changes) {
        if (abandoned) throw new JobFailure("the job was stopped");
        for (Change change : changes) {
            disposable.remove(change.staged().path());
            disposable.remove(change.staged().backup());
        }
    }

    /** Flushes and publishes without a commit record. */
    public void publish(boolean succeeded) {
        apply(flush(succeeded));
    }

    /** Makes the changes without a commit record. */
    public synchronized void apply(List<Change> changes) {
        if (abandoned) throw new JobFailure("the job was stopped");
        Change.applyAll(disk, changes);
    }

    /** Removes whatever is staged, and prevents its publication. Safe to call while workers are writing. */
    public synchronized void abandon() {
        abandoned = true;
        for (Path path : disposable) {
            try {
                disk.delete(path);
            } catch (IOException _) {
                // The next job that writes this output removes it.
            }
        }
        disposable.clear();
        if (listener == null) claims.release(Set.of());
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
