package dev.abovo.components.sort;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.Merger;
import dev.abovo.sortmerge.SortedRows;
import dev.abovo.sortmerge.Sorter;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A {@link Sorter} at work in a job: workers add rows, and then it pumps them out in order. */
public final class RowSorter {
    private static final int BATCH_ROWS = 4096;

    private final Wiring wiring;
    private final Grant grant;
    private final Sorter sorter;
    private volatile boolean used;

    public RowSorter(Wiring wiring, Grant grant) {
        this(wiring, grant, null);
    }

    /** One whose runs all go to, or come from, a checkpoint. */
    RowSorter(Wiring wiring, Grant grant, @Nullable SpillFile kept) {
        this.wiring = wiring;
        this.grant = grant;
        sorter = new Sorter(grant, wiring.job().spillArea(), wiring.workers().count(), kept);
        wiring.whenFinished(sorter::close);
    }

    /** Lets it drop any row that cannot be among the first so many. */
    void keepOnly(long rows) {
        sorter.keepOnly(rows);
    }

    long dropped() {
        return sorter.dropped();
    }

    /** Adds records, which keep their order where their keys are equal. */
    public void add(Worker worker, long keys, RowLayout layout, Batch batch) {
        Scratch scratch = batch.scratch();
        long rows = scratch.column(batch.size());
        int count = sorter.contenders(worker.index(), scratch, keys, batch.size(), rows);
        long ordinals = Columns.sequence(scratch, worker.ordinals(count), count);
        if (count == batch.size()) {
            add(worker, keys, ordinals, layout, batch);
        } else if (count > 0) {
            add(worker, Columns.gather(scratch, keys, rows, count), ordinals, layout, batch.select(rows, count));
        }
    }

    public void add(Worker worker, long keys, long ordinals, RowLayout layout, Batch batch) {
        add(
                worker,
                keys,
                ordinals,
                layout.pack(batch, grant, Math.max(sorter.workingBytes(), grant.limit() / 2)),
                batch.size());
    }

    public void add(Worker worker, long keys, long ordinals, long payloads, int rows) {
        if (!used) used = true;
        sorter.add(worker.index(), keys, ordinals, payloads, rows);
    }

    private void inParallel(int count, IntConsumer task) {
        wiring.workers().each(count, (worker, number) -> wiring.timed(worker, () -> task.accept(number)));
    }

    /** Ends the adding, and returns the pages of each run. */
    List<List<Page>> finishRuns() {
        inParallel(wiring.workers().count(), sorter::finishLane);
        return sorter.runs();
    }

    void adopt(List<List<Page>> runs) {
        used = true;
        sorter.adopt(runs);
    }

    /** Pumps the rows out, and then frees all that the sorter held. */
    public void drain(BiConsumer<Worker, SortedRows> consumer) {
        if (!used) return;
        inParallel(wiring.workers().count(), sorter::finishLane);
        Merger merger =
                sorter.merge(Math.clamp(wiring.job().options().morselBytes() / 32, 1, BATCH_ROWS), this::inParallel);
        wiring.pump(worker -> {
            Merger.Range range = merger.claim();
            return range == null
                    ? null
                    : () -> {
                        try (range) {
                            consumer.accept(worker, range.merge(worker.scratch()));
                        }
                    };
        });
        sorter.close();
        grant.close();
    }

    public void drainRecords(RowLayout layout, BiConsumer<Worker, Batch> consumer) {
        drain((worker, rows) -> consumer.accept(
                worker, layout.unpack(worker.scratch(), rows.payloads(worker.scratch()), rows.count(), true)));
    }

    /** Keys that order by columns of words that are not negative, such as ordinals. */
    public static long keysOf(Scratch scratch, int rows, long... columns) {
        long keys = scratch.column(rows);
        long bytes = scratch.allocate(8L * columns.length * rows);
        for (int row = 0; row < rows; row++) {
            Mem.setWord(keys, row, Text.ofShort(bytes, 8L * columns.length));
            for (long column : columns) {
                Mem.putLong(bytes, Long.reverseBytes(Mem.word(column, row)));
                bytes += 8;
            }
        }
        return keys;
    }

    /** How to hold what the consumers of a port need. */
    public static RowLayout layoutFor(Port port) {
        return new RowLayout(port.codec(), port.demand(), port.flow().intact());
    }
}
