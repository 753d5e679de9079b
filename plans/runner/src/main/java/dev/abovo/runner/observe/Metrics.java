package dev.abovo.runner.observe;

import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Wiring;
import java.time.Instant;
import java.util.function.Function;

/** A run's figures in Prometheus's text format. All are gauges, since each run replaces those of the last. */
public final class Metrics {
    private final StringBuilder text = new StringBuilder();
    private final String ofJob;
    private String family = "";

    private Metrics(String name) {
        ofJob = label("job_name", name);
    }

    public static String of(String name, Outcome outcome) {
        Job job = outcome.job();
        Metrics metrics = new Metrics(name);
        metrics.family("job_success", "1 if the run succeeded, else 0.")
                .sample("", outcome.status() == Outcome.Status.SUCCEEDED ? 1 : 0);
        metrics.family("job_end_timestamp_seconds", "When the run ended.")
                .sample("", Instant.now().getEpochSecond());
        metrics.family("job_duration_seconds", "Elapsed time.").sample("", Outcome.seconds(outcome.nanos()));
        metrics.family("job_cpu_seconds", "CPU time of the process.").sample("", Outcome.seconds(Outcome.cpuNanos()));
        metrics.family("job_read_records", "Records read from inputs.").sample("", outcome.read());
        metrics.family("job_written_records", "Records written to outputs.").sample("", outcome.written());
        metrics.family("job_rejected_records", "Records rejected.").sample("", outcome.rejected());
        metrics.family("job_max_core_bytes", "The memory allowed.")
                .sample("", job.options().maxCore());
        metrics.family("job_peak_memory_bytes", "The most memory held.")
                .sample("", job.ledger().peak());
        metrics.family("job_spilled_bytes", "Bytes written to spill files.")
                .sample("", job.spillArea().spilledBytes());
        metrics.family("component_received_records", "Records that reached a component.")
                .each(job, Meter::received);
        metrics.family("component_rejected_records", "Records that a component rejected.")
                .each(job, Meter::rejected);
        metrics.family("component_worker_seconds", "Time that workers spent in a component.")
                .each(job, meter -> Outcome.seconds(meter.nanos()));
        metrics.family("port_records", "Records that left by a port.");
        for (Wiring component : job.components()) {
            component.ports().forEach((port, counts) -> {
                if (!port.equals(Wiring.LOG))
                    metrics.sample(labels(component) + "," + label("port", port), counts.records());
            });
        }
        return metrics.text.toString();
    }

    private Metrics family(String name, String help) {
        family = "abovo_" + name;
        text.append("# HELP " + family + " " + help + "\n# TYPE " + family + " gauge\n");
        return this;
    }

    private void sample(String moreLabels, Number value) {
        text.append(family + "{" + ofJob + moreLabels + "} " + value + "\n");
    }

    private void each(Job job, Function<Meter, Number> figure) {
        for (Wiring component : job.components()) sample(labels(component), figure.apply(component.meter()));
    }

    private static String labels(Wiring component) {
        return "," + label("component", component.node().label());
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
