package dev.abovo.runtime.recovery;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.LockFile;
import dev.abovo.mfs.Publication;
import dev.abovo.mfs.Refusal;
import dev.abovo.runtime.Participant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A process's hold on one job, and the way to every step that must survive a crash. The methods exclude each other, so a
 * signal never cuts into a commit.
 */
public final class Recovery implements AutoCloseable {
    private final boolean madeWorkFolder;
    private final LockFile lock;
    private final JobState state;
    private final Committer committer;

    /** Takes the job's lock, or throws {@link Refusal}. */
    public Recovery(Disk disk, Path workFolder, JobName name) {
        madeWorkFolder = !Files.exists(workFolder);
        Path given = workFolder.toAbsolutePath().resolve(name.id());
        try {
            lock = new JobFolder(given).lock(disk, name.plan());
        } catch (IOException e) {
            throw JobState.failure(given, e);
        }
        try {
            state = new JobState(disk, given, name.plan());
        } catch (JobFailure damaged) {
            lock.release(disk, false);
            throw damaged;
        }
        committer = new Committer(state);
    }

    public JobFolder folder() {
        return state.folder();
    }

    /**
     * Completes what the last run left half done, and returns the last stage that need not run again.
     *
     * @param rulesThrough the digests of the rules of all stages up to one
     * @param trusting whether to resume even after stages that read what cannot be compared
     */
    public synchronized int resume(IntFunction<Map<String, String>> rulesThrough, boolean trusting) {
        return new Resumption(state).resume(rulesThrough, trusting);
    }

    /** Says whether the job's one stage runs again and again, each time as a compute point that is past undoing. */
    public synchronized void runsContinuously(boolean continuous) {
        Journal journal = state.journal();
        if (!continuous) {
            journal.computePoint = "";
            return;
        }
        if (!journal.isContinuous()) journal.computePoint = Journal.newId();
        journal.state = Journal.State.UNFINISHED;
        state.write();
    }

    /** Whether a database may have committed the stage that runs next. */
    public synchronized boolean isInDoubt() {
        return state.journal().isInDoubt();
    }

    /** What a subscriber took in that stage, or null if it is not in doubt. */
    public synchronized @Nullable List<String> portionInDoubt(String label) {
        return state.journal().isInDoubt() ? state.journal().portions.getOrDefault(label, List.of()) : null;
    }

    /** Claims something, by its real path, until the job ends. Throws {@link Refusal} if another job has it. */
    public synchronized void own(Path path, String name) {
        committer.own(path, name);
    }

    public synchronized Publication newPublication() {
        state.requireOpen();
        return new Publication(state.disk(), state.claims(), state.staged());
    }

    /** An id that lasts until the job has succeeded or been rolled back, or its compute point is committed. */
    public synchronized String runId() {
        Journal journal = state.journal();
        if (!state.isWritten()) state.write();
        return journal.isContinuous() ? journal.computePoint : journal.runId;
    }

    /**
     * A stage whose records have all moved.
     *
     * @param rules the digests of its rules and those of the stages before it
     */
    public record Stage(
            int number,
            boolean isLast,
            Supplier<Map<String, String>> rules,
            StageInputs inputs,
            List<Participant> participants) {}

    /** Publishes a stage's outputs, which are flushed, and makes it the job's checkpoint. */
    public synchronized void commit(Stage stage, Publication publication, List<Change> flushed) {
        committer.commit(stage, publication, flushed);
    }

    /** Publishes the outputs that survive a failed stage, which are flushed. */
    public synchronized void salvage(Publication publication, List<Change> changes) {
        committer.salvage(publication, changes);
    }

    /** After the last stage: removes the backups, claims and checkpoints. A rerun would still find the job done. */
    public synchronized void finish() {
        try {
            if (state.journal().state != Journal.State.DONE) {
                state.journal().state = Journal.State.DONE;
                state.write();
            }
            state.tidy();
        } catch (IOException e) {
            throw state.failure(e);
        }
    }

    /** Forgets a job that has ended well. This is the very last step, since a rerun after it is a new job. False if it may not. */
    public synchronized boolean forget() {
        if (state.isClosed() || state.journal().state != Journal.State.DONE) return false;
        try {
            state.startAfresh();
        } catch (IOException e) {
            if (Files.exists(state.folder().journalPath())) throw state.failure(e);
            return false;
        }
        return true;
    }

    /** Leaves word of a failure for {@code status}, if the disk allows. */
    public synchronized void failed(String message) {
        if (state.journal().state != Journal.State.UNFINISHED) return;
        state.journal().error = message;
        try {
            state.write();
        } catch (JobFailure _) {
            // The failure that is being reported matters more.
        }
    }

    /**
     * Puts back what the finished phases replaced or appended to, and forgets the job. Returns the outputs that were left
     * alone because they have changed since.
     */
    public synchronized Set<Path> rollBack() {
        return new Rollback(state).run();
    }

    /** Releases the locks. Unless there is a journal, nothing of the job is left. */
    @Override
    public synchronized void close() {
        if (state.isClosed()) return;
        state.close(committer.owned());
        Disk disk = state.disk();
        boolean leavesNothing = !state.isWritten();
        try {
            if (leavesNothing) folder().clear(disk);
            lock.release(disk, leavesNothing);
            if (leavesNothing) disk.delete(folder().path());
            if (leavesNothing && madeWorkFolder)
                disk.delete(requireNonNull(folder().path().getParent()));
        } catch (IOException _) {
            // Another job is using the work folder, or the next run of this one tidies up.
            lock.release(disk, false);
        }
    }
}
