package dev.abovo.runner.observe;

import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;

/** Records a run with Flight Recorder, with an event around each piece of a component's work. */
public final class Profile implements Observer {
    static final String WORK = "abovo.Work";
    static final String SAMPLE = "jdk.ExecutionSample";

    /** The JDK's own settings would also record the command line and the environment, where secrets are. */
    private static final List<String> PLAIN_EVENTS =
            List.of("jdk.GarbageCollection", "jdk.GCHeapSummary", "jdk.Compilation", "jdk.Deoptimization");

    private static final long MAX_BYTES = 64 << 20;

    @Name(WORK)
    @Category("Abovo")
    @StackTrace(false)
    static final class Work extends Event {
        @SuppressWarnings("UnusedVariable") // Flight Recorder reads it.
        private String component = "";
    }

    private final Recording recording = new Recording();
    private final String path;
    private final PrintStream err;

    public Profile(String path, PrintStream err) {
        this.path = path;
        this.err = err;
        recording.enable(Work.class).withThreshold(Duration.ofNanos(10_000));
        recording.enable(SAMPLE).withPeriod(Duration.ofMillis(5));
        recording.enable("jdk.NativeMethodSample").withPeriod(Duration.ofMillis(20));
        recording.enable("jdk.CPULoad").withPeriod(Duration.ofSeconds(1));
        PLAIN_EVENTS.forEach(recording::enable);
        recording.setMaxSize(MAX_BYTES);
        try {
            recording.setDestination(EventFile.inFolder(path));
        } catch (IOException e) {
            throw new JobFailure("write " + path, e);
        }
    }

    @Override
    public void starting(Job job) {
        for (Wiring component : job.components()) {
            String label = component.node().label();
            component.meter().traceWith(work -> {
                Work event = new Work();
                event.component = label;
                event.begin();
                work.run();
                event.commit();
            });
        }
        recording.start();
    }

    /** After a signal, Flight Recorder writes the file itself as the JVM ends. */
    @Override
    public void ended(Outcome outcome) {
        if (outcome.status() == Outcome.Status.STOPPED) return;
        recording.stop();
        try {
            err.print(Attribution.of(Path.of(path)));
        } catch (IOException e) {
            throw new JobFailure("read the profile " + path, e);
        }
    }

    @Override
    public void close() {
        recording.close();
    }
}
