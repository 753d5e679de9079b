package dev.abovo.perf;

import static java.util.Objects.requireNonNull;

import dev.abovo.icff.Appender;
import dev.abovo.icff.BlockCache;
import dev.abovo.icff.Crew;
import dev.abovo.icff.GenerationWriter;
import dev.abovo.icff.Icff;
import dev.abovo.icff.IcffSchema;
import dev.abovo.icff.Searcher;
import dev.abovo.icff.Vintage;
import dev.abovo.icff.Workshop;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.memory.Text;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Publication;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ICFF in some generations of equal size. It sorts in about the memory that RocksDB's memtables take. */
final class IcffContender implements IcffRace.Contender, Crew {
    private static final long SORT_BYTES = 1536 << 20;

    private final Path path;
    private final long cacheBytes;
    private final int generations;
    private final Ledger ledger = new Ledger(SORT_BYTES);
    private final Grant working = ledger.grant(0);
    private final Scratch[] scratches = new Scratch[IcffRace.THREADS];
    private @Nullable Grant cache;
    private @Nullable Searcher searcher;

    IcffContender(Path folder, long cacheBytes, int generations) {
        path = folder.resolve("records.icff");
        this.cacheBytes = cacheBytes;
        this.generations = generations;
        Arrays.setAll(scratches, _ -> new Scratch(working, Ledger.SLAB));
    }

    @Override
    public void build(long records) {
        Workshop shop = new Workshop(
                ledger,
                SORT_BYTES,
                new SpillArea(Disk.REAL, path.resolveSibling("work"), SpillArea.Compression.AUTO),
                this,
                IcffRace.BATCH);
        for (int generation = 0; generation < generations; generation++) {
            try (Grant buffers = ledger.grant(4 << 20);
                    Publication publication = new Publication(Disk.REAL)) {
                Output output =
                        publication.open(path.toString(), buffers, buffers.limit(), new Output.Mode(true, false));
                List<Appender> targets =
                        List.of(new Appender(output::append, path.toFile().length()));
                try (GenerationWriter writer = new GenerationWriter(
                        new IcffSchema("", false, List.of("")), targets, shop, GenerationWriter.Indexer.NONE, true)) {
                    IcffRace.inBatches(
                            records * generation / generations,
                            records * (generation + 1) / generations,
                            (thread, from, count) -> add(writer, thread, from, count));
                    writer.finish(Vintage.now());
                }
                publication.publish(true);
            }
        }
    }

    private void add(GenerationWriter writer, int thread, long from, int count) {
        Scratch scratch = scratches[thread];
        byte[] key = new byte[IcffRace.KEY_BYTES];
        byte[] record = new byte[IcffRace.RECORD_BYTES];
        long keys = scratch.column(count);
        long records = scratch.column(count);
        for (int row = 0; row < count; row++) {
            IcffRace.key(from + row, key);
            IcffRace.record(from + row, record);
            Mem.setWord(keys, row, Text.of(scratch, key));
            Mem.setWord(records, row, Text.of(scratch, record));
        }
        writer.add(thread, scratch, keys, Columns.sequence(scratch, from, count), records, count);
        scratch.reset();
    }

    @Override
    public void open() {
        closeFile();
        cache = ledger.grant(cacheBytes);
        searcher = new Searcher(Icff.openSerial(path), 0, new BlockCache(cache));
    }

    @Override
    public long find(int thread, byte[][] wanted) {
        Scratch scratch = scratches[thread];
        long keys = scratch.column(wanted.length);
        for (int row = 0; row < wanted.length; row++) Mem.setWord(keys, row, Text.of(scratch, wanted[row]));
        long records = scratch.column(wanted.length);
        long counts = scratch.zeroed(8L * wanted.length);
        requireNonNull(searcher).find(scratch, keys, wanted.length, records, counts, false);
        long digest = 0;
        for (int row = 0; row < wanted.length; row++) {
            if (Mem.word(counts, row) != 0)
                digest += IcffRace.digest(Mem.getLong(Text.address(Mem.word(records, row)) + 3));
        }
        scratch.reset();
        return digest;
    }

    @Override
    public int size() {
        return IcffRace.THREADS;
    }

    @Override
    public void each(int count, IntConsumer task) {
        IcffRace.onEachThread(thread -> {
            for (int number = thread; number < count; number += size()) task.accept(number);
        });
    }

    @Override
    public void drain(Supplier<@Nullable Task> tasks) {
        AtomicLong claimed = new AtomicLong();
        AtomicLong turn = new AtomicLong();
        IcffRace.onEachThread(thread -> {
            for (; ; scratches[thread].reset()) {
                Task task;
                long number;
                synchronized (this) {
                    task = tasks.get();
                    number = claimed.getAndIncrement();
                }
                if (task == null) return;
                task.run(thread, scratches[thread], step -> {
                    while (turn.get() != number) LockSupport.parkNanos(10_000);
                    step.run();
                    turn.incrementAndGet();
                });
            }
        });
    }

    private void closeFile() {
        if (searcher != null) searcher.file().close();
        if (cache != null) cache.close();
    }

    @Override
    public void close() {
        closeFile();
        working.close();
        ledger.close();
    }
}
