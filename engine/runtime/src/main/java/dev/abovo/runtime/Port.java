package dev.abovo.runtime;

import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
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
    private final List<Tap> taps = new ArrayList<>();
    private final Demand demand = new Demand();
    private final LongAdder records = new LongAdder();
    /** Each worker's count of the records in each partition. */
    private final long[] @Nullable [] partitions;

    private final boolean tracked;
    private @Nullable RecordCodec codec;

    Port(Flow flow, int workers, boolean tracked) {
        this.flow = flow;
        this.tracked = tracked;
        partitions = new long[flow.layout().isParallel() ? workers : 0][];
        if (flow.layout().isParallel()) demand.add(Batch.ORIGIN);
    }

    void connect(Wiring target, int input, boolean mixed, Demand wanted) {
        consumers.addFirst(new Consumer(target, input, mixed));
        demand.add(wanted);
    }

    /** A tap that looks at fields must come before the port's operator is built, which may otherwise prune them. */
    public void tap(Tap tap, Demand wanted) {
        taps.add(tap);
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
        return !consumers.isEmpty() || isTapped();
    }

    private boolean isTapped() {
        for (int i = 0; i < taps.size(); i++) {
            if (taps.get(i).wantsRecords()) return true;
        }
        return false;
    }

    /** Whether records must be pushed rather than {@link #discard}ed. */
    public boolean wantsRecords() {
        return isConnected() || (tracked && partitions.length > 0);
    }

    /** Whether a consumer's result depends on the order in which the partitions take turns. */
    public boolean turnsMatter() {
        for (Consumer consumer : consumers) {
            if (consumer.target().turnsMatter()) return true;
        }
        return false;
    }

    /** Whether its only consumer {@link Operator#takesOverSort}. */
    public boolean handsOverSort(List<KeyField> key, long memory) {
        return isPrivate() && consumers.getFirst().target().takesOverSort(key, memory);
    }

    /** How many records must be pushed; any after them may be {@link #skip}ped. */
    public long recordsUsed() {
        return isPrivate() && !flow.layout().isParallel()
                ? consumers.getFirst().target().recordsUsed()
                : Long.MAX_VALUE;
    }

    /** Counts records as if they had been pushed. */
    public void skip(long count) {
        discard(count);
        for (Consumer consumer : consumers) consumer.target().meter().addReceived(count);
    }

    /** Whether one consumer alone sees its records, and sees no others at that input. */
    private boolean isPrivate() {
        return consumers.size() == 1 && !isTapped() && !consumers.getFirst().mixed();
    }

    /** The records so far in each partition. */
    public long[] partitions() {
        if (partitions.length == 0) return new long[] {records()};
        long[] totals = new long[flow.depth()];
        for (long[] counts : partitions) {
            for (int i = 0; counts != null && i < counts.length; i++) totals[i] += counts[i];
        }
        return totals;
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
        if (partitions.length > 0) {
            long[] counts = partitions[worker.index()];
            if (counts == null) partitions[worker.index()] = counts = new long[flow.depth()];
            Origin.count(batch.stored(Batch.ORIGIN), batch.size(), counts);
        }
        for (int i = 0; i < taps.size(); i++) taps.get(i).see(worker, batch);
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

    /** Counts the records, in each partition, that passed the same port on other hosts. No worker may be running. */
    public void add(long[] more) {
        for (long count : more) records.add(count);
        if (partitions.length == 0) return;
        long[] counts = partitions[0];
        if (counts == null) partitions[0] = counts = new long[flow.depth()];
        for (int i = 0; i < more.length; i++) counts[i] += more[i];
    }

    void end() {
        for (Tap tap : taps) tap.ended();
        for (Consumer consumer : consumers) consumer.target().flowEnded(consumer.input());
    }
}
