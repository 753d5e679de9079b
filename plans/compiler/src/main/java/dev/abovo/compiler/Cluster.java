package dev.abovo.compiler;

import dev.abovo.dml.source.PlanError;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.JobOptions;
import java.util.ServiceLoader;

/** Hosts that share a job's work. What connects to them is in a jar of its own, which local jobs never load. */
public interface Cluster extends AutoCloseable {
    /** Found by {@link ServiceLoader}. */
    interface Provider {
        Cluster at(String address);
    }

    /** For an empty address, this host alone. Throws {@link PlanError}. */
    static Cluster at(String address) {
        if (address.isEmpty()) return (_, graph, _) -> graph;
        return ServiceLoader.load(Provider.class)
                .findFirst()
                .orElseThrow(() -> new PlanError(
                        "--on needs Spark and abovo-spark.jar; run it with bin/abovo, or with spark-submit"))
                .at(address);
    }

    /** The same graph, in which the components that can be shared out hand their work to the hosts. */
    Graph spread(Invocation invocation, Graph graph, JobOptions options);

    @Override
    default void close() {}
}
