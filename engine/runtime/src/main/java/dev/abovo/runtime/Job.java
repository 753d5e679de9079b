package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Numa;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.mfs.Publication;
import dev.abovo.mfs.Refusal;
import dev.abovo.runtime.recovery.JobFolder;
import dev.abovo.runtime.recovery.JobName;
import dev.abovo.runtime.recovery.Journal;
import dev.abovo.runtime.recovery.Recovery;
import dev.abovo.runtime.recovery.StageInputs;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a graph, a stage at a time. Within a stage, components finish one after another, each after those that feed
 * it; while one pumps its records, all workers carry them through everything downstream, up to the components that hold
 * them. A continuous job runs its one stage again and again, with fresh operators: each run is a compute point.
 */
public final class Job implements AutoCloseable {
    private final Graph graph;
    private final JobOptions options;
    private final boolean tracked;
    private final Ledger ledger;
    private final SpillArea spillArea;
    private final Grant scratches;
    private final Numa numa;
    private final Pacing pacing;
    private final Map<String, Wiring> components = new LinkedHashMap<>();
    private final NavigableMap<Integer, List<Wiring>> stages = new TreeMap<>();
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final List<Runnable> stoppers = new CopyOnWriteArrayList<>();
    private final List<Participant> participants = new CopyOnWriteArrayList<>();
    private final List<Runnable> tidiers = new CopyOnWriteArrayList<>();
    private final LongAdder computePoints = new LongAdder();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final LongAdder inputBytes = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    private volatile @Nullable Recovery recovery;
    private volatile @Nullable Publication publication;
    private volatile int stage;
    private volatile boolean draining;
    private volatile Workers workers;
    private Origins origins;
    private StageInputs inputs = new StageInputs();
    private int resumedAfter = Journal.NO_STAGE;
    private boolean moving;
    private boolean succeeded;

    /** Builds every operator, and touches no file. */
    public Job(Graph graph, JobOptions options, boolean tracked) {
        this.graph = graph;
        this.tracked = tracked;
        this.options = options;
        ledger = new Ledger(options.maxCore());
        spillArea = new SpillArea(
                options.disk(), options.workFolder(), options.tuning().compression());
        scratches = ledger.grant(0);
        numa = Objects.requireNonNullElseGet(options.tuning().numa(), Numa::ofHost);
        workers = newWorkers();
        origins = new Origins(workers);
        MemoryShares shares = new MemoryShares(graph, options);
        for (Node node : graph.nodes()) {
            Wiring wiring = new Wiring(this, node, shares.of(node), tracked);
            components.put(node.label(), wiring);
            stages.computeIfAbsent(node.stage(), _ -> new ArrayList<>()).add(wiring);
        }
        for (Node node : graph.nodes().reversed()) component(node.label()).build(this::component);
        pacing = new Pacing(
                components.values(), () -> draining || recovery().folder().isAskedToDrain());
    }

    private Workers newWorkers() {
        return new Workers(options.workers(), () -> newScratch(scratches), numa);
    }

    public void run() {
        run(false);
    }

    /**
     * Runs or resumes the job, or throws {@link JobFailure}.
     *
     * @param trusting whether to resume even after phases that read what cannot be compared
     */
    public void run(boolean trusting) {
        JobName name = graph.name();
        if (name == null) {
            if (isContinuous())
                throw new JobFailure("a continuous job cannot be sampled, since it consumes what it reads");
            stages.values().forEach(this::move);
            return;
        }
        Recovery held = new Recovery(options.disk(), options.workFolder(), name);
        recovery = held;
        resumedAfter = held.resume(graph::rulesThrough, trusting);
        try {
            held.runsContinuously(isContinuous());
            if (isContinuous()) {
                runComputePoints(held);
            } else {
                runStages(held);
            }
            held.finish();
            succeeded = true;
        } catch (RuntimeException | Error failure) {
            if (!(failure instanceof Refusal)) held.failed(String.valueOf(failure.getMessage()));
            throw failure;
        }
    }

    private void runStages(Recovery held) {
        if (resumedAfter != Journal.NO_STAGE && resumedAfter < stages.lastKey())
            origins.restore(checkpoints(), resumedAfter, grantUntilEnd(0));
        for (int number : stages.tailMap(resumedAfter, false).keySet()) runStage(held, number);
    }

    private void runComputePoints(Recovery held) {
        pacing.open();
        while (held.isInDoubt() || pacing.awaitNext()) {
            runStage(held, stages.firstKey());
            computePoints.increment();
            tidy();
            renew();
        }
    }

    /** Leaves nothing of a compute point but counts and what is {@link Lasting}, so that memory stays flat. */
    private void renew() {
        stoppers.clear();
        shared.clear();
        scratches.close();
        workers = newWorkers();
        origins = new Origins(workers);
        for (Node node : graph.nodes().reversed()) component(node.label()).rebuild();
    }

    public boolean isContinuous() {
        return pacing.hasFeeds();
    }

    /** How many this run has committed. */
    public long computePoints() {
        return computePoints.sum();
    }

    /** Has a continuous job commit what has arrived, and then end well. Called from another thread. */
    public void drain() {
        draining = true;
    }

    private void runStage(Recovery held, int number) {
        stage = number;
        inputs = new StageInputs();
        participants.clear();
        Publication outputs = held.newPublication();
        publication = outputs;
        try (outputs) {
            try {
                move(requireNonNull(stages.get(number)));
            } catch (JobFailure failure) {
                salvage(held, outputs, failure);
                // What a file that was cut short makes a reader say is misleading.
                inputs.requireNoneShrank();
                throw failure;
            }
            inputs.requireNoneShrank();
            boolean isLast = number == stages.lastKey();
            if (!isLast) origins.save(checkpoints(), number, grantUntilEnd(0));
            held.commit(
                    new Recovery.Stage(number, isLast, () -> graph.rulesThrough(number), inputs, participants),
                    outputs,
                    outputs.flush(true));
        }
        release();
    }

    private void move(List<Wiring> stageComponents) {
        moving = false;
        for (Wiring component : stageComponents) {
            if (component.node().role() != Node.Role.WRITES) component.start();
        }
        for (Wiring component : stageComponents) {
            if (component.node().role() == Node.Role.WRITES) component.start();
        }
        moving = true;
        for (Wiring component : stageComponents) component.log("start");
        for (Wiring component : stageComponents) component.finish();
    }

    /** A stage that could not even start leaves the rejects of the run before in place. */
    private void salvage(Recovery held, Publication outputs, JobFailure failure) {
        try {
            if (moving) held.salvage(outputs, outputs.flush(false));
        } catch (JobFailure also) {
            failure.addSuppressed(also);
        }
    }

    /** Rolls back the stage at hand, for a process that is about to end. A commit that has begun is completed first. */
    public void abandon(String why) {
        for (Runnable stopper : stoppers) stopper.run();
        Recovery held = recovery;
        if (held == null) return;
        synchronized (held) {
            Publication outputs = publication;
            if (outputs != null) outputs.abandon();
            held.failed(why);
            held.close();
        }
    }

    /** Has something run when a signal stops the job, on another thread. It must return promptly, and not throw. */
    public void onStop(Runnable stopper) {
        stoppers.add(stopper);
    }

    /** Has an outside system commit with the stage at hand. */
    public void join(Participant participant) {
        participants.add(participant);
    }

    /** Claims a folder or file, by its real path, for this job alone. Throws {@link Refusal} if another has it. */
    public void own(Path path, String name) {
        recovery().own(path, name);
    }

    /** Has something run once the stage at hand is past undoing, unless the process ends first. It must not throw. */
    public void onceFinal(Runnable tidier) {
        tidiers.add(tidier);
    }

    private void tidy() {
        tidiers.forEach(Runnable::run);
        tidiers.clear();
    }

    Recovery recovery() {
        Recovery held = recovery;
        if (held == null)
            throw new JobFailure(
                    "a micrograph, or a sample of a job, cannot use a queue or a scan's state, or change a table");
        return held;
    }

    /** An id that is the same in every run of one job or compute point, until that has succeeded or been rolled back. */
    public String runId() {
        return recovery().runId();
    }

    /** Where the job keeps its state; null until it runs. */
    public @Nullable JobFolder folder() {
        Recovery held = recovery;
        return held == null ? null : held.folder();
    }

    SpillArea checkpoints() {
        return new SpillArea(
                options.disk(),
                requireNonNull(folder()).path(),
                options.tuning().compression(),
                "a checkpoint",
                "undo the job with abovo rollback, and run it again");
    }

    StageInputs inputs() {
        return inputs;
    }

    /** The stage that is running. */
    public int stage() {
        return stage;
    }

    /** The last stage that an earlier run had finished, or {@link Journal#NO_STAGE}. */
    public int resumedAfter() {
        return resumedAfter;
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

    /** The outputs of the stage at hand. */
    public Publication publication() {
        return requireNonNull(publication);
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

    /** Memory that lasts until the stage at hand has ended. Not for an operator that is only being built. */
    public Grant grantUntilEnd(long limit) {
        Grant grant = ledger.grant(limit);
        atEnd(grant::close);
        return grant;
    }

    /** The one object of a class that this job's components have in common. */
    public synchronized <T> T shared(Class<T> type, Supplier<T> maker) {
        return type.cast(shared.computeIfAbsent(type, _ -> maker.get()));
    }

    /** Runs when the stage at hand has been committed, or has failed. */
    public synchronized void atEnd(Runnable release) {
        releases.push(release);
    }

    private synchronized void release() {
        while (!releases.isEmpty()) releases.pop().run();
    }

    /** Frees everything. Only now is a job that succeeded forgotten, so that a rerun until then finds it done. */
    @Override
    public void close() {
        try (Recovery held = recovery) {
            for (Wiring component : components.values()) component.release();
            release();
            for (Wiring component : components.values()) {
                Lasting lasting = component.lasting();
                if (lasting != null) lasting.close();
            }
            scratches.close();
            ledger.close();
            if (held != null && succeeded && held.forget()) tidy();
        }
    }
}
