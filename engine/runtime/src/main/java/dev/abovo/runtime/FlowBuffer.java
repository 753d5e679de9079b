package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.RowStore;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;

/** The exchange within one process: it keeps batches until their consumer can take them, on disk if need be. */
public final class FlowBuffer implements Exchange {
    private final Wiring wiring;
    private final RowLayout layout;
    private final RowStore store;
    private final Map<Integer, NavigableMap<Long, Page>> senders = new ConcurrentHashMap<>();

    public FlowBuffer(Wiring wiring, RowLayout layout, long memory) {
        this.wiring = wiring;
        this.layout = layout;
        store = new RowStore(wiring.grant(memory), wiring.job().spillArea());
        wiring.whenFinished(store::close);
    }

    private NavigableMap<Long, Page> pages(int sender) {
        return senders.computeIfAbsent(sender, _ -> new ConcurrentSkipListMap<>());
    }

    @Override
    public void send(Worker worker, int sender, Batch batch) {
        long sequence = worker.ordinals(1);
        pages(sender)
                .put(
                        sequence,
                        store.add(
                                Columns.filled(batch.scratch(), Frame.encode(layout, batch, sender, sequence), 1), 1));
    }

    @Override
    public Cursor cursor(int sender) {
        NavigableMap<Long, Page> pages = pages(sender);
        return new Cursor() {
            @Override
            public long sequence() {
                return pages.isEmpty() ? END : pages.firstKey();
            }

            @Override
            public Runnable next(Worker worker, BiConsumer<Worker, Batch> consumer) {
                Map.Entry<Long, Page> first = pages.pollFirstEntry();
                return () -> {
                    long frame = Mem.word(store.load(first.getValue(), worker.scratch()), 0);
                    consumer.accept(worker, Frame.decode(layout, worker.scratch(), frame, sender, first.getKey()));
                    store.free(first.getValue());
                };
            }
        };
    }

    /** Pumps all that was sent to a consumer, in order, and forgets it. */
    public void drain(BiConsumer<Worker, Batch> consumer) {
        if (!senders.isEmpty())
            wiring.pump(Exchange.inSequence(
                    senders.keySet().stream().map(this::cursor).toList(), consumer));
    }
}
