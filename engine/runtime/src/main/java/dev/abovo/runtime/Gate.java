package dev.abovo.runtime;

import dev.abovo.memory.Batch;

/** Lets morsels through a stretch of code one at a time, in their order. A morsel that ends has left every gate. */
public final class Gate {
    private final Workers workers;
    private volatile long passed;

    public Gate(Workers workers) {
        this.workers = workers;
    }

    public void enter(Worker worker) {
        workers.await(worker, () -> workers.noneBetween(passed, worker.morsel));
    }

    /** Lets the next morsel in at once, if this batch is its morsel's last. */
    public void leave(Worker worker, Batch batch) {
        if (batch.isLast()) leave(worker);
    }

    /** Lets the next morsel in at once; this one will not come again. */
    public void leave(Worker worker) {
        passed = worker.morsel;
    }
}
