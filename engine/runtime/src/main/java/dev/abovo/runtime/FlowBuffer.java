package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.RowStore;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;

/** Keeps a flow that arrives before its consumer can take it, on disk if need be, and plays it back in order. */
public final class FlowBuffer {
    private final Wiring wiring;
    private final RowLayout layout;
    private final RowStore store;
    private final NavigableMap<Long, Page> pages = new ConcurrentSkipListMap<>();

    public FlowBuffer(Wiring wiring, RowLayout layout, long memory) {
        this.wiring = wiring;
        this.layout = layout;
        store = new RowStore(wiring.grant(memory), wiring.job().spillArea());
        wiring.whenFinished(store::close);
    }

    public void add(Worker worker, Batch batch) {
        pages.put(worker.ordinals(1), store.add(layout.pack(batch), batch.size()));
    }

    /** Pumps the records to a consumer, and forgets them. */
    public void drain(BiConsumer<Worker, Batch> consumer) {
        if (pages.isEmpty()) return;
        wiring.pump(worker -> {
            Map.Entry<Long, Page> first = pages.pollFirstEntry();
            return first == null
                    ? null
                    : () -> {
                        long rows = store.load(first.getValue(), worker.scratch());
                        consumer.accept(
                                worker,
                                layout.unpack(
                                        worker.scratch(), rows, first.getValue().rows(), true));
                        store.free(first.getValue());
                    };
        });
    }
}
