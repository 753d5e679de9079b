package dev.abovo.runner.observe;

import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a run ended, and after how long. */
public record Outcome(Job job, Status status, @Nullable String error, long nanos) {
    public enum Status {
        SUCCEEDED,
        FAILED,
        STOPPED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The records that it read from its inputs. */
    public long read() {
        long total = 0;
        for (Wiring component : job.components()) {
            if (component.node().role() == Node.Role.READS)
                total += component.meter().received();
        }
        return total;
    }

    /** The records that it wrote to its outputs, other than rejects and logs. */
    public long written() {
        long total = 0;
        for (Wiring component : job.components()) {
            Node node = component.node();
            if (node.inputs().isEmpty() || !node.inputs().getFirst().diagnostic())
                total += component.meter().written();
        }
        return total;
    }

    public long rejected() {
        long total = 0;
        for (Wiring component : job.components()) total += component.meter().rejected();
        return total;
    }

    public static long cpuNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }

    public static BigDecimal seconds(long nanos) {
        return BigDecimal.valueOf(nanos / 1000, 6);
    }
}
