package dev.abovo.formats;

import dev.abovo.memory.Batch;

/** Writes the records of one file. */
public interface BatchWriter {
    /** Encodes a batch, beside other workers. Returns the step that appends it, which runs alone and in record order. */
    Runnable encode(Batch batch);

    /** Writes what follows the last record. */
    default void finish() {}
}
