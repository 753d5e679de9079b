package dev.abovo.runner;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.abovo.runner.observe.Json;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Skew;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** The JSON account of a run. */
final class Tracking {
    private Tracking() {}

    static String of(Outcome outcome) {
        Job job = outcome.job();
        return Json.indented(json -> {
            json.writeStringField("status", outcome.status().word());
            if (outcome.error() != null) json.writeStringField("error", outcome.error());
            json.writeNumberField("seconds", Outcome.seconds(outcome.nanos()));
            json.writeNumberField("cpu_seconds", Outcome.seconds(Outcome.cpuNanos()));
            json.writeNumberField("threads", job.workers().count());
            json.writeNumberField("max_core_bytes", job.options().maxCore());
            json.writeNumberField("peak_memory_bytes", job.ledger().peak());
            json.writeNumberField("spilled_bytes", job.spillArea().spilledBytes());
            json.writeObjectFieldStart("components");
            for (Wiring component : job.components()) write(json, component);
            json.writeEndObject();
        });
    }

    private static void write(JsonGenerator json, String name, Histogram histogram) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeNumberField("count", histogram.getTotalCount());
        json.writeNumberField("p50", histogram.getValueAtPercentile(50));
        json.writeNumberField("p99", histogram.getValueAtPercentile(99));
        json.writeNumberField("max", histogram.getMaxValue());
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Wiring component) throws IOException {
        Meter meter = component.meter();
        json.writeObjectFieldStart(component.node().label());
        json.writeStringField("type", component.node().type());
        json.writeNumberField("received", meter.received());
        if (component.node().role() == Node.Role.WRITES || meter.written() > 0)
            json.writeNumberField("written", meter.written());
        json.writeNumberField("rejected", meter.rejected());
        json.writeNumberField("skipped", meter.skipped());
        json.writeNumberField("worker_seconds", Outcome.seconds(meter.nanos()));
        write(json, Meter.BATCH_LATENCY, requireNonNull(meter.latencies()));
        for (Map.Entry<String, LongSupplier> figure : meter.figures().entrySet())
            json.writeNumberField(figure.getKey(), figure.getValue().getAsLong());
        for (Map.Entry<String, Histogram> histogram : meter.histograms().entrySet())
            write(json, histogram.getKey(), histogram.getValue());
        MemoryAdvice.write(json, component);
        json.writeObjectFieldStart("ports");
        for (Map.Entry<String, Port> port : component.ports().entrySet()) {
            json.writeObjectFieldStart(port.getKey());
            json.writeNumberField("records", port.getValue().records());
            json.writeFieldName("partitions");
            long[] partitions = port.getValue().partitions();
            json.writeArray(partitions, 0, partitions.length);
            json.writeNumberField("skew_percent", Skew.percent(partitions));
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
