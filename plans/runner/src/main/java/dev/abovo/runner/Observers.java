package dev.abovo.runner;

import dev.abovo.components.Setting;
import dev.abovo.runner.observe.HistogramLog;
import dev.abovo.runner.observe.JsonLog;
import dev.abovo.runner.observe.Metrics;
import dev.abovo.runner.observe.Observer;
import dev.abovo.runner.observe.OpenLineage;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runner.observe.Profile;
import dev.abovo.runner.observe.Watch;
import dev.abovo.runner.observe.WholeFile;
import dev.abovo.runner.page.Report;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.cli.Options;

/** The observers that a command line asks for, as one. */
final class Observers implements Observer {
    private final List<Observer> all = new ArrayList<>();
    private boolean ended;

    static Options addTo(Options options) {
        return options.addOption(Arguments.option(
                        "tracking", "FILE.json", "writes counts, times and memory there, also on failure"))
                .addOption(Arguments.option(
                        "report", "FILE.html", "writes a page with the graph and its figures, also on failure"))
                .addOption(Arguments.option("log", "FILE.jsonl", "appends a line of JSON for each event"))
                .addOption(Arguments.option("metrics", "FILE.prom", "writes Prometheus text metrics"))
                .addOption(Arguments.option("openlineage", "FILE.jsonl", "appends OpenLineage run events"))
                .addOption(
                        Arguments.option("job-name", "NAME", "what those four call the job (default: the plan's name)"))
                .addOption(Arguments.option("watch", "LABEL.PORT", "shows a sample of a port's records"))
                .addOption(Arguments.option("watch-records", "N", "the size of each sample (default: 10)"))
                .addOption(Arguments.option(
                        "profile", "FILE.jfr", "records with Flight Recorder, and shows each component's share"))
                .addOption(Arguments.option("histograms", "FILE.hlog", "writes the latencies as an HdrHistogram log"));
    }

    /** Whether any needs the job to keep its latencies and the counts of every partition. */
    static boolean needTracking(Arguments arguments) {
        return arguments.has("tracking") || arguments.has("report") || arguments.has("histograms");
    }

    /** The name of a plan's file, without its ending. */
    static String nameOf(String plan) {
        return String.valueOf(Path.of(plan).getFileName()).replaceFirst("\\.ya?ml$", "");
    }

    void open(Arguments arguments, PrintStream err) {
        UUID run = arguments.has("log") || arguments.has("openlineage") ? UUID.randomUUID() : new UUID(0, 0);
        List<Watch> watches = new ArrayList<>();
        if (asks(arguments, "log")) all.add(new JsonLog(path(arguments, "log"), name(arguments), run));
        if (asks(arguments, "tracking")) all.add(WholeFile.of(path(arguments, "tracking"), Tracking::of));
        if (asks(arguments, "metrics"))
            all.add(WholeFile.of(path(arguments, "metrics"), outcome -> Metrics.of(name(arguments), outcome)));
        if (asks(arguments, "openlineage"))
            all.add(new OpenLineage(path(arguments, "openlineage"), name(arguments), run));
        if (asks(arguments, "histograms")) all.add(WholeFile.of(path(arguments, "histograms"), HistogramLog::of));
        if (asks(arguments, "profile")) all.addFirst(new Profile(path(arguments, "profile"), err));
        if (arguments.has("watch")) all.add(new Watches(arguments, err, watches));
        if (asks(arguments, "report")) all.add(new Report(path(arguments, "report"), name(arguments), watches));
    }

    /** An empty path, as a scheduler's unset variable gives, asks for nothing. */
    private static boolean asks(Arguments arguments, String option) {
        return arguments.has(option) && !path(arguments, option).isEmpty();
    }

    private static String path(Arguments arguments, String option) {
        return arguments.values(option).getLast();
    }

    private static String name(Arguments arguments) {
        return arguments.value("job-name", Setting::text, () -> nameOf(arguments.operand()));
    }

    @Override
    public Graph instrument(Graph graph) {
        Graph instrumented = graph;
        for (Observer observer : all) instrumented = observer.instrument(instrumented);
        return instrumented;
    }

    @Override
    public synchronized void starting(Job job) {
        for (Observer observer : all) observer.starting(job);
    }

    /** Only the first call counts. An observer that fails does not keep the others from writing. */
    @Override
    public synchronized void ended(Outcome outcome) {
        if (ended) return;
        ended = true;
        RuntimeException first = null;
        for (Observer observer : all) {
            try {
                observer.ended(outcome);
            } catch (RuntimeException failure) {
                if (first == null) first = failure;
            }
        }
        if (first != null) throw first;
    }

    @Override
    public synchronized void close() {
        for (Observer observer : all) observer.close();
    }
}
