package dev.abovo.spark;

import dev.abovo.compiler.Cluster;
import dev.abovo.compiler.Defined;
import dev.abovo.compiler.Invocation;
import dev.abovo.dml.source.PlanError;
import dev.abovo.mfs.Courier;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A job on Spark. The driver runs it as one host would, but for the components that stand in for work done by tasks. */
public final class SparkCluster implements Cluster {
    public static final class Provider implements Cluster.Provider {
        @Override
        public Cluster at(String address) {
            if (!address.matches("spark://.+|k8s://.+|yarn"))
                throw new PlanError(
                        "--on takes spark://HOST:PORT or, under spark-submit, yarn or k8s://ADDRESS; but found '"
                                + address + "'");
            return new SparkCluster(new Hosts(address, Map.of()));
        }
    }

    private final Hosts hosts;

    SparkCluster(Hosts hosts) {
        this.hosts = hosts;
    }

    @Override
    public Graph spread(Invocation invocation, Graph graph, JobOptions options) {
        Placement placement = new Placement(graph, options);
        ShippedPlan plan = new ShippedPlan(invocation);
        List<Node> nodes = new ArrayList<>();
        for (Node node : graph.nodes()) {
            Defined defined = Defined.of(node);
            if (defined == null) {
                nodes.add(node);
                continue;
            }
            Blueprint blueprint = wiring -> {
                Job job = wiring.job();
                Dispatch dispatch = job.shared(Dispatch.class, () -> new Dispatch(job, placement, plan, hosts));
                job.shared(Courier.class, () -> dispatch);
                Operator real = node.blueprint().build(wiring);
                return placement.fragmentOf(node.label()) == null
                        ? real
                        : new StandIn(wiring, placement, dispatch, real);
            };
            nodes.add(
                    Task.rebuilt(node, node.links(), new Defined(defined.definition(), defined.lookups(), blueprint)));
        }
        return new Graph(nodes, graph.notes(), graph.name(), graph.rules());
    }

    @Override
    public void close() {
        hosts.close();
    }
}
