package dev.abovo.runtime.recovery;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.Sealed;
import dev.abovo.mfs.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;

/** All that is known of an unfinished job. Writing it with {@link #pending} changes is the commit of a stage. */
public final class Journal {
    public static final int NO_STAGE = -1;

    private static final Sealed FILE = new Sealed("journal", 1);

    public enum State {
        UNFINISHED,
        /** All is published, and only tidying up is left. */
        DONE,
        ROLLING_BACK
    }

    String plan = "";
    /** The folder that it was written in. Its paths are whole ones, and so belong to that place. */
    String folder = "";

    String runId = newId();
    /** In a continuous job, the id of the compute point at hand; empty in any other. */
    String computePoint = "";

    State state = State.UNFINISHED;
    String error = "";
    /** The last stage that is committed. */
    int finished = NO_STAGE;
    /** The last stage that may have had an effect. It is ahead of {@link #finished} while a database commits. */
    int effective = NO_STAGE;
    /** A digest of each component and DML file of those stages. */
    final Map<String, String> rules = new LinkedHashMap<>();
    /** The stamp of each file that they read or wrote. */
    final Map<String, String> files = new LinkedHashMap<>();
    /** What they read that cannot be compared. */
    final Set<String> unrepeatable = new LinkedHashSet<>();
    /** What a rollback has to undo. */
    final List<Change> published = new ArrayList<>();
    /** What is committed, but may not have been done. */
    final List<Change> pending = new ArrayList<>();

    /** The rejects that a failed run appended, each with the stamp that it left. The next run takes them back. */
    final List<Change> salvaged = new ArrayList<>();
    /** Whether a finished or doubtful stage has changed an outside system, which no rollback undoes. */
    boolean reachedOut;
    /** The inputs that go with the pending changes. */
    final List<Removal> removals = new ArrayList<>();

    /** What each subscriber took in a stage that a database may have committed, and so must take again. */
    final Map<String, List<String>> portions = new LinkedHashMap<>();

    static String newId() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE)
                + Long.toHexString(System.currentTimeMillis());
    }

    public boolean isContinuous() {
        return !computePoint.isEmpty();
    }

    boolean isInDoubt() {
        return effective > finished;
    }

    boolean hasPending() {
        return !pending.isEmpty() || !removals.isEmpty();
    }

    public boolean hasReachedOut() {
        return reachedOut && state == State.UNFINISHED;
    }

    public String plan() {
        return plan;
    }

    public State state() {
        return state;
    }

    public String error() {
        return error;
    }

    public int finished() {
        return finished;
    }

    /** Undoing a file's first change undoes all later ones, unless it was an append and the file is now replaced. */
    Predicate<Change> worthUndoing() {
        Map<Path, Change> last = new HashMap<>();
        for (Change change : published) last.put(change.target(), change);
        return change -> {
            Change earlier = last.get(change.target());
            return change.undoable() && (earlier == null || (earlier.appends() && !change.appends()));
        };
    }

    /** The outputs that must stay claimed. */
    Set<Path> claimed() {
        Set<Path> claimed = new LinkedHashSet<>();
        for (Change change : published) claimed.add(change.claimed());
        for (Change change : pending) claimed.add(change.claimed());
        return claimed;
    }

    void write(Disk disk, Path path) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "job", plan, runId, state.name(), Integer.toString(finished), Integer.toString(effective), error));
        rules.forEach((name, digest) -> rows.add(List.of("rule", name, digest)));
        files.forEach((name, stamp) -> rows.add(List.of("file", name, stamp)));
        for (String what : unrepeatable) rows.add(List.of("unrepeatable", what));
        for (Change change : published) rows.add(row("published", change.cells()));
        for (Change change : pending) rows.add(row("pending", change.cells()));
        for (Change change : salvaged) rows.add(row("salvaged", change.cells()));
        rows.add(List.of("folder", requireNonNull(path.getParent()).toString()));
        if (reachedOut) rows.add(List.of("reached out"));
        if (isContinuous()) rows.add(List.of("compute point", computePoint));
        for (Removal removal : removals) rows.add(row("removal", removal.cells()));
        portions.forEach((label, portion) -> rows.add(row("portion", row(label, portion))));
        FILE.write(disk, path, rows);
    }

    private static List<String> row(String kind, List<String> cells) {
        List<String> row = new ArrayList<>(cells);
        row.addFirst(kind);
        return row;
    }

    static Journal read(Path path) throws IOException {
        Journal journal = new Journal();
        for (List<String> row : FILE.read(path)) {
            switch (row.getFirst()) {
                case "job" -> {
                    journal.plan = row.get(1);
                    journal.runId = row.get(2);
                    journal.state = State.valueOf(row.get(3));
                    journal.finished = Integer.parseInt(row.get(4));
                    journal.effective = Integer.parseInt(row.get(5));
                    journal.error = row.get(6);
                }
                case "rule" -> journal.rules.put(row.get(1), row.get(2));
                case "file" -> journal.files.put(row.get(1), row.get(2));
                case "unrepeatable" -> journal.unrepeatable.add(row.get(1));
                case "published" -> journal.published.add(Change.of(row.subList(1, row.size())));
                case "salvaged" -> journal.salvaged.add(Change.of(row.subList(1, row.size())));
                case "reached out" -> journal.reachedOut = true;
                case "folder" -> journal.folder = row.get(1);
                case "compute point" -> journal.computePoint = row.get(1);
                case "removal" -> journal.removals.add(Removal.of(row.subList(1, row.size())));
                case "portion" -> journal.portions.put(row.get(1), row.subList(2, row.size()));
                default -> journal.pending.add(Change.of(row.subList(1, row.size())));
            }
        }
        return journal;
    }

    /** How the rules and files differ from those that the stages so far used, a phrase each. */
    List<String> changesSince(Map<String, String> rulesNow) {
        List<String> changes = new ArrayList<>();
        rules.forEach((name, digest) -> {
            if (!digest.equals(rulesNow.get(name)))
                changes.add(name + (rulesNow.containsKey(name) ? " has changed" : " is no longer in those phases"));
        });
        for (String name : rulesNow.keySet()) {
            if (!rules.containsKey(name)) changes.add(name + " is new in those phases");
        }
        files.forEach((name, stamp) -> {
            if (!stamp.equals(Stamp.of(Path.of(name))))
                changes.add(name + (Files.exists(Path.of(name)) ? " has changed" : " is gone"));
        });
        return changes;
    }
}
