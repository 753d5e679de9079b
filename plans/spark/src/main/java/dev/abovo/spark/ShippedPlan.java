package dev.abovo.spark;

import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.compiler.Sources;
import dev.abovo.dml.source.PlanError;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.recovery.JobName;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that an executor needs to compile the driver's graph, which it does once for all its tasks. */
final class ShippedPlan implements Serializable {
    private static final long serialVersionUID = 1;

    private record Texts(String plan, Map<String, String> arguments, List<String> psets, Map<String, String> sources)
            implements Serializable {}

    private final Texts texts;
    private transient @Nullable Map<String, Node> nodes;

    ShippedPlan(Invocation invocation) {
        texts = new Texts(
                invocation.plan().toString(),
                Map.copyOf(invocation.arguments()),
                invocation.psets().stream().map(Path::toString).toList(),
                invocation.sources().remembered());
    }

    /** What two compilations must agree on for their tasks to work together. */
    static String fingerprint(Node node) {
        StringBuilder text = new StringBuilder(node.type());
        for (Flow flow : Stream.concat(node.inputs().stream(), node.ports().values().stream())
                .toList())
            text.append(flow.format())
                    .append(flow.layout())
                    .append(flow.order())
                    .append(flow.intact());
        return JobName.digest(text.toString());
    }

    synchronized Node node(String label, String fingerprint) {
        if (nodes == null) nodes = compile();
        Node node = nodes.get(label);
        if (node == null || !fingerprint(node).equals(fingerprint))
            throw new JobFailure(
                    label
                            + ": an executor sees this job's files otherwise than the driver did when it began; check that all hosts share them under the same paths, and run the job again");
        return node;
    }

    private Map<String, Node> compile() {
        try {
            Graph graph = PlanCompiler.compile(new Invocation(
                    Path.of(texts.plan),
                    texts.arguments,
                    texts.psets.stream().map(Path::of).toList(),
                    Sources.replaying(texts.sources)));
            return graph.nodes().stream().collect(Collectors.toMap(Node::label, node -> node));
        } catch (PlanError error) {
            throw new JobFailure(
                    "an executor cannot check the plan; all hosts must share its files under the same paths\n"
                            + error.getMessage());
        }
    }
}
