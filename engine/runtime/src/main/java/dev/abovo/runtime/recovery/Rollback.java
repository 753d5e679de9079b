package dev.abovo.runtime.recovery;

import dev.abovo.mfs.Change;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Undoes the finished phases of a job. It is journalled too, so that the next run completes one that was cut short. */
final class Rollback {
    private final JobState state;

    Rollback(JobState state) {
        this.state = state;
    }

    /** Returns the outputs that were left alone. */
    Set<Path> run() {
        Set<Path> changed = new LinkedHashSet<>();
        if (state.journal().isContinuous()) completeComputePoint(changed);
        try {
            if (state.journal().state == Journal.State.UNFINISHED) begin(changed);
            undo();
            return changed;
        } catch (IOException e) {
            throw state.failure(e);
        }
    }

    /** Leaves in the journal just what is to be undone. Adds the outputs that have changed since the job wrote them. */
    private void begin(Set<Path> changed) throws IOException {
        Journal journal = state.journal();
        Set<Path> pending = journal.pending.stream().map(Change::target).collect(Collectors.toSet());
        for (Change change : journal.published) {
            if (!pending.contains(change.target())
                    && !Stamp.of(change.target())
                            .equals(journal.files.get(change.target().toString()))) changed.add(change.claimed());
        }
        Predicate<Change> worthUndoing = journal.worthUndoing();
        for (Change change : journal.pending) {
            if (!change.isIntact()) changed.add(change.claimed());
            boolean begun = change.appends() || !Files.exists(change.staged().path());
            if (begun && worthUndoing.test(change)) journal.published.add(change);
        }
        for (Change change : journal.published) state.staged().staging(change.target(), change.claimed());
        for (Change change : journal.pending) state.staged().staging(change.target(), change.claimed());
        journal.pending.clear();
        journal.published.removeIf(change -> changed.contains(change.claimed()));
        journal.state = Journal.State.ROLLING_BACK;
        if (state.isWritten()) state.write();
    }

    /** Other jobs may have used a part of it already, so it can only go forward. Adds the outputs that are left alone. */
    private void completeComputePoint(Set<Path> changed) {
        Journal journal = state.journal();
        if (journal.isInDoubt())
            throw new Refusal(
                    "a database may have committed the job's last compute point; run the job again to complete it, or check that database by hand and remove "
                            + state.folder().path());
        journal.pending.removeIf(change -> !change.isIntact() && changed.add(change.target()));
        if (journal.hasPending()) state.applyPending(Journal.State.UNFINISHED);
    }

    void undo() throws IOException {
        if (state.journal().state == Journal.State.ROLLING_BACK)
            Change.undoAll(state.disk(), state.journal().published);
        state.tidy();
        state.startAfresh();
    }
}
