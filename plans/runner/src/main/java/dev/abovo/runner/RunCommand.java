package dev.abovo.runner;

import dev.abovo.compiler.Cluster;
import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.components.Setting;
import dev.abovo.memory.JobFailure;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.cli.Options;

final class RunCommand implements Command {
    /** Laying out a report's graph recurses along its flows. */
    private static final long HOOK_STACK_BYTES = 64 << 20;

    @Override
    public Synopsis synopsis() {
        return new Synopsis("run", "PLAN", "Runs a job, or resumes it after its last checkpoint.");
    }

    @Override
    public Options options() {
        return Observers.addTo(PlanArguments.options()
                .addOption(Arguments.flag("resume", "resumes even after phases that read a pipe, table or program"))
                .addOption(Arguments.option(
                        "on", "CLUSTER", "shares the work among a Spark cluster's hosts, such as spark://host:7077")));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        long start = System.nanoTime();
        JobOptions options = PlanArguments.jobOptions(arguments);
        String hosts = arguments.value("on", Setting::text, () -> "");
        if (!hosts.isEmpty() && (arguments.has("watch") || arguments.has("profile")))
            throw arguments.misuse("--watch and --profile see only this host, and so do not go with --on");
        try (Cluster cluster = Cluster.at(hosts);
                Observers observers = new Observers()) {
            Invocation invocation = PlanArguments.invocation(arguments);
            Graph compiled = PlanCompiler.compile(invocation);
            ReportPaths.check(arguments, invocation, compiled);
            observers.open(arguments, console.err());
            Graph graph = cluster.spread(invocation, observers.instrument(compiled), options);
            try (Job job = new Job(graph, options, Observers.needTracking(arguments))) {
                observers.starting(job);
                runObserved(job, arguments.has("resume"), observers, console, start);
            }
        }
    }

    private static void runObserved(Job job, boolean resumes, Observers observers, Console console, long start) {
        Thread onSignal = Thread.ofPlatform().stackSize(HOOK_STACK_BYTES).unstarted(() -> {
            job.abandon("stopped by a signal");
            endBadly(observers, new Outcome(job, Outcome.Status.STOPPED, null, System.nanoTime() - start), console);
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        try (Progress _ = new Progress(job, console.err());
                LiveCounters _ = new LiveCounters(job)) {
            job.run(resumes);
        } catch (RuntimeException | Error failure) {
            endBadly(
                    observers,
                    new Outcome(job, Outcome.Status.FAILED, failure.getMessage(), System.nanoTime() - start),
                    console);
            throw failure;
        } finally {
            forget(onSignal);
        }
        Outcome outcome = new Outcome(job, Outcome.Status.SUCCEEDED, null, System.nanoTime() - start);
        try {
            observers.ended(outcome);
        } catch (RuntimeException | Error failure) {
            // The exit code asks for a rerun, which must find the job done.
            job.abandon("");
            throw failure;
        }
        console.err().println(Summary.of(outcome));
    }

    /** A report that cannot be written must not hide why the job ended. */
    private static void endBadly(Observers observers, Outcome outcome, Console console) {
        try {
            observers.ended(outcome);
        } catch (RuntimeException also) {
            console.err().println("abovo: " + (also instanceof JobFailure ? also.getMessage() : also));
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
