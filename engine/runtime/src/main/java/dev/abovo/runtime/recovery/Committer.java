package dev.abovo.runtime.recovery;

import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.Publication;
import dev.abovo.mfs.Stamp;
import dev.abovo.runtime.Participant;
import dev.abovo.runtime.recovery.Recovery.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Publishes the outputs of stages. A commit flushes the staged files, their claims, backups and folders; writes the journal
 * with the changes as pending; makes them; and writes the journal again. A run that finds changes pending makes them before
 * anything else.
 */
final class Committer {
    /** What the job has claimed as a whole, for as long as it runs. */
    private final Set<Path> owned = new LinkedHashSet<>();

    private final JobState state;

    Committer(JobState state) {
        this.state = state;
    }

    Set<Path> owned() {
        return owned;
    }

    void own(Path path, String name) {
        state.requireOpen();
        if (owned.contains(path)) return;
        try {
            state.staged().staging(path, path);
            state.claims().take(path, name);
            owned.add(path);
        } catch (IOException e) {
            throw new JobFailure("claim " + name, e);
        }
    }

    void commit(Stage stage, Publication publication, List<Change> flushed) {
        Journal journal = state.journal();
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
            state.write();
            for (Participant participant : stage.participants()) participant.commit();
        }
        if (!continuous) syncCheckpoints();
        publication.handOver(changes);
        advancePast(stage);
        journal.pending.addAll(changes);
        journal.removals.addAll(stage.inputs().removals);
        state.applyPending(stage.isLast() && !continuous ? Journal.State.DONE : Journal.State.UNFINISHED);
        for (Participant participant : stage.participants()) participant.committed();
        if (continuous) keepOnlyClaimsOf(changes);
    }

    private void signOwned() {
        for (Path path : owned) {
            try {
                state.claims().signDurably(path);
            } catch (IOException e) {
                throw new JobFailure("claim " + path, e);
            }
        }
    }

    private void advancePast(Stage stage) {
        Journal journal = state.journal();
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
        state.claims().keepOnly(kept);
        try {
            state.staged().keepOnly(kept);
        } catch (IOException e) {
            throw state.failure(e);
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
            state.disk().syncFolder(state.folder().path());
        } catch (IOException e) {
            throw state.failure(e);
        }
    }

    private void noteUse(Stage stage) {
        Journal journal = state.journal();
        journal.effective = stage.number();
        journal.rules.putAll(stage.rules().get());
        // A compute point reads its lookups as they are then, also when it runs again.
        if (!journal.isContinuous()) stage.inputs().addTo(journal);
    }

    void salvage(Publication publication, List<Change> changes) {
        if (changes.isEmpty() || (changes.size() == 1 && !changes.getFirst().appends())) {
            publication.apply(changes);
        } else {
            publication.prepare(changes, _ -> false);
            publication.handOver(changes);
            state.journal().pending.addAll(changes);
            state.applyPending(Journal.State.UNFINISHED);
        }
        for (Change made : changes) {
            if (publication.wouldRepeat(made))
                state.journal()
                        .salvaged
                        .add(new Change(
                                made.target(),
                                made.claimed(),
                                made.appends(),
                                made.oldSize(),
                                Stamp.of(made.target()),
                                made.fate()));
        }
    }
}
