package dev.abovo.components.lookup;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.Lookup;
import dev.abovo.icff.BlockCache;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Wiring;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What a lookup holds during one phase: its records, the files loaded through it, its memory and its counts. */
final class LookupRun {
    private final Wiring wiring;
    private final LookupTable table;
    private final long memory;
    private final Grant scratches;
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();
    private final @Nullable Histogram latencies;
    private final List<BlockCache> caches = new CopyOnWriteArrayList<>();
    private final AtomicLong recordBytes = new AtomicLong();
    private @Nullable Searchable own;
    private @Nullable LoadedFiles files;

    LookupRun(Wiring wiring, LookupTable table, boolean hasRecords) {
        this.wiring = wiring;
        this.table = table;
        boolean loads = table.isUsedFor(Lookup.Use.TEMPLATE);
        memory = loads && hasRecords ? wiring.memory() / 2 : wiring.memory();
        scratches = wiring.job().grantUntilEnd(0);
        latencies = wiring.meter().histogram("lookup_latency_nanos");
        wiring.meter().report("hits", hits::sum);
        wiring.meter().report("misses", misses::sum);
        wiring.meter()
                .report(
                        "blocks_read",
                        () -> caches.stream().mapToLong(BlockCache::blocksRead).sum());
        wiring.meter()
                .report(
                        "cache_hits",
                        () -> caches.stream().mapToLong(BlockCache::hits).sum());
        if (loads) {
            files = new LoadedFiles(wiring, table, newCache(memory / 2), memory / 2, this::noteRecord);
            wiring.job().atEnd(files::close);
        }
    }

    /** The memory for its own records. */
    long memory() {
        return memory;
    }

    long recordBytes() {
        return recordBytes.get();
    }

    /** Notes that a record has so many bytes. */
    void noteRecord(long bytes) {
        recordBytes.accumulateAndGet(bytes, Math::max);
    }

    BlockCache newCache(long bytes) {
        BlockCache cache = new BlockCache(wiring.job().grantUntilEnd(bytes));
        caches.add(cache);
        return cache;
    }

    /** Lets rules search, until the phase ends. */
    void open(@Nullable Searchable records) {
        own = records;
        table.serve(this);
        wiring.job().atEnd(() -> table.serve(null));
    }

    Searchable table(long identifier) {
        return identifier == Lookup.OWN ? requireNonNull(own) : files().get(identifier);
    }

    @SuppressWarnings("ReferenceEquality")
    void requireStill(long identifier, Searchable searched) {
        if (table(identifier) != searched) throw LoadedFiles.notLoaded();
    }

    LoadedFiles files() {
        return requireNonNull(files);
    }

    Scratch newScratch() {
        return new Scratch(scratches);
    }

    long clock() {
        return latencies == null ? 0 : System.nanoTime();
    }

    /** Counts searches that were made together, each of which is taken to have had its share of the time. */
    void count(long counts, int rows, long started) {
        if (latencies == null || rows == 0) return;
        latencies.recordValueWithCount(Math.max(0, System.nanoTime() - started) / rows, rows);
        long missed = 0;
        for (int row = 0; row < rows; row++) missed += Mem.word(counts, row) - 1 >>> 63;
        hits.add(rows - missed);
        misses.add(missed);
    }
}
