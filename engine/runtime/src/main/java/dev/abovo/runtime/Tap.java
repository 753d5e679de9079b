package dev.abovo.runtime;

import dev.abovo.memory.Batch;

/** Looks at what passes a port, and changes nothing. */
public interface Tap {
    /** Whether it needs records made for it, even if nothing else reads the port. */
    default boolean wantsRecords() {
        return false;
    }

    /** Called from several workers at once, before the port's consumers. */
    default void see(Worker worker, Batch batch) {}

    /** The port's component has finished. */
    default void ended() {}
}
