package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.KeptPages;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A flow that crosses from one stage to a later one, by way of a checkpoint. Each batch is a page of packed rows. */
public record SavedFlow(String name, Flow flow) {
    private static final int MAX_BUFFER_BYTES = Ledger.SLAB - 2 * Disk.SECTOR;

    public Operator saving(Wiring wiring) {
        return new Operator() {
            private final RowLayout layout = flow.checkpointLayout();
            private final NavigableMap<Long, Page> pages = new ConcurrentSkipListMap<>();
            private final List<SpillFile.Writer> writers = new ArrayList<>();
            private @Nullable KeptPages kept;

            @Override
            public Demand demand(int input) {
                return layout.demand();
            }

            @Override
            public void start() {
                // Made first, the grant is freed last: after any write that is still under way.
                Grant grant = wiring.grant(wiring.memory());
                kept = wiring.createCheckpoint(name);
                int workers = wiring.workers().count();
                while (writers.size() < workers)
                    writers.add(kept.file()
                            .writer(grant, Math.clamp(wiring.memory() / workers, Disk.SECTOR, MAX_BUFFER_BYTES)));
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                pages.put(
                        worker.ordinals(1),
                        writers.get(worker.index()).writeRows(batch.scratch(), layout.pack(batch), batch.size()));
            }

            @Override
            public void finish() {
                for (SpillFile.Writer writer : writers) writer.flush();
                requireNonNull(kept).save(List.of(List.copyOf(pages.values())));
            }
        };
    }

    public Operator restoring(Wiring wiring) {
        return new Operator() {
            @Override
            public void finish() {
                RowLayout layout = flow.checkpointLayout();
                KeptPages kept = wiring.openCheckpoint(name);
                Iterator<Page> pages = kept.restore().getFirst().iterator();
                wiring.pump(worker -> {
                    if (!pages.hasNext()) return null;
                    Page page = pages.next();
                    return () -> {
                        Scratch scratch = worker.scratch();
                        long rows = scratch.column(page.rows());
                        Rows.split(scratch, kept.file().read(page, scratch), page.rows(), rows);
                        wiring.port("out").push(worker, layout.unpack(scratch, rows, page.rows(), true));
                    };
                });
            }
        };
    }
}
