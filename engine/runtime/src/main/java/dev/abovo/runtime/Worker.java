package dev.abovo.runtime;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Scratch;

/** One thread's part in a job. It carries a morsel through every operator downstream before it takes the next. */
public final class Worker {
    static final long IDLE = Long.MAX_VALUE;

    private final int index;
    private final int node;
    private final Scratch scratch;
    private long rowsNumbered;

    volatile long morsel = IDLE;

    /** The time that operators further downstream have taken, which their caller must not count as its own. */
    long downstreamNanos;

    Worker(int index, int node, Scratch scratch) {
        this.node = node;
        this.index = index;
        this.scratch = scratch;
    }

    public int index() {
        return index;
    }

    /** The NUMA node that it runs on. */
    public int node() {
        return node;
    }

    /** Memory that lasts until the morsel ends. */
    public Scratch scratch() {
        return scratch;
    }

    /** The first of some consecutive positive numbers. They rise with the order of records in a flow, across workers. */
    public long ordinals(int rows) {
        long first = rowsNumbered;
        rowsNumbered += rows;
        if (rowsNumbered >>> 32 != 0)
            throw new JobFailure(
                    "a few input records have multiplied to over four billion; check the keys of the joins");
        return morsel << 32 | first;
    }

    void endMorsel() {
        morsel = IDLE;
        rowsNumbered = 0;
        scratch.reset();
    }
}
