package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.KeptPages;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.runtime.recovery.JobName;
import dev.abovo.runtime.recovery.Removal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One component's connections to a job: its ports, its memory, and the job's services. */
public final class Wiring {
    public static final String LOG = "log";
    public static final RecordType LOG_FORMAT = logFormat();

    private final Job job;
    private final Node node;
    private final Map<String, Port> ports = new LinkedHashMap<>();
    private final Meter meter;
    private final long memory;
    private final int[] openFlows;
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private Operator operator = new Operator() {};
    private final List<String> remarks;
    private final List<Grant> grants = new ArrayList<>();
    private long mostRecords = Long.MAX_VALUE;
    private volatile boolean stoppedEarly;
    private boolean turnsMatter;
    private @Nullable Lasting lasting;
    private BooleanSupplier heldBack = () -> false;

    Wiring(Job job, Node node, long memory, boolean keepLatencies) {
        this.job = job;
        this.node = node;
        this.memory = memory;
        remarks = new ArrayList<>(node.remarks());
        meter = new Meter(keepLatencies);
        node.ports()
                .forEach((name, flow) ->
                        ports.put(name, new Port(flow, job.workers().count(), keepLatencies)));
        openFlows = new int[node.inputs().size()];
        for (Node.Link link : node.links()) openFlows[link.input()]++;
    }

    private static RecordType logFormat() {
        List<Field> fields = new ArrayList<>();
        for (String name : List.of("node", "timestamp", "component", "subcomponent", "event_type")) {
            fields.add(new Field(
                    name,
                    new FieldType(Kind.STRING, FieldType.VARIABLE, "|", FieldType.ANY_SCALE, Set.of(), null, null)));
        }
        fields.add(RecordType.ofLines("event_text").field(0));
        return new RecordType(fields);
    }

    public Job job() {
        return job;
    }

    public Workers workers() {
        return job.workers();
    }

    public Node node() {
        return node;
    }

    public Meter meter() {
        return meter;
    }

    public Port port(String name) {
        return requireNonNull(ports.get(name), name);
    }

    public Map<String, Port> ports() {
        return Collections.unmodifiableMap(ports);
    }

    /** Its share of max-core, to be divided among its grants. */
    public long memory() {
        return memory;
    }

    /** Memory that is freed when the operator has finished. */
    public synchronized Grant grant(long limit) {
        Grant grant = job.ledger().grant(limit);
        if (limit > 0) grants.add(grant);
        whenFinished(grant::close);
        return grant;
    }

    /** Its grants that have a limit, also after they are closed. */
    public synchronized List<Grant> grants() {
        return List.copyOf(grants);
    }

    /** Has a source end early, once it has sent about so many records, for a sample. */
    public void stopAfter(long records) {
        mostRecords = records;
    }

    public boolean stoppedEarly() {
        return stoppedEarly;
    }

    /** Also runs if the job fails. */
    public synchronized void whenFinished(Runnable release) {
        releases.push(release);
    }

    /** Runs work that the operator does apart from taking a batch, and counts it as the component's time. */
    public void timed(Worker worker, Runnable work) {
        long outer = worker.downstreamNanos;
        worker.downstreamNanos = 0;
        long start = System.nanoTime();
        meter.run(work);
        long elapsed = System.nanoTime() - start;
        meter.addBatch(elapsed - worker.downstreamNanos);
        worker.downstreamNanos = outer + elapsed;
    }

    /** Pumps a source, as the component's own work. */
    public void pump(Source source) {
        workers().pump(new Source() {
            @Override
            public @Nullable Runnable claim(Worker worker) {
                if (mostRecords < Long.MAX_VALUE && port("out").records() >= mostRecords) {
                    stoppedEarly = true;
                    return null;
                }
                Runnable morsel = source.claim(worker);
                return morsel == null ? null : () -> timed(worker, morsel);
            }

            @Override
            public void cancel() {
                source.cancel();
            }
        });
    }

    /** Says that it reads a file, so that a checkpoint after it goes stale if that changes. Call it before reading. */
    public void reads(Path file) {
        job.inputs().addFile(file);
    }

    /** Says that it reads what cannot be compared later, such as "the table accounts". */
    public void readsUnrepeatable(String what) {
        job.inputs().addUnrepeatable(what);
    }

    /** The one object that it keeps until the job ends. A {@link Feed} must be made as the operator is built. */
    public <T extends Lasting> T lasting(Class<T> type, Supplier<T> maker) {
        if (lasting == null) lasting = maker.get();
        return type.cast(lasting);
    }

    @Nullable
    Lasting lasting() {
        return lasting;
    }

    /** Puts off a continuous job's next compute point for as long as a condition holds. */
    public void holdsBackWhile(BooleanSupplier condition) {
        heldBack = condition;
    }

    boolean isHeldBack() {
        return heldBack.getAsBoolean();
    }

    /** Says which of the records that keep arriving it took in this stage. */
    public void took(List<String> portion) {
        job.inputs().addPortion(node.label(), portion);
    }

    /** What it {@link #took} in a run of this stage that a database may have committed, and so must take again; or null. */
    public @Nullable List<String> portionInDoubt() {
        return job.recovery().portionInDoubt(node.label());
    }

    /** Has an input go when the stage is committed. */
    public void consumes(Removal removal) {
        job.inputs().addRemoval(removal);
    }

    /** A file that a later stage reads, also in another run. It is closed when the operator has finished. */
    public KeptPages createCheckpoint(String name) {
        return closedWhenFinished(KeptPages.create(job.checkpoints(), "pages-" + JobName.digest(name), grant(0)));
    }

    public KeptPages openCheckpoint(String name) {
        return closedWhenFinished(KeptPages.open(job.checkpoints(), "pages-" + JobName.digest(name), grant(0)));
    }

    private KeptPages closedWhenFinished(KeptPages kept) {
        whenFinished(kept::close);
        return kept;
    }

    /** A failure of this component. */
    public JobFailure failure(String message) {
        return new JobFailure(node.label() + ": " + message);
    }

    /** A message about one row of a batch, which names the component and the row's origin. */
    public String about(Worker worker, Batch batch, int row, String message) {
        String origin = job.origins().describe(worker, Origin.record(Mem.word(batch.stored(Batch.ORIGIN), row)));
        return node.label() + ": " + (origin.isEmpty() ? "" : origin + ": ") + message;
    }

    /** Builds the operator. Its consumers are built already, so it knows what they need. */
    void build(Function<String, Wiring> components) {
        operator = node.blueprint().build(this);
        turnsMatter = operator.turns() == Operator.Turns.MATTER;
        for (Port port : ports.values())
            turnsMatter |= operator.turns() == Operator.Turns.PASS_ON
                    && port.flow().layout().isParallel()
                    && port.turnsMatter();
        for (Node.Link link : node.links()) {
            components
                    .apply(link.label())
                    .port(link.port())
                    .connect(this, link.input(), openFlows[link.input()] > 1, operator.demand(link.input()));
        }
    }

    /** Builds a fresh operator for the next compute point. Its connections and its counts stay. */
    synchronized void rebuild() {
        grants.clear();
        operator = node.blueprint().build(this);
        for (Node.Link link : node.links()) openFlows[link.input()]++;
    }

    long recordsUsed() {
        return operator.recordsUsed();
    }

    boolean takesOverSort(List<KeyField> key, long more) {
        boolean taken = operator.takesOverSort(key, more);
        String remark = "groups first, and sorts only its results";
        if (taken && !remarks.contains(remark)) remarks.add(remark);
        return taken;
    }

    /** What the planner did or left out here. */
    public List<String> remarks() {
        return remarks;
    }

    boolean turnsMatter() {
        return turnsMatter;
    }

    /** Marks an operator that moves records between partitions. On one host they need not be copied to get there. */
    public Operator acrossExchange(Operator receiver) {
        return job.options().tuning().serialisesExchanges() ? new SerialisedInputs(this, receiver) : receiver;
    }

    void start() {
        operator.start();
    }

    void deliver(Worker worker, int input, Batch batch) {
        meter.addReceived(batch.size());
        timed(worker, () -> operator.accept(worker, input, batch));
    }

    void flowEnded(int input) {
        if (--openFlows[input] == 0) operator.ended(input);
    }

    void finish() {
        operator.finish();
        release();
        log("finish");
        for (Port port : ports.values()) port.end();
    }

    void log(String event) {
        Port port = port(LOG);
        if (!port.isConnected()) return;
        long written = meter.written();
        for (Map.Entry<String, Port> each : ports.entrySet()) {
            if (each.getKey().startsWith("out")) written += each.getValue().records();
        }
        String text = event.equals("start")
                ? ""
                : meter.received() + " records read, " + written + " written, " + meter.rejected() + " rejected";
        String host = Objects.requireNonNullElse(System.getenv("HOSTNAME"), "localhost")
                .replaceAll("[|\n]", "_");
        List<String> fields =
                List.of(host, Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(), node.label(), "", event, text);
        workers().once(worker -> port.push(worker, port.codec().of(worker.scratch(), List.of(fields))));
    }

    synchronized void release() {
        while (!releases.isEmpty()) releases.pop().run();
    }
}
