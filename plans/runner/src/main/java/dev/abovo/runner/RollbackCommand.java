package dev.abovo.runner;

import dev.abovo.memory.Disk;
import dev.abovo.runtime.recovery.JobFolder;
import dev.abovo.runtime.recovery.JobName;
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
        return PlanArguments.ofJob();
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
            for (Path output : recovery.rollBack())
                console.err().println("abovo: " + output + " has changed since the job wrote it, and is left as it is");
        }
        console.err().println("abovo: " + job.id() + " is rolled back");
    }
}
