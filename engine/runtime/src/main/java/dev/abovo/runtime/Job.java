package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Numa;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.mfs.Publication;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/**
 * One run of a graph. Components finish one after another, each after those that feed it; while one pumps its records,
 * all workers carry them through everything downstream, up to the components that hold them.
 */
public final class Job implements AutoCloseable {
    private static final long MAX_OUTPUT_BUFFERS = 4 << 20;

    /** A worker's columns take several times the bytes of its morsel. */
    private static final int SCRATCH_PER_MORSEL_BYTE = 24;

    private final JobOptions options;
    private final boolean tracked;
    private final Ledger ledger;
    private final SpillArea spillArea;
    private final Publication publication;
    private final Workers workers;
    private final Origins origins;
    private final Map<String, Wiring> components = new LinkedHashMap<>();
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final LongAdder inputBytes = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();

    /** Builds every operator, and touches no file. */
    public Job(Graph graph, JobOptions options, boolean tracked) {
        this.tracked = tracked;
        this.options = options;
        ledger = new Ledger(options.maxCore());
        spillArea = new SpillArea(
                options.disk(), options.workFolder(), options.tuning().compression());
        publication = new Publication(options.disk());
        Grant scratches = grantUntilEnd(0);
        workers = new Workers(
                options.workers(),
                () -> newScratch(scratches),
                Objects.requireNonNullElseGet(options.tuning().numa(), Numa::ofHost));
        origins = new Origins(workers);
        for (Node node : graph.nodes())
            components.put(node.label(), new Wiring(this, node, memoryOf(node, graph), tracked));
        for (Node node : graph.nodes().reversed()) component(node.label()).build(this::component);
    }

    /** After the workers and the outputs have theirs, the components that hold records share max-core equally. */
    private long memoryOf(Node node, Graph graph) {
        if (node.role() != Node.Role.WRITES && node.role() != Node.Role.HOLDS) return 0;
        long allBuffers = 0;
        int holders = 0;
        for (Node each : graph.nodes()) {
            if (each.role() == Node.Role.WRITES) allBuffers += idealBuffers(each);
            if (each.role() == Node.Role.HOLDS) holders++;
        }
        long outputs = Math.min(allBuffers, options.maxCore() / 16);
        if (node.role() == Node.Role.WRITES) return (long) ((double) outputs / allBuffers * idealBuffers(node));
        if (options.tuning().operatorBytes() > 0) return options.tuning().operatorBytes();
        long scratch = (long) workers.count() * options.morselBytes() * SCRATCH_PER_MORSEL_BYTE;
        long share = (options.maxCore() - options.maxCore() / 16 - scratch - outputs) / holders;
        return node.maxCore() > 0 ? Math.min(node.maxCore(), share) : share;
    }

    private static long idealBuffers(Node output) {
        return MAX_OUTPUT_BUFFERS * Math.min(output.depth(), 16);
    }

    /** Runs the job and publishes its outputs, or throws {@link JobFailure}. */
    public void run() {
        for (Wiring component : components.values()) {
            if (component.node().role() != Node.Role.WRITES) component.start();
        }
        for (Wiring component : components.values()) {
            if (component.node().role() == Node.Role.WRITES) component.start();
        }
        try {
            for (Wiring component : components.values()) component.log("start");
            for (Wiring component : components.values()) component.finish();
        } catch (JobFailure failure) {
            try {
                publication.publish(false);
            } catch (JobFailure also) {
                failure.addSuppressed(also);
            }
            throw failure;
        }
        publication.publish(true);
    }

    /** Drops the staged outputs of a job that the process is about to take down with it. */
    public void abandon() {
        publication.abandon();
    }

    public Wiring component(String label) {
        return requireNonNull(components.get(label), label);
    }

    public Collection<Wiring> components() {
        return Collections.unmodifiableCollection(components.values());
    }

    /** Whether latencies, and the counts of ports that nothing reads, will be reported. */
    public boolean isTracked() {
        return tracked;
    }

    public JobOptions options() {
        return options;
    }

    public Ledger ledger() {
        return ledger;
    }

    public SpillArea spillArea() {
        return spillArea;
    }

    public Publication publication() {
        return publication;
    }

    public Workers workers() {
        return workers;
    }

    public Origins origins() {
        return origins;
    }

    /** The size of the inputs, as far as it is known. */
    public LongAdder inputBytes() {
        return inputBytes;
    }

    public LongAdder bytesRead() {
        return bytesRead;
    }

    /** A scratch for a batch at a time. */
    public Scratch newScratch(Grant grant) {
        return new Scratch(grant, Math.max(64 << 10, 6 * options.morselBytes()));
    }

    public Grant grantUntilEnd(long limit) {
        Grant grant = ledger.grant(limit);
        atEnd(grant::close);
        return grant;
    }

    public synchronized void atEnd(Runnable release) {
        releases.push(release);
    }

    @Override
    public synchronized void close() {
        publication.close();
        for (Wiring component : components.values()) component.release();
        while (!releases.isEmpty()) releases.pop().run();
        ledger.close();
    }
}
