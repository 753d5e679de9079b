package dev.abovo.runtime.recovery;

import dev.abovo.mfs.Change;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** Takes up a job where its last run left it, or refuses to if what that run used has changed. */
final class Resumption {
    private static final int MAX_CHANGES_SHOWN = 10;

    private final JobState state;

    Resumption(JobState state) {
        this.state = state;
    }

    int resume(IntFunction<Map<String, String>> rulesThrough, boolean trusting) {
        try {
            if (state.journal().state == Journal.State.ROLLING_BACK) new Rollback(state).undo();
            if (state.journal().hasPending()) state.applyPending(Journal.State.UNFINISHED);
            if (state.journal().effective != Journal.NO_STAGE) requireFresh(rulesThrough, trusting);
            sweep();
            retractRejects();
            state.journal().error = "";
            return state.journal().finished;
        } catch (IOException e) {
            throw state.failure(e);
        }
    }

    private void requireFresh(IntFunction<Map<String, String>> rulesThrough, boolean trusting) throws IOException {
        boolean done = state.journal().state == Journal.State.DONE;
        List<String> changes =
                state.journal().changesSince(rulesThrough.apply(done ? Integer.MAX_VALUE : state.journal().effective));
        if (!changes.isEmpty() && done) {
            state.tidy();
            state.startAfresh();
        } else if (!changes.isEmpty()) {
            String shown = String.join("\n", changes.subList(0, Math.min(MAX_CHANGES_SHOWN, changes.size())));
            throw new Refusal(
                    "the job cannot resume, because of what has changed since its finished phases ran:\n" + shown
                            + (changes.size() > MAX_CHANGES_SHOWN
                                    ? "\nand " + (changes.size() - MAX_CHANGES_SHOWN) + " more"
                                    : "")
                            + "\nput that back, or undo those phases with abovo rollback and run the job again");
        } else if (!state.journal().unrepeatable.isEmpty() && !trusting) {
            throw new Refusal(
                    "the job's finished phases read " + String.join(", ", state.journal().unrepeatable)
                            + ", which may have changed since\nadd --resume to go on with what they read, or undo them with abovo rollback and run the job again");
        }
    }

    /** The stage that appended them is about to do so again. A file that has changed since is left alone. */
    private void retractRejects() throws IOException {
        Journal journal = state.journal();
        if (journal.salvaged.isEmpty()) return;
        for (Change change : journal.salvaged) {
            if (!Stamp.of(change.target()).equals(change.stagedStamp())) continue;
            state.claims().take(change.claimed(), change.target().toString());
            Change.undoAll(state.disk(), List.of(change));
        }
        journal.salvaged.clear();
        state.write();
    }

    private void sweep() throws IOException {
        Set<Path> backedUp = new HashSet<>();
        for (Change change : state.journal().published) backedUp.add(change.target());
        state.staged().sweep(state.claims(), backedUp);
    }
}
