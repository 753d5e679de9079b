package dev.abovo.runtime;

import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Where an operator puts its records. Pushing a batch runs every consumer of the port on it, on the same thread. */
public final class Port {
    /** @param mixed whether other flows feed the same input */
    private record Consumer(Wiring target, int input, boolean mixed) {}

    private final Flow flow;
    private final List<Consumer> consumers = new ArrayList<>();
    private final Demand demand = new Demand();
    private final LongAdder records = new LongAdder();
    private @Nullable RecordCodec codec;

    Port(Flow flow) {
        this.flow = flow;
    }

    void connect(Wiring target, int input, boolean mixed, Demand wanted) {
        consumers.addFirst(new Consumer(target, input, mixed));
        demand.add(wanted);
    }

    public Flow flow() {
        return flow;
    }

    /** Made on first use, since most reject and log ports never carry a record. */
    public RecordCodec codec() {
        RecordCodec known = codec;
        if (known == null) codec = known = new RecordCodec(flow.format());
        return known;
    }

    public boolean isConnected() {
        return !consumers.isEmpty();
    }

    /** A copy of what the consumers need. */
    public Demand demand() {
        return demand.copy();
    }

    public long records() {
        return records.sum();
    }

    public void push(Worker worker, Batch batch) {
        if (batch.size() == 0) return;
        records.add(batch.size());
        for (int i = 0; i < consumers.size(); i++) {
            Consumer consumer = consumers.get(i);
            consumer.target()
                    .deliver(worker, consumer.input(), consumer.mixed() ? batch.slice(0, batch.size(), false) : batch);
        }
    }

    /** Counts records that go nowhere, without the cost of making a batch of them. */
    public void discard(long count) {
        records.add(count);
    }

    void end() {
        for (Consumer consumer : consumers) consumer.target().flowEnded(consumer.input());
    }
}
