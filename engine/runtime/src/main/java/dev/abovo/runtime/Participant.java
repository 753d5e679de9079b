package dev.abovo.runtime;

/** An outside system, such as a database, whose changes take effect with a phase. */
public interface Participant {
    /**
     * Called once the phase's records have all moved and its files are flushed, just before its commit record is written.
     * If the job fails between the two, the phase runs again under the same {@link Job#runId}, so the system must store
     * that with its changes, and recognise it.
     */
    void commit();

    /** Called after the commit record, when the phase can no longer run again. It must not fail the job. */
    default void committed() {}
}
