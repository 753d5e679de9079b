package dev.abovo.runtime;

import dev.abovo.memory.Batch;

/** A running total over the batches of a flow, in their order. */
public final class Tally {
    private final Gate gate;
    private long total;

    public Tally(Workers workers) {
        gate = new Gate(workers);
    }

    /** Adds a batch's amount, and returns the total of the batches before it. */
    public long add(Worker worker, Batch batch, long amount) {
        gate.enter(worker);
        long before = total;
        total += amount;
        gate.leave(worker, batch);
        return before;
    }
}
