package dev.abovo.connectors.database;

import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Frame;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies of the batches that a statement has taken since it began, kept until the database has given its verdict. Each
 * COPY costs the server as much as thousands of rows, so the room doubles while all goes well, and shrinks at a refusal.
 */
final class Unconfirmed {
    private static final int MAX_MORSELS = 32;

    /**
     * @param rows the numbers of the {@code count} rows that were sent
     * @param failures those of the rows that were not
     */
    record Sent(long frame, long rows, int count, List<Routine.Failure> failures) {}

    private final RowLayout layout;
    private final Scratch kept;
    private final Scratch restored;
    private final long morselBytes;
    private final List<Sent> batches = new ArrayList<>();
    private long bytes;
    private int morsels = 1;

    Unconfirmed(Wiring wiring, RowLayout layout) {
        this.layout = layout;
        Grant grant = wiring.grant(0);
        kept = wiring.job().newScratch(grant);
        restored = wiring.job().newScratch(grant);
        morselBytes = wiring.job().options().morselBytes();
    }

    /** The part of keeping a batch that can be done beside other workers. */
    long pack(Batch batch) {
        return Frame.encode(layout, batch, 0, 0);
    }

    void add(long packed, Subset sent, List<Routine.Failure> failures) {
        long rows = 0;
        if (sent.rows() != 0) {
            rows = kept.column(sent.size());
            Mem.copy(sent.rows(), rows, 8L * sent.size());
        }
        batches.add(new Sent(Text.copy(kept, packed), rows, sent.size(), failures));
        // Failures are on the heap, and large beside a row.
        bytes += Text.length(packed) + (long) SqlErrors.MAX_REASON * failures.size();
    }

    boolean isFull() {
        return bytes >= morsels * morselBytes;
    }

    List<Sent> batches() {
        return batches;
    }

    /** The whole batch, which lasts until the next call. */
    Batch restore(Sent sent) {
        restored.reset();
        return Frame.decode(layout, restored, sent.frame(), 0, 0);
    }

    void clear(boolean accepted) {
        morsels = accepted ? Math.min(2 * morsels, MAX_MORSELS) : 1;
        batches.clear();
        kept.reset();
        bytes = 0;
    }
}
