package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.source.Spelling;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numa;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.RowStore;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.SortedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The operator of {@link RunMicrograph}. It sorts its input into requests, and runs each as a job of one thread, in their order. */
final class Micrographs implements Operator {
    private static final long MIN_MAX_CORE = 2 << 20;

    /** A micrograph stays on the NUMA node of the worker that runs it. */
    private static final Numa WHERE_IT_IS = Numa.described(BitSet.valueOf(new long[] {1}), _ -> 0);

    private final Wiring wiring;
    private final RunMicrograph.Settings settings;
    private final Port out;
    private final RowLayout layout;
    private final RowSorter sorter;
    private final Gate gate;
    private final JobOptions options;
    private final @Nullable Histogram latencies;

    // The request that is being gathered.
    private final RowStore store;
    private final List<Page> pages = new ArrayList<>();
    private byte[] key = {};
    private String shownKey = "";
    private @Nullable Graph graph;

    Micrographs(Wiring wiring, RunMicrograph.Settings settings) {
        this.wiring = wiring;
        this.settings = settings;
        out = wiring.port("out");
        Flow input = wiring.node().inputs().getFirst();
        layout = input.rowLayout(PackedRecords.demand(input.format()).add(Batch.ORIGIN));
        sorter = new RowSorter(wiring, wiring.grant(wiring.memory() / 3));
        gate = new Gate(wiring.workers());
        store = new RowStore(wiring.grant(wiring.memory() / 6), wiring.job().spillArea());
        wiring.whenFinished(store::close);
        latencies = wiring.meter().histogram("request_nanos");
        JobOptions outer = wiring.job().options();
        JobOptions.Tuning tuning = outer.tuning();
        options = new JobOptions(
                Math.max(MIN_MAX_CORE, wiring.memory() / 2),
                1,
                outer.workFolder(),
                outer.disk(),
                new JobOptions.Tuning(
                        tuning.morselBytes(),
                        tuning.operatorBytes(),
                        tuning.hashMask(),
                        tuning.compression(),
                        false,
                        WHERE_IT_IS));
    }

    @Override
    public Demand demand(int input) {
        return layout.demand().add(settings.key().demand());
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        sorter.add(worker, settings.key().ofValid(wiring, worker, batch), layout, batch);
    }

    @Override
    public void finish() {
        sorter.drain(this::gather);
        wiring.workers().once(worker -> wiring.timed(worker, () -> run(worker)));
    }

    private void gather(Worker worker, SortedRows sorted) {
        Scratch scratch = worker.scratch();
        Batch batch = layout.unpack(scratch, sorted.payloads(scratch), sorted.count(), true);
        long keys = sorted.keys(scratch);
        long packed = PackedRecords.pack(batch);
        gate.enter(worker);
        for (int from = 0, to = 0; from < batch.size(); from = to) {
            while (to < batch.size() && Text.equal(Mem.word(keys, to), Mem.word(keys, from))) to++;
            byte[] next = Text.bytes(Mem.word(keys, from));
            if (!Arrays.equals(next, key)) run(worker);
            if (pages.isEmpty()) {
                key = next;
                shownKey = settings.key().show(batch, from);
                graph = graphFor(worker, batch, from);
            }
            pages.add(store.add(packed + 8L * from, to - from));
        }
    }

    private Graph graphFor(Worker worker, Batch batch, int row) {
        long named = settings.planField() < 0 ? Word.NULL : Mem.word(batch.values(settings.planField()), row);
        String name = named == Word.NULL || named == Word.BAD
                ? ""
                : Text.string(named).stripTrailing();
        Graph found = settings.graphs().get(name);
        if (found == null)
            throw new JobFailure(wiring.about(
                    worker,
                    batch,
                    row,
                    Spelling.unknown("plan", name, settings.graphs().keySet())));
        return found;
    }

    /** The micrograph's own worker sends the results on in this one's name. */
    private void run(Worker worker) {
        if (pages.isEmpty()) return;
        long start = System.nanoTime();
        AtomicReference<@Nullable RuntimeException> downstream = new AtomicReference<>();
        Consumer<Batch> reply = batch -> {
            try {
                out.push(worker, withoutOrigins(batch));
            } catch (RuntimeException failure) {
                downstream.set(failure);
                throw failure;
            }
        };
        try (Job job = new Job(requireNonNull(graph), options, false)) {
            job.shared(MicrographRequest.class, () -> new MicrographRequest(store, pages, reply));
            job.run();
            for (Wiring component : job.components())
                wiring.meter().addRejected(component.meter().rejected());
        } catch (JobFailure failure) {
            if (downstream.get() == null) throw wiring.failure("request " + shownKey + ": " + explain(failure));
        }
        RuntimeException failure = downstream.get();
        if (failure != null) throw failure;
        pages.forEach(store::free);
        pages.clear();
        if (latencies != null) latencies.recordValue(System.nanoTime() - start);
    }

    /** A run-micrograph has no threshold of its own, so the usual advice would mislead. */
    private static String explain(JobFailure failure) {
        return String.valueOf(failure.getMessage())
                .replace("set reject-threshold to", "set reject-threshold inside the micrograph to");
    }

    private Batch withoutOrigins(Batch batch) {
        ColumnBatch copy = new ColumnBatch(out.codec(), batch.scratch(), batch.size(), false);
        for (int field = 0; field < out.codec().fieldCount(); field++) copy.withStored(field, batch.stored(field));
        return copy;
    }
}
