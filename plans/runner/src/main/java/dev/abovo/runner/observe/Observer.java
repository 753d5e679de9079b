package dev.abovo.runner.observe;

import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;

/** Looks on while a job runs. Making one opens its file, so that a wrong path fails before any work is done. */
public interface Observer extends AutoCloseable {
    /** The graph to build, with the taps that must be there before its operators are. */
    default Graph instrument(Graph graph) {
        return graph;
    }

    /** The job is built, and about to run. */
    default void starting(Job job) {}

    /** Called once at most. After a signal, workers may still be running. */
    void ended(Outcome outcome);

    @Override
    default void close() {}
}
