package dev.abovo.runner;

import dev.abovo.memory.Disk;
import dev.abovo.mfs.Refusal;
import dev.abovo.runtime.recovery.JobFolder;
import dev.abovo.runtime.recovery.JobName;
import dev.abovo.runtime.recovery.Journal;
import dev.abovo.runtime.recovery.Recovery;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.cli.Options;

final class RollbackCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis(
                "rollback", "PLAN", "Undoes an unfinished job, given its plan or its id, and drops its checkpoints.");
    }

    @Override
    public Options options() {
        return PlanArguments.ofJob()
                .addOption(Arguments.flag(
                        "keep-loads", "goes ahead though what the job committed to a database or server stays"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        JobFolder job = PlanArguments.jobFolder(arguments);
        Path work = PlanArguments.workFolder(arguments);
        if (!Files.isDirectory(job.path())) {
            boolean others = !JobFolder.allIn(work).isEmpty();
            console.err()
                    .println("abovo: that job has nothing to roll back in " + work
                            + (others ? "; abovo status lists the others there" : ""));
            return;
        }
        try (Recovery recovery = new Recovery(Disk.REAL, work, new JobName(job.id(), arguments.operand()))) {
            Journal journal = job.journal();
            if (journal != null && journal.hasReachedOut() && !arguments.has("keep-loads"))
                throw new Refusal(
                        "this job has, or may have, committed changes to a database or server; a rollback cannot undo them, and the next run would make them again\nundo them by hand, or make sure that they can be repeated, and then add --keep-loads");
            for (Path output : recovery.rollBack())
                console.err().println("abovo: " + output + " has changed since the job wrote it, and is left as it is");
        }
        console.err().println("abovo: " + job.id() + " is rolled back");
    }
}
