package dev.abovo.mfs;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * What publishing does to one file. Doing it again, or undoing it again, after a crash does no harm.
 *
 * @param claimed the output whose claim covers it: itself, or its multifile's entry
 * @param oldSize -1 if the file is new
 * @param stagedStamp that of the new bytes, which a rename keeps
 */
public record Change(Path target, Path claimed, boolean appends, long oldSize, String stagedStamp, Fate fate) {
    /** What may become of the file once it is published. */
    public enum Fate {
        UNDOABLE,
        /** It outlasts a rollback, as a file of rejects or logs does. */
        LASTING,
        /** Another job may read and remove it at once. */
        CONSUMED
    }

    public boolean undoable() {
        return fate == Fate.UNDOABLE;
    }

    /** The same change, past undoing. */
    public Change lasting() {
        return undoable() ? new Change(target, claimed, appends, oldSize, stagedStamp, Fate.LASTING) : this;
    }

    public StagedFile staged() {
        return new StagedFile(target);
    }

    public List<String> cells() {
        return List.of(
                target.toString(),
                claimed.toString(),
                appends ? "append" : "replace",
                Long.toString(oldSize),
                stagedStamp,
                fate.name().toLowerCase(Locale.ROOT));
    }

    public static Change of(List<String> cells) {
        return new Change(
                Path.of(cells.get(0)),
                Path.of(cells.get(1)),
                cells.get(2).equals("append"),
                Long.parseLong(cells.get(3)),
                cells.get(4),
                Fate.valueOf(cells.get(5).toUpperCase(Locale.ROOT)));
    }

    /**
     * Makes the changes, durably. The appends come first, since only they can fill a disk; if one fails, they are taken
     * back, and so no output has changed. What was staged for them stays.
     */
    public static void applyAll(Disk disk, List<Change> changes) {
        List<Change> begun = new ArrayList<>();
        try {
            for (Change change : changes) {
                if (!change.appends) continue;
                change.requireIntact();
                begun.add(change);
                change.attempt("append to", () -> change.append(disk));
            }
        } catch (JobFailure failure) {
            try {
                undoAll(disk, begun);
            } catch (JobFailure _) {
                // The next run cuts them back before it appends again.
            }
            throw failure;
        }
        for (Change change : changes) {
            if (change.appends) continue;
            change.requireIntact();
            if (Files.exists(change.staged().path()))
                change.attempt("replace", () -> disk.rename(change.staged().path(), change.target));
        }
        syncFolders(disk, changes);
    }

    private void append(Disk disk) throws IOException {
        try (Disk.Handle file = disk.open(target, StandardOpenOption.WRITE)) {
            file.truncate(oldSize);
            file.copy(staged().path(), oldSize);
            file.sync();
        }
    }

    private void requireIntact() {
        if (!isIntact())
            throw new Refusal(
                    target
                            + ", or what was staged beside it, has changed since the job began to publish it; undo the job with abovo rollback, and run it again");
    }

    /** Whether a change that may have been begun still finds the file as it left it. */
    public boolean isIntact() {
        boolean isStaged = Stamp.of(staged().path()).equals(stagedStamp);
        if (fate == Fate.CONSUMED) return isStaged || !Files.exists(staged().path());
        if (!appends) return isStaged || Stamp.of(target).equals(stagedStamp);
        try {
            return isStaged && Files.size(target) >= oldSize && endsWithOwnBytes();
        } catch (IOException e) {
            return false;
        }
    }

    /** Bytes that a power cut lost read as zeros. */
    private boolean endsWithOwnBytes() throws IOException {
        try (InputStream file = Files.newInputStream(target);
                InputStream own = Files.newInputStream(staged().path())) {
            file.skipNBytes(oldSize);
            for (byte[] found = file.readNBytes(1 << 20); found.length > 0; found = file.readNBytes(1 << 20)) {
                byte[] expected = own.readNBytes(found.length);
                if (expected.length < found.length) return false;
                for (int i = 0; i < found.length; i++) {
                    if (found[i] != expected[i] && found[i] != 0) return false;
                }
            }
            return true;
        }
    }

    /** Puts back what the files held, durably, the last change first. */
    public static void undoAll(Disk disk, List<Change> changes) {
        for (Change change : changes.reversed()) change.attempt("restore", () -> change.undo(disk));
        syncFolders(disk, changes);
    }

    private void undo(Disk disk) throws IOException {
        if (appends) {
            try (Disk.Handle file = disk.open(target, StandardOpenOption.WRITE)) {
                file.truncate(oldSize);
                file.sync();
            }
        } else if (oldSize < 0) {
            disk.delete(target);
        } else if (Files.exists(staged().backup())) {
            disk.rename(staged().backup(), target);
        }
    }

    static void syncFolders(Disk disk, List<Change> changes) {
        Set<Path> done = new HashSet<>();
        for (Change change : changes) {
            if (done.add(change.staged().folder()))
                change.attempt("write", () -> disk.syncFolder(change.staged().folder()));
        }
    }

    interface Action {
        void run() throws IOException;
    }

    void attempt(String verb, Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw new JobFailure(verb + " " + target, e);
        }
    }
}
