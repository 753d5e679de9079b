package dev.abovo.spark;

import static java.util.Objects.requireNonNull;

import dev.abovo.runtime.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** Keeps a job's spools in its own folder, which all hosts can reach. */
final class SpoolFolder {
    private static final String SPOOL = "spool-";

    private final Job job;
    private int sweptStage = -1;

    SpoolFolder(Job job) {
        this.job = job;
    }

    /** Spools go at the end of each stage, and those of a driver that was killed at its start. */
    synchronized String prefix() {
        Path folder = requireNonNull(job.folder()).path();
        if (sweptStage != job.stage()) {
            sweptStage = job.stage();
            sweep(folder);
            job.atEnd(() -> sweep(folder));
        }
        return folder.resolve(SPOOL).toString();
    }

    private void sweep(Path folder) {
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (name.startsWith(SPOOL)) delete(folder.resolve(name));
        }
    }

    void delete(Path spool) {
        try {
            job.options().disk().delete(spool);
        } catch (IOException _) {
            // It goes with the job's folder.
        }
    }
}
