package dev.abovo.runner;

import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.recovery.JobFolder;
import dev.abovo.runtime.recovery.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

final class StopCommand implements Command {

    @Override
    public Synopsis synopsis() {
        return new Synopsis(
                "stop",
                "PLAN",
                "Ends a running job, given its plan or its id. A continuous one first commits what has arrived.");
    }

    @Override
    public Options options() {
        return PlanArguments.ofJob().addOption(Arguments.flag("now", "ends a continuous job without draining it"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        JobFolder job = PlanArguments.jobFolder(arguments);
        JobFolder.Holder holder = job.holder();
        if (!job.isRunning() || holder == null)
            throw new JobFailure("that job is not running; abovo status lists those that are");
        Journal journal = job.journal();
        boolean drains = journal != null && journal.isContinuous() && !arguments.has("now");
        if (drains) {
            job.askToDrain();
        } else {
            signal(holder, job);
        }
        while (job.isRunning()) LockSupport.parkNanos(10_000_000);
        if (drains && job.journal() != null)
            throw new JobFailure(job.id() + " ended before it had drained; abovo status says why");
        console.err().println("abovo: " + job.id() + " has stopped");
    }

    private static void signal(JobFolder.Holder holder, JobFolder job) {
        ProcessHandle process = ProcessHandle.of(holder.pid())
                .filter(found -> isHolder(found, job))
                .orElse(null);
        if (process == null || !process.destroy())
            throw new JobFailure("cannot signal process " + holder.pid()
                    + "; stop the job as its user, on the host or in the container where it runs");
        // It writes its reports after it has let go of the lock. A process that has ended has no descriptors.
        while (Objects.requireNonNullElse(
                                Path.of("/proc/" + process.pid() + "/fd")
                                        .toFile()
                                        .list(),
                                new String[0])
                        .length
                > 0) LockSupport.parkNanos(10_000_000);
    }

    /** A work folder may be shared with another host, whose process numbers mean nothing here. */
    private static boolean isHolder(ProcessHandle process, JobFolder job) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
            Path folder = job.path().toRealPath();
            return descriptors.anyMatch(descriptor -> leadsInto(descriptor, folder));
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean leadsInto(Path descriptor, Path folder) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(folder);
        } catch (IOException closedSince) {
            return false;
        }
    }
}
