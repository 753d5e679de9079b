package dev.abovo.runner;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Publication;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Skew;
import dev.abovo.runtime.Wiring;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The JSON account of a run. Its file is claimed before the job starts, and replaced atomically at its end. */
final class Tracking implements AutoCloseable {
    private final Publication publication = new Publication(Disk.REAL);
    private final Grant grant = new Ledger(0).grant(0);
    private @Nullable Output output;

    /** An empty path asks for no tracking. */
    Tracking(String path) {
        if (!path.isEmpty()) output = publication.open(path, grant, 0, Output.Mode.REPLACE);
    }

    /** Only the first call writes. */
    synchronized void write(Job job, String status, long startNanos, @Nullable String error) {
        if (output == null) return;
        output.append(Json.of(job, status, startNanos, error));
        output = null;
        publication.publish(true);
    }

    @Override
    public synchronized void close() {
        publication.close();
        grant.close();
    }

    /** Apart, so that only a tracked job loads the library. */
    private static final class Json {
        static byte[] of(Job job, String status, long startNanos, @Nullable String error) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (JsonGenerator json = new JsonFactory().createGenerator(bytes).useDefaultPrettyPrinter()) {
                json.writeStartObject();
                json.writeStringField("status", status);
                if (error != null) json.writeStringField("error", error);
                json.writeNumberField("seconds", seconds(System.nanoTime() - startNanos));
                json.writeNumberField(
                        "cpu_seconds",
                        seconds(ProcessHandle.current()
                                .info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .toNanos()));
                json.writeNumberField("threads", job.workers().count());
                json.writeNumberField("max_core_bytes", job.options().maxCore());
                json.writeNumberField("peak_memory_bytes", job.ledger().peak());
                json.writeNumberField("spilled_bytes", job.spillArea().spilledBytes());
                json.writeObjectFieldStart("components");
                for (Wiring component : job.components()) write(json, component);
                json.writeEndObject();
                json.writeEndObject();
                json.writeRaw('\n');
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes.toByteArray();
        }

        private static BigDecimal seconds(long nanos) {
            return BigDecimal.valueOf(nanos / 1000, 6);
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
            if (component.node().role() == Node.Role.WRITES) json.writeNumberField("written", meter.written());
            json.writeNumberField("rejected", meter.rejected());
            json.writeNumberField("skipped", meter.skipped());
            json.writeNumberField("worker_seconds", seconds(meter.nanos()));
            write(json, "batch_latency_nanos", requireNonNull(meter.latencies()));
            for (Map.Entry<String, LongSupplier> figure : meter.figures().entrySet())
                json.writeNumberField(figure.getKey(), figure.getValue().getAsLong());
            for (Map.Entry<String, Histogram> histogram : meter.histograms().entrySet())
                write(json, histogram.getKey(), histogram.getValue());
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
}
