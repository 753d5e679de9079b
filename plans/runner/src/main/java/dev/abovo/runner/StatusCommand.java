package dev.abovo.runner;

import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.recovery.JobFolder;
import dev.abovo.runtime.recovery.Journal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Options;

final class StatusCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("status", "[PLAN]", "Shows the jobs that are running or unfinished, or one of them.");
    }

    @Override
    public Options options() {
        return PlanArguments.ofJob();
    }

    @Override
    public void run(Arguments arguments, Console console) {
        Path work = PlanArguments.workFolder(arguments);
        List<JobFolder> jobs = arguments.operands(0, 1).isEmpty()
                ? JobFolder.allIn(work)
                : List.of(PlanArguments.jobFolder(arguments));
        jobs = jobs.stream().filter(job -> Files.isDirectory(job.path())).toList();
        if (jobs.isEmpty()) console.err().println("abovo: no such job is running or unfinished in " + work);
        for (JobFolder job : jobs) {
            try {
                console.out().println(job.isRunning() ? running(job) : ended(job));
            } catch (JobFailure unreadable) {
                console.out().println(job.id() + "  unreadable\n  " + unreadable.getMessage());
            }
        }
    }

    private static String running(JobFolder job) {
        JobFolder.Holder holder = job.holder();
        StringBuilder text = new StringBuilder(job.id() + "  running");
        if (holder != null)
            text.append("  %s\n  process %d, for %d s"
                    .formatted(
                            holder.plan(), holder.pid(), (System.currentTimeMillis() - holder.startMillis()) / 1000));
        LiveCounters.read(job).forEach((name, count) -> {
            if (count > 0 || name.equals("phase"))
                text.append("\n  %-40s %15s".formatted(name, Summary.grouped(count)));
        });
        return text.toString();
    }

    private static String ended(JobFolder job) {
        Journal journal = job.journal();
        JobFolder.Holder holder = job.holder();
        String plan = journal != null ? journal.plan() : holder != null ? holder.plan() : "";
        String error = journal == null ? "" : journal.error();
        String next = "a rerun starts from the beginning";
        if (journal != null && journal.state() == Journal.State.DONE) {
            next = "all is published, and a rerun only tidies up";
        } else if (journal != null && journal.isContinuous()) {
            next = "a rerun goes on after its last compute point";
        } else if (journal != null
                && journal.state() == Journal.State.UNFINISHED
                && journal.finished() != Journal.NO_STAGE) {
            next = "a rerun resumes after the checkpoint of phase " + journal.finished() / Node.STAGES_PER_PHASE;
        }
        return job.id() + (error.isEmpty() ? "  killed  " : "  failed  ") + plan + "\n"
                + (error.isEmpty() ? "" : error.indent(2)) + "  " + next;
    }
}
