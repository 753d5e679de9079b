package dev.abovo.runtime;

/** A source of records that keep arriving. A job with one is continuous. Only the job's own thread calls it. */
public interface Feed extends Lasting {
    enum Supply {
        AWAITED,
        /** It has enough for a compute point, which its operator will take. */
        DUE,
        ENDED
    }

    /** Called once the job has recovered, and before anything else. */
    void open();

    /** From now on it offers only what has already arrived, without waiting for more, and then ends. */
    void drain();

    /** Must not wait. */
    Supply poll();
}
