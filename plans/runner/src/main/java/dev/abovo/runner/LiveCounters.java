package dev.abovo.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.recovery.JobFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;
import org.agrona.concurrent.status.CountersManager;
import org.agrona.concurrent.status.CountersReader;

/**
 * Publishes a running job's counts as Agrona counters, in a mapped file in its folder, which {@code status} reads. A job
 * that ends within the first interval pays nothing for them.
 */
final class LiveCounters implements AutoCloseable {
    private static final String FILE = "counters";
    private static final long INTERVAL_NANOS = 500_000_000;

    private final Job job;
    private final Map<AtomicCounter, LongSupplier> sources = new LinkedHashMap<>();
    private boolean closed;

    LiveCounters(Job job) {
        this.job = job;
        Thread.ofPlatform().name("counters").daemon().start(() -> {
            do {
                LockSupport.parkNanos(INTERVAL_NANOS);
            } while (update());
        });
    }

    private synchronized boolean update() {
        JobFolder folder = job.folder();
        if (closed) return false;
        try {
            if (sources.isEmpty() && folder != null) create(folder.path().resolve(FILE));
        } catch (IOException e) {
            // The job matters more than the view of it.
            return false;
        }
        sources.forEach((counter, source) -> counter.setRelease(source.getAsLong()));
        return true;
    }

    private void create(Path path) throws IOException {
        Map<String, LongSupplier> counts = new LinkedHashMap<>();
        counts.put("phase", () -> job.stage() / Node.STAGES_PER_PHASE);
        counts.put("compute points", job::computePoints);
        counts.put("bytes read", job.bytesRead()::sum);
        counts.put("bytes of input", job.inputBytes()::sum);
        counts.put("bytes of memory", job.ledger()::used);
        counts.put("bytes spilled", job.spillArea()::spilledBytes);
        for (Wiring component : job.components()) {
            counts.put(component.node().label() + ": records received", component.meter()::received);
            counts.put(component.node().label() + ": records rejected", component.meter()::rejected);
        }
        // Writing the file out first means that a full disk cannot fault under the mapping.
        Files.write(path, new byte[counts.size() * (CountersReader.METADATA_LENGTH + CountersReader.COUNTER_LENGTH)]);
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size());
            CountersManager manager = new CountersManager(metadata(mapped), values(mapped), UTF_8);
            counts.forEach((name, source) -> sources.put(manager.newCounter(name), source));
        }
    }

    private static int split(ByteBuffer file) {
        return file.capacity()
                / (CountersReader.METADATA_LENGTH + CountersReader.COUNTER_LENGTH)
                * CountersReader.METADATA_LENGTH;
    }

    private static UnsafeBuffer metadata(ByteBuffer file) {
        return new UnsafeBuffer(file, 0, split(file));
    }

    private static UnsafeBuffer values(ByteBuffer file) {
        return new UnsafeBuffer(file, split(file), file.capacity() - split(file));
    }

    /** The counts of a job in another process, by name; none if it has published none yet. */
    static Map<String, Long> read(JobFolder folder) {
        Map<String, Long> counts = new LinkedHashMap<>();
        try (FileChannel file = FileChannel.open(folder.path().resolve(FILE))) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
            new CountersReader(metadata(mapped), values(mapped), UTF_8)
                    .forEach((long value, int _, String name) -> counts.put(name, value));
        } catch (IOException _) {
            // It has only just started, or just ended.
        }
        return counts;
    }

    @Override
    public synchronized void close() {
        closed = true;
    }
}
