package dev.abovo.runtime;

import org.jspecify.annotations.Nullable;

/** Work that comes in morsels, which are numbered in the order of their claims. */
public interface Source {
    /** The next morsel, or null at the end. Workers take turns here, so it should leave all it can to the morsel. */
    @Nullable
    Runnable claim(Worker worker);

    /** The job has failed: a claim that is waiting for input must return. Called from another thread. */
    default void cancel() {}
}
