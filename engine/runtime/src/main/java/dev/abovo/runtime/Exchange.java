package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Carries batches from senders, such as the partitions of a flow, to a component that reads them later or elsewhere.
 * What crosses it is a {@link Frame}, so nothing that arrives points into the sender's memory.
 */
public interface Exchange {
    /** Called from workers, several at once. */
    void send(Worker worker, int sender, Batch batch);

    /** What one sender has sent so far, in its order. Callers take turns. */
    Cursor cursor(int sender);

    interface Cursor {
        long END = Long.MAX_VALUE;

        /** The place of the next batch among those of all senders, or {@link #END}. */
        long sequence();

        /** Moves past the next batch, and returns the work of handing it to a consumer on a worker. */
        Runnable next(Worker worker, BiConsumer<Worker, Batch> consumer);
    }

    /** The batches of some cursors, in the order in which they were sent. */
    static Source inSequence(List<Cursor> cursors, BiConsumer<Worker, Batch> consumer) {
        return worker -> {
            Cursor first = Collections.min(cursors, Comparator.comparingLong(Cursor::sequence));
            return first.sequence() == Cursor.END ? null : first.next(worker, consumer);
        };
    }
}
