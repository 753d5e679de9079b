package dev.abovo.spark;

import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Wiring;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How a task ended. A fault in the data is reported here and not thrown, so that Spark does not try again.
 *
 * @param counts by label
 * @param lines the records and other lines that it read of a slice
 * @param samples for each outlet, if it was asked for them
 */
record TaskReport(
        int task,
        Map<String, Counts> counts,
        long lines,
        long spilledBytes,
        @Nullable Spool spool,
        List<List<byte[]>> samples,
        @Nullable String failure)
        implements Serializable {
    /** @param ports the records in each partition */
    record Counts(long received, long rejected, long skipped, long nanos, Map<String, long[]> ports)
            implements Serializable {
        static Counts of(Wiring component) {
            Map<String, long[]> ports = new HashMap<>();
            component.ports().forEach((name, port) -> {
                long[] partitions = port.partitions();
                partitions[0] += port.records() - LongStream.of(partitions).sum();
                if (!name.equals(Wiring.LOG)) ports.put(name, partitions);
            });
            Meter meter = component.meter();
            return new Counts(meter.received(), meter.rejected(), meter.skipped(), meter.nanos(), ports);
        }

        /** Adds these counts to a component's, or with the factor -1 takes them away. */
        void addTo(Wiring component, int factor) {
            Meter meter = component.meter();
            meter.addReceived(factor * received);
            meter.addRejected(factor * rejected);
            meter.addSkipped(factor * skipped);
            meter.addNanos(factor * nanos);
            ports.forEach((name, partitions) -> component
                    .port(name)
                    .add(LongStream.of(partitions).map(count -> factor * count).toArray()));
        }
    }
}
