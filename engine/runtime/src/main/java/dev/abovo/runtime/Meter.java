package dev.abovo.runtime;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;
import org.jspecify.annotations.Nullable;

/** What one component has done so far. Workers add to it as the job runs. */
public final class Meter {
    /** What reports call {@link #latencies}. */
    public static final String BATCH_LATENCY = "batch_latency_nanos";

    private final LongAdder received = new LongAdder();
    private final LongAdder written = new LongAdder();
    private final LongAdder rejected = new LongAdder();
    private final LongAdder skipped = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final @Nullable Histogram latencies;
    private final Map<String, LongSupplier> figures = new ConcurrentSkipListMap<>();
    private final Map<String, Histogram> histograms = new ConcurrentSkipListMap<>();

    private @Nullable Consumer<Runnable> tracer;

    Meter(boolean keepLatencies) {
        latencies = keepLatencies ? new SynchronizedHistogram(2) : null;
    }

    public void addReceived(long records) {
        received.add(records);
    }

    public void addWritten(long records) {
        written.add(records);
    }

    public void addRejected(long records) {
        rejected.add(records);
    }

    public void addSkipped(long lines) {
        skipped.add(lines);
    }

    /** Adds a figure of the component's own to tracking. */
    public void report(String name, LongSupplier figure) {
        figures.put(name, figure);
    }

    /** A histogram of the component's own for tracking, or null if the job is not tracked. */
    public @Nullable Histogram histogram(String name) {
        return latencies == null ? null : histograms.computeIfAbsent(name, _ -> new SynchronizedHistogram(2));
    }

    public Map<String, LongSupplier> figures() {
        return Collections.unmodifiableMap(figures);
    }

    public Map<String, Histogram> histograms() {
        return Collections.unmodifiableMap(histograms);
    }

    /** Has each piece of the component's work run through a profiler. Call it before the job runs. */
    public void traceWith(Consumer<Runnable> profiler) {
        tracer = profiler;
    }

    void run(Runnable work) {
        if (tracer == null) {
            work.run();
        } else {
            tracer.accept(work);
        }
    }

    /** Adds time that the component took on other hosts. */
    public void addNanos(long more) {
        nanos.add(more);
    }

    void addBatch(long ownNanos) {
        nanos.add(ownNanos);
        if (latencies != null) latencies.recordValue(Math.max(0, ownNanos));
    }

    /** The records that reached it, from its inputs or its files. */
    public long received() {
        return received.sum();
    }

    /** The records that it wrote to a file. */
    public long written() {
        return written.sum();
    }

    public long rejected() {
        return rejected.sum();
    }

    /** The empty and header lines that it passed over. */
    public long skipped() {
        return skipped.sum();
    }

    /** The time that workers spent in it, apart from the components downstream. */
    public long nanos() {
        return nanos.sum();
    }

    /** Nanoseconds per batch, if they were asked for. */
    public @Nullable Histogram latencies() {
        return latencies;
    }
}
