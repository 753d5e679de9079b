package dev.abovo.runtime.recovery;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.Claims;
import dev.abovo.mfs.LockFile;
import dev.abovo.mfs.Publication;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Stamp;
import dev.abovo.runtime.Participant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A process's hold on one job, and every step that must survive a crash. The methods exclude each other, so a signal
 * never cuts into a commit.
 *
 * <p>A commit flushes the staged files, their claims, backups and folders; writes the journal with the changes as
 * pending; makes them; and writes the journal again. A run that finds changes pending makes them before anything else.
 */
public final class Recovery implements AutoCloseable {
    private static final int MAX_CHANGES_SHOWN = 10;

    private final Disk disk;
    private final JobFolder folder;
    private final boolean madeWorkFolder;
    private final LockFile lock;
    private final StagedList staged;
    /** What the job has claimed as a whole, for as long as it runs. */
    private final Set<Path> owned = new LinkedHashSet<>();

    private Journal journal;
    private Claims claims;
    private boolean written;
    private boolean closed;

    /** Takes the job's lock, or throws {@link Refusal}. */
    public Recovery(Disk disk, Path workFolder, JobName name) {
        this.disk = disk;
        madeWorkFolder = !Files.exists(workFolder);
        Path given = workFolder.toAbsolutePath().resolve(name.id());
        try {
            lock = new JobFolder(given).lock(disk, name.plan());
        } catch (IOException e) {
            throw failure(given, e);
        }
        folder = new JobFolder(Path.of(realName(given.toString())));
        staged = new StagedList(disk, folder.stagedList());
        try {
            Journal found = folder.journal();
            written = found != null;
            journal = found != null ? found : new Journal();
            if (!journal.folder.isEmpty()
                    && !journal.folder.equals(folder.path().toString())
                    && !journal.claimed().isEmpty())
                throw new Refusal("this unfinished job was moved or copied from " + journal.folder
                        + ", and knows its files by their paths there; move it all back, or check its outputs by hand and remove "
                        + folder.path());
        } catch (JobFailure damaged) {
            lock.release(disk, false);
            throw damaged;
        }
        if (!written) journal.plan = name.plan();
        claims = new Claims(disk, folder.journalPath(), journal.runId);
    }

    private JobFailure failure(IOException cause) {
        return failure(folder.path(), cause);
    }

    private static JobFailure failure(Path place, IOException cause) {
        return new JobFailure("cannot keep the job's state in " + place + ": " + JobFailure.reason(cause)
                + "; put that right, or choose another --work-dir");
    }

    public JobFolder folder() {
        return folder;
    }

    /**
     * Completes what the last run left half done, and returns the last stage that need not run again.
     *
     * @param rulesThrough the digests of the rules of all stages up to one
     * @param trusting whether to resume even after stages that read what cannot be compared
     */
    public synchronized int resume(IntFunction<Map<String, String>> rulesThrough, boolean trusting) {
        try {
            if (journal.state == Journal.State.ROLLING_BACK) undo();
            if (journal.hasPending()) applyPending(Journal.State.UNFINISHED);
            if (journal.effective != Journal.NO_STAGE) requireFresh(rulesThrough, trusting);
            sweep();
            retractRejects();
            journal.error = "";
            return journal.finished;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void requireFresh(IntFunction<Map<String, String>> rulesThrough, boolean trusting) throws IOException {
        boolean done = journal.state == Journal.State.DONE;
        List<String> changes = journal.changesSince(rulesThrough.apply(done ? Integer.MAX_VALUE : journal.effective));
        if (!changes.isEmpty() && done) {
            tidy();
            startAfresh();
        } else if (!changes.isEmpty()) {
            String shown = String.join("\n", changes.subList(0, Math.min(MAX_CHANGES_SHOWN, changes.size())));
            throw new Refusal(
                    "the job cannot resume, because of what has changed since its finished phases ran:\n" + shown
                            + (changes.size() > MAX_CHANGES_SHOWN
                                    ? "\nand " + (changes.size() - MAX_CHANGES_SHOWN) + " more"
                                    : "")
                            + "\nput that back, or undo those phases with abovo rollback and run the job again");
        } else if (!journal.unrepeatable.isEmpty() && !trusting) {
            throw new Refusal(
                    "the job's finished phases read " + String.join(", ", journal.unrepeatable)
                            + ", which may have changed since\nadd --resume to go on with what they read, or undo them with abovo rollback and run the job again");
        }
    }

    /** The stage that appended them is about to do so again. A file that has changed since is left alone. */
    private void retractRejects() throws IOException {
        if (journal.salvaged.isEmpty()) return;
        for (Change change : journal.salvaged) {
            if (!Stamp.of(change.target()).equals(change.stagedStamp())) continue;
            claims.take(change.claimed(), change.target().toString());
            Change.undoAll(disk, List.of(change));
        }
        journal.salvaged.clear();
        write();
    }

    private void sweep() throws IOException {
        Set<Path> backedUp = new HashSet<>();
        for (Change change : journal.published) backedUp.add(change.target());
        staged.sweep(claims, backedUp);
    }

    /** Says whether the job's one stage runs again and again, each time as a compute point that is past undoing. */
    public synchronized void runsContinuously(boolean continuous) {
        if (!continuous) {
            journal.computePoint = "";
            return;
        }
        if (!journal.isContinuous()) journal.computePoint = Journal.newId();
        journal.state = Journal.State.UNFINISHED;
        write();
    }

    /** Whether a database may have committed the stage that runs next. */
    public synchronized boolean isInDoubt() {
        return journal.isInDoubt();
    }

    /** What a subscriber took in that stage, or null if it is not in doubt. */
    public synchronized @Nullable List<String> portionInDoubt(String label) {
        return journal.isInDoubt() ? journal.portions.getOrDefault(label, List.of()) : null;
    }

    /** Claims something, by its real path, until the job ends. Throws {@link Refusal} if another job has it. */
    public synchronized void own(Path path, String name) {
        requireOpen();
        if (owned.contains(path)) return;
        try {
            staged.staging(path, path);
            claims.take(path, name);
            owned.add(path);
        } catch (IOException e) {
            throw new JobFailure("claim " + name, e);
        }
    }

    private void requireOpen() {
        if (closed) throw new JobFailure("the job was stopped");
    }

    public synchronized Publication newPublication() {
        requireOpen();
        return new Publication(disk, claims, staged);
    }

    /** An id that lasts until the job has succeeded or been rolled back, or its compute point is committed. */
    public synchronized String runId() {
        if (!written) write();
        return journal.isContinuous() ? journal.computePoint : journal.runId;
    }

    private void write() {
        requireOpen();
        try {
            boolean first = !written;
            written = true;
            journal.write(disk, folder.journalPath());
            Path work = requireNonNull(folder.path().getParent());
            if (first) disk.syncFolder(work);
            if (first && work.getParent() != null) disk.syncFolder(work.getParent());
        } catch (IOException e) {
            throw failure(e);
        }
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
        boolean continuous = journal.isContinuous();
        List<Change> changes =
                continuous ? flushed.stream().map(Change::lasting).toList() : flushed;
        if (stage.isLast()
                && owned.isEmpty()
                && journal.effective == Journal.NO_STAGE
                && stage.participants().isEmpty()
                && isAtomic(stage, publication, changes)) {
            publication.apply(changes);
            journal.state = Journal.State.DONE;
            return;
        }
        Predicate<Change> worthUndoing = journal.worthUndoing();
        publication.prepare(changes, change -> worthUndoing.test(change) && !change.appends() && change.oldSize() >= 0);
        signOwned();
        if (!stage.participants().isEmpty()) {
            noteUse(stage);
            journal.reachedOut |= !continuous;
            journal.portions.putAll(stage.inputs().portions);
            write();
            for (Participant participant : stage.participants()) participant.commit();
        }
        if (!continuous) syncCheckpoints();
        publication.handOver(changes);
        advancePast(stage);
        journal.pending.addAll(changes);
        journal.removals.addAll(stage.inputs().removals);
        applyPending(stage.isLast() && !continuous ? Journal.State.DONE : Journal.State.UNFINISHED);
        for (Participant participant : stage.participants()) participant.committed();
        if (continuous) keepOnlyClaimsOf(changes);
    }

    private void signOwned() {
        for (Path path : owned) {
            try {
                claims.signDurably(path);
            } catch (IOException e) {
                throw new JobFailure("claim " + path, e);
            }
        }
    }

    private void advancePast(Stage stage) {
        journal.portions.clear();
        if (journal.isContinuous()) {
            journal.computePoint = Journal.newId();
            journal.effective = Journal.NO_STAGE;
            journal.rules.clear();
        } else {
            noteUse(stage);
            journal.finished = stage.number();
        }
    }

    /** What a job keeps must not grow with the number of its compute points. */
    private void keepOnlyClaimsOf(List<Change> changes) {
        Set<Path> kept = new LinkedHashSet<>(owned);
        for (Change change : changes) kept.add(change.claimed());
        claims.keepOnly(kept);
        try {
            staged.keepOnly(kept);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** One rename needs no record, and a job that makes only that can simply run again, unless it builds on what the file held. */
    private static boolean isAtomic(Stage stage, Publication publication, List<Change> changes) {
        return changes.isEmpty()
                || (changes.size() == 1
                        && !publication.hasAppends()
                        && !stage.inputs().includes(changes.getFirst().target()));
    }

    private void syncCheckpoints() {
        try {
            disk.syncFolder(folder.path());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void noteUse(Stage stage) {
        journal.effective = stage.number();
        journal.rules.putAll(stage.rules().get());
        // A compute point reads its lookups as they are then, also when it runs again.
        if (!journal.isContinuous()) stage.inputs().addTo(journal);
    }

    /** Publishes the outputs that survive a failed stage, which are flushed. */
    public synchronized void salvage(Publication publication, List<Change> changes) {
        if (changes.isEmpty() || (changes.size() == 1 && !changes.getFirst().appends())) {
            publication.apply(changes);
        } else {
            publication.prepare(changes, _ -> false);
            publication.handOver(changes);
            journal.pending.addAll(changes);
            applyPending(Journal.State.UNFINISHED);
        }
        for (Change made : changes) {
            if (publication.wouldRepeat(made))
                journal.salvaged.add(new Change(
                        made.target(),
                        made.claimed(),
                        made.appends(),
                        made.oldSize(),
                        Stamp.of(made.target()),
                        made.fate()));
        }
    }

    private void applyPending(Journal.State then) {
        write();
        try {
            Change.applyAll(disk, journal.pending);
            Removal.applyAll(disk, journal.removals);
        } catch (Refusal refusal) {
            throw refusal;
        } catch (JobFailure failure) {
            throw new JobFailure(failure.getMessage()
                    + "\nthe phase's results are kept; put that right, and run the job again to publish them");
        }
        List<Change> made = List.copyOf(journal.pending);
        journal.pending.clear();
        journal.removals.clear();
        journal.published.addAll(made.stream().filter(journal.worthUndoing()).toList());
        restamp(made);
        journal.state = then;
        write();
        sweepAppended(made);
    }

    private void sweepAppended(List<Change> made) {
        try {
            for (Change change : made) {
                if (change.appends()) disk.delete(change.staged().path());
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The job's own changes make nothing stale, under whatever name it read the file. */
    private void restamp(List<Change> made) {
        Set<String> targets = new HashSet<>();
        for (Change change : made) {
            targets.add(change.target().toString());
            if (change.undoable()) journal.files.put(change.target().toString(), "");
        }
        journal.files.replaceAll((name, stamp) ->
                targets.contains(name) || targets.contains(realName(name)) ? Stamp.of(Path.of(name)) : stamp);
    }

    private static String realName(String name) {
        try {
            return Path.of(name).toRealPath().toString();
        } catch (IOException missing) {
            return name;
        }
    }

    /** After the last stage: removes the backups, claims and checkpoints. A rerun would still find the job done. */
    public synchronized void finish() {
        try {
            if (journal.state != Journal.State.DONE) {
                journal.state = Journal.State.DONE;
                write();
            }
            tidy();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void tidy() throws IOException {
        List<Change> all = new ArrayList<>(journal.published);
        all.addAll(journal.pending);
        for (Change change : all) staged.staging(change.target(), change.claimed());
        staged.sweep(claims, Set.of());
        claims.release(Set.of());
        journal.published.clear();
        journal.pending.clear();
        folder.clear(disk);
    }

    private void startAfresh() throws IOException {
        disk.delete(folder.journalPath());
        String plan = journal.plan;
        journal = new Journal();
        journal.plan = plan;
        claims = new Claims(disk, folder.journalPath(), journal.runId);
        boolean existed = written;
        written = false;
        if (existed) disk.syncFolder(folder.path());
    }

    /** Forgets a job that has ended well. This is the very last step, since a rerun after it is a new job. False if it may not. */
    public synchronized boolean forget() {
        if (closed || journal.state != Journal.State.DONE) return false;
        try {
            startAfresh();
        } catch (IOException e) {
            if (Files.exists(folder.journalPath())) throw failure(e);
            return false;
        }
        return true;
    }

    /** Leaves word of a failure for {@code status}, if the disk allows. */
    public synchronized void failed(String message) {
        if (journal.state != Journal.State.UNFINISHED) return;
        journal.error = message;
        try {
            write();
        } catch (JobFailure _) {
            // The failure that is being reported matters more.
        }
    }

    /**
     * Puts back what the finished phases replaced or appended to, and forgets the job. Returns the outputs that were left
     * alone because they have changed since.
     */
    public synchronized Set<Path> rollBack() {
        Set<Path> changed = new LinkedHashSet<>();
        if (journal.isContinuous()) completeComputePoint(changed);
        try {
            if (journal.state == Journal.State.UNFINISHED) {
                Set<Path> pending = journal.pending.stream().map(Change::target).collect(Collectors.toSet());
                for (Change change : journal.published) {
                    if (!pending.contains(change.target())
                            && !Stamp.of(change.target())
                                    .equals(journal.files.get(change.target().toString())))
                        changed.add(change.claimed());
                }
                Predicate<Change> worthUndoing = journal.worthUndoing();
                for (Change change : journal.pending) {
                    if (!change.isIntact()) changed.add(change.claimed());
                    boolean begun =
                            change.appends() || !Files.exists(change.staged().path());
                    if (begun && worthUndoing.test(change)) journal.published.add(change);
                }
                for (Change change : journal.published) staged.staging(change.target(), change.claimed());
                for (Change change : journal.pending) staged.staging(change.target(), change.claimed());
                journal.pending.clear();
                journal.published.removeIf(change -> changed.contains(change.claimed()));
                journal.state = Journal.State.ROLLING_BACK;
                if (written) write();
            }
            undo();
            return changed;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Other jobs may have used a part of it already, so it can only go forward. Adds the outputs that are left alone. */
    private void completeComputePoint(Set<Path> changed) {
        if (journal.isInDoubt())
            throw new Refusal(
                    "a database may have committed the job's last compute point; run the job again to complete it, or check that database by hand and remove "
                            + folder.path());
        journal.pending.removeIf(change -> !change.isIntact() && changed.add(change.target()));
        if (journal.hasPending()) applyPending(Journal.State.UNFINISHED);
    }

    private void undo() throws IOException {
        if (journal.state == Journal.State.ROLLING_BACK) Change.undoAll(disk, journal.published);
        tidy();
        startAfresh();
    }

    /** Releases the locks. Unless there is a journal, nothing of the job is left. */
    @Override
    public synchronized void close() {
        if (closed) return;
        closed = true;
        Set<Path> kept = journal.claimed();
        if (journal.hasPending() || journal.isInDoubt()) kept.addAll(owned);
        claims.release(kept);
        try {
            if (!written) folder.clear(disk);
            lock.release(disk, !written);
            if (!written) disk.delete(folder.path());
            if (!written && madeWorkFolder)
                disk.delete(requireNonNull(folder.path().getParent()));
        } catch (IOException _) {
            // Another job is using the work folder, or the next run of this one tidies up.
            lock.release(disk, false);
        }
    }
}
