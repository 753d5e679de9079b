package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import java.util.List;

/**
 * A component at work. One instance serves all workers.
 *
 * <p>Calls come in this order: {@link #demand}, {@link #start}, any number of {@link #accept} with an {@link #ended}
 * for each input, and {@link #finish}. Only {@code accept} is called from workers, and from several at once.
 */
public interface Operator {
    /** The columns that it needs of an input, given what its own ports' consumers need. */
    default Demand demand(int input) {
        return new Demand();
    }

    /** Whether it minds in what order the partitions of its input take turns. */
    enum Turns {
        MATTER,
        /** They matter only if they do to the consumers of its parallel ports. */
        PASS_ON,
        DO_NOT_MATTER
    }

    /** Where the turns matter to nothing downstream, a multifile's partitions are read side by side, each on its NUMA node. */
    default Turns turns() {
        return Turns.MATTER;
    }

    /**
     * Offers it the work of the sort that alone feeds it, and that sort's memory. If it accepts, its records come unsorted,
     * and it must give what it would have given. Called before {@link #start}, and must not widen its demand.
     */
    default boolean takesOverSort(List<KeyField> key, long memory) {
        return false;
    }

    /** How many records of a serial input it uses. Of any after them it needs only the number. */
    default long recordsUsed() {
        return Long.MAX_VALUE;
    }

    /** Opens what it needs. No records have moved yet. */
    default void start() {}

    /** Takes a batch, which it must not use after returning. */
    default void accept(Worker worker, int input, Batch batch) {}

    /** One input has no more records. It may pump morsels. */
    default void ended(int input) {}

    /** All inputs have ended. A source, or an operator that held records back, pumps them out now. */
    default void finish() {}
}
