package dev.abovo.components.partition;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Worker;

/** Chooses where each record goes. One instance serves all workers. */
interface Dealer {
    /** What it reads of the records, or with input 1 of its side flow. */
    default Demand demand(int input) {
        return new Demand();
    }

    /** The rows that can be dealt, carrying a column of plain words with each one's target. */
    Subset deal(Worker worker, Rejects rejects, Subset rows);

    /** Whether a record's target depends on nothing but the record, and what was studied. */
    default boolean isStateless() {
        return false;
    }

    /** Sees a batch of the flow that it has to learn from before it can deal. */
    default void study(Worker worker, Batch batch) {}

    /** That flow has ended. */
    default void conclude() {}
}
