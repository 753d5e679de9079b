package dev.abovo.runtime.recovery;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.Claims;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a job keeps in its folder, and the steps on that which committing, resuming and rolling back share. */
final class JobState {
    private final Disk disk;
    private final JobFolder folder;
    private final StagedList staged;

    private Journal journal;
    private Claims claims;
    private boolean written;
    private boolean closed;

    /** For the holder of the job's lock. Throws {@link JobFailure} if the journal is damaged, or was moved. */
    JobState(Disk disk, Path givenFolder, String plan) {
        this.disk = disk;
        folder = new JobFolder(Path.of(realName(givenFolder.toString())));
        staged = new StagedList(disk, folder.stagedList());
        Journal found = folder.journal();
        written = found != null;
        journal = found != null ? found : new Journal();
        if (!journal.folder.isEmpty()
                && !journal.folder.equals(folder.path().toString())
                && !journal.claimed().isEmpty())
            throw new Refusal("this unfinished job was moved or copied from " + journal.folder
                    + ", and knows its files by their paths there; move it all back, or check its outputs by hand and remove "
                    + folder.path());
        if (!written) journal.plan = plan;
        claims = new Claims(disk, folder.journalPath(), journal.runId);
    }

    Disk disk() {
        return disk;
    }

    JobFolder folder() {
        return folder;
    }

    StagedList staged() {
        return staged;
    }

    /** Like the claims, it is another one after {@link #startAfresh}. */
    Journal journal() {
        return journal;
    }

    Claims claims() {
        return claims;
    }

    /** Whether the journal is on disk. */
    boolean isWritten() {
        return written;
    }

    boolean isClosed() {
        return closed;
    }

    JobFailure failure(IOException cause) {
        return failure(folder.path(), cause);
    }

    static JobFailure failure(Path place, IOException cause) {
        return new JobFailure("cannot keep the job's state in " + place + ": " + JobFailure.reason(cause)
                + "; put that right, or choose another --work-dir");
    }

    void requireOpen() {
        if (closed) throw new JobFailure("the job was stopped");
    }

    void write() {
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

    /** Makes the changes that the journal has as pending, and writes it both before and after. */
    void applyPending(Journal.State then) {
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

    /** Removes the backups, claims and checkpoints. */
    void tidy() throws IOException {
        List<Change> all = new ArrayList<>(journal.published);
        all.addAll(journal.pending);
        for (Change change : all) staged.staging(change.target(), change.claimed());
        staged.sweep(claims, Set.of());
        claims.release(Set.of());
        journal.published.clear();
        journal.pending.clear();
        folder.clear(disk);
    }

    void startAfresh() throws IOException {
        disk.delete(folder.journalPath());
        String plan = journal.plan;
        journal = new Journal();
        journal.plan = plan;
        claims = new Claims(disk, folder.journalPath(), journal.runId);
        boolean existed = written;
        written = false;
        if (existed) disk.syncFolder(folder.path());
    }

    /** Releases the claims, other than those that a rerun needs. Nothing is written after this. */
    void close(Set<Path> owned) {
        closed = true;
        Set<Path> kept = journal.claimed();
        if (journal.hasPending() || journal.isInDoubt()) kept.addAll(owned);
        claims.release(kept);
    }
}
