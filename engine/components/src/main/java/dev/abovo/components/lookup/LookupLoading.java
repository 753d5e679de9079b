package dev.abovo.components.lookup;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Key;
import dev.abovo.components.join.KeyedRows;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.icff.Icff;
import dev.abovo.icff.Searcher;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import org.jspecify.annotations.Nullable;

/** Fills a lookup from a flow: a hash table while that fits and no order is needed, and otherwise a {@link WorkIndex}. */
final class LookupLoading implements Operator {
    private final Wiring wiring;
    private final LookupTable table;
    private final @Nullable SavedIndex saved;
    private final Key fields;
    private final RowLayout layout;
    private final boolean broadcast;
    private @Nullable LookupRun run;
    private @Nullable KeyedRows hashed;
    private volatile @Nullable WorkIndex index;
    private @Nullable Grant hashedMemory;

    LookupLoading(Wiring wiring, LookupTable table, @Nullable SavedIndex saved) {
        this.wiring = wiring;
        this.table = table;
        this.saved = saved;
        fields = table.key().fields();
        layout = table.layout();
        broadcast = wiring.node().inputs().getFirst().layout().dealing() == Layout.Dealing.BROADCAST;
    }

    private long memory() {
        return requireNonNull(run).memory();
    }

    @Override
    public void start() {
        run = new LookupRun(wiring, table, true);
        boolean sorted = saved != null || table.key().test() != null || table.isUsedFor(Lookup.Use.RANGES);
        if (sorted) return;
        hashedMemory = wiring.job().grantUntilEnd(memory() - memory() / 4);
        hashed = new KeyedRows(wiring, hashedMemory);
    }

    @Override
    public Demand demand(int input) {
        return layout.demand().add(fields.demand()).add(Batch.ORIGIN);
    }

    @Override
    public void accept(Worker worker, int input, Batch all) {
        Batch batch = broadcast ? Columns.where(all, Origin.partitions(all), 0) : all;
        if (batch.size() == 0) return;
        fields.requireValid(wiring, worker, batch);
        requireNonNull(run).noteRecord(widest(batch));
        long firstOrdinal = worker.ordinals(batch.size());
        if (hashed == null || index != null || !hashed.add(worker, fields.of(batch), layout, batch, firstOrdinal))
            index().add(worker.index(), batch, firstOrdinal);
    }

    /** No less than what is kept of any record of a batch. */
    private long widest(Batch batch) {
        long bytes = 0;
        for (int field : layout.demand().columns()) {
            long stored = batch.stored(field);
            int longest = 0;
            for (int row = 0; row < batch.size(); row++) {
                long text = Mem.word(stored, row);
                if (text != Word.NULL) longest = Math.max(longest, Text.length(text));
            }
            bytes += longest;
        }
        return bytes;
    }

    private synchronized WorkIndex index() {
        WorkIndex made = index;
        if (made == null) {
            index = made = new WorkIndex(
                    table.key(),
                    layout,
                    wiring.job(),
                    JobCrew.workshop(wiring, hashed == null ? memory() : memory() / 4));
            wiring.whenFinished(made::close);
        }
        return made;
    }

    @Override
    public void finish() {
        try {
            requireNonNull(run).open(Searchable.packed(rows(run), layout));
        } catch (JobFailure failure) {
            throw wiring.failure(String.valueOf(failure.getMessage()));
        }
    }

    /** Tells {@code abovo size} that a table which does not fit goes to disk twice: to be sorted, and to be searched. */
    private void noteFootprint(long inMemory, long onDisk) {
        wiring.grant(wiring.memory())
                .spillsAs((limit, growth) ->
                        inMemory * growth.overall() <= limit * 0.75 ? 0 : (long) (2 * onDisk * growth.overall()));
    }

    private RowFinder rows(LookupRun run) {
        ChronicleRows reused = saved == null ? null : saved.current();
        wiring.meter().report("index_reused", () -> reused == null ? 0 : 1);
        if (reused != null) {
            run.noteRecord(reused.recordBytes());
            return reused;
        }
        if (hashed != null && index == null) {
            hashed.seal();
            noteFootprint(requireNonNull(hashedMemory).used(), hashedMemory.used() / 2);
            return new HashedRows(hashed);
        }
        WorkIndex sorting = index();
        if (hashed != null)
            hashed.giveUp((worker, keys, first, rows, count) -> sorting.add(
                    worker.index(),
                    worker.scratch(),
                    keys,
                    Columns.sequence(worker.scratch(), first, count),
                    rows,
                    count));
        Icff file = sorting.finish();
        wiring.job().atEnd(file::close);
        noteFootprint(sorting.residentBytes(), file.generations().getFirst().bytes());
        boolean fits = hashed == null && sorting.residentBytes() <= run.memory() / 2;
        wiring.meter()
                .report(
                        "bytes_on_disk",
                        () -> fits ? 0 : file.generations().getFirst().bytes());
        IcffRows onDisk = new IcffRows(new Searcher(file, 0, run.newCache(fits ? 0 : run.memory())));
        Grant grant = wiring.job().grantUntilEnd(run.memory());
        if (saved != null) saved.save(wiring, onDisk, grant);
        RowFinder sorted = fits ? new ResidentRows(onDisk, grant) : onDisk;
        LookupKey.FieldTest test = table.key().test();
        return test == null ? sorted : test.over(onDisk, sorted, grant);
    }
}
