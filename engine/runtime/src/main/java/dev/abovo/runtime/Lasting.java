package dev.abovo.runtime;

/** What a component keeps from one compute point to the next, though its operator is built afresh for each. */
public interface Lasting {
    /** The job has ended, well or not. */
    void close();
}
