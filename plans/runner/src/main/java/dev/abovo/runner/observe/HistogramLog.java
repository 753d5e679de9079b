package dev.abovo.runner.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Wiring;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** A run's histograms as an HdrHistogram log: one interval for each, tagged {@code LABEL.NAME}. */
public final class HistogramLog {
    private HistogramLog() {}

    /** Copies of those of a component that hold anything, by name. */
    public static Map<String, Histogram> histograms(Meter meter) {
        Map<String, Histogram> all = new LinkedHashMap<>();
        all.put(Meter.BATCH_LATENCY, requireNonNull(meter.latencies()));
        all.putAll(meter.histograms());
        all.replaceAll((_, histogram) -> histogram.copy());
        all.values().removeIf(histogram -> histogram.getTotalCount() == 0);
        return all;
    }

    public static String of(Outcome outcome) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        HistogramLogWriter log = new HistogramLogWriter(new PrintStream(bytes, true, UTF_8));
        long startMillis = System.currentTimeMillis() - outcome.nanos() / 1_000_000;
        log.outputLogFormatVersion();
        log.outputStartTime(startMillis);
        log.outputBaseTime(startMillis);
        log.outputLegend();
        for (Wiring component : outcome.job().components()) {
            histograms(component.meter()).forEach((name, histogram) -> {
                histogram.setTag((component.node().label() + "." + name).replaceAll("[,\\s]", "_"));
                log.outputIntervalHistogram(0, outcome.nanos() / 1e9, histogram);
            });
        }
        return bytes.toString(UTF_8);
    }
}
