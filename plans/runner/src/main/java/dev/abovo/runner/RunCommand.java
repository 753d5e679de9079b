package dev.abovo.runner;

import dev.abovo.components.Setting;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.cli.Options;

final class RunCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("run", "PLAN", "Runs a job, or resumes it after its last checkpoint.");
    }

    @Override
    public Options options() {
        return PlanArguments.options()
                .addOption(Arguments.flag("resume", "resumes even after phases that read a pipe, table or program"))
                .addOption(Arguments.option(
                        "tracking", "FILE.json", "writes counts, times and memory there, also on failure"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        long start = System.nanoTime();
        JobOptions options = PlanArguments.jobOptions(arguments);
        String trackingPath = arguments.value("tracking", Setting::text, () -> "");
        Graph graph = PlanArguments.graph(arguments);
        try (Tracking tracking = new Tracking(trackingPath);
                Job job = new Job(graph, options, !trackingPath.isEmpty())) {
            Thread onSignal = new Thread(() -> {
                job.abandon("stopped by a signal");
                tracking.write(job, "stopped", start, null);
            });
            Runtime.getRuntime().addShutdownHook(onSignal);
            try (Progress _ = new Progress(job, console.err());
                    LiveCounters _ = new LiveCounters(job)) {
                job.run(arguments.has("resume"));
            } catch (RuntimeException | Error failure) {
                tracking.write(job, "failed", start, failure.getMessage());
                throw failure;
            } finally {
                forget(onSignal);
            }
            try {
                tracking.write(job, "succeeded", start, null);
            } catch (JobFailure failure) {
                // The exit code asks for a rerun, which must find the job done.
                job.abandon("");
                throw failure;
            }
            console.err().println(Summary.of(job, start));
        }
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException signalled) {
            // The hook is running, and the process ends with the signal's code when it has.
            while (true) LockSupport.park();
        }
    }
}
