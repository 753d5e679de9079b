package dev.abovo.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Which node of a graph feeds which, and the pipelines that they are folded into. */
public final class Topology {
    /** A flow, from the side of its producer. */
    public record Reader(Node node, Node.Link link) {}

    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, List<Reader>> readers = new HashMap<>();
    private final Map<String, NavigableSet<Integer>> pipelines = new HashMap<>();

    public Topology(Graph graph) {
        int count = 0;
        for (Node node : graph.nodes()) {
            nodes.put(node.label(), node);
            NavigableSet<Integer> numbers = new TreeSet<>();
            if (startsPipeline(node)) numbers.add(++count);
            for (Node.Link link : node.links()) {
                readers.computeIfAbsent(link.label(), _ -> new ArrayList<>()).add(new Reader(node, link));
                if (!startsPipeline(node)) numbers.addAll(pipelinesAfter(node(link.label())));
            }
            pipelines.put(node.label(), numbers);
        }
    }

    public static boolean startsPipeline(Node node) {
        return node.links().isEmpty() || node.role() == Node.Role.HOLDS;
    }

    public Node node(String label) {
        return requireNonNull(nodes.get(label), label);
    }

    public Flow flow(Node.Link link) {
        return requireNonNull(node(link.label()).ports().get(link.port()));
    }

    /** The ports whose records reach one of a node's inputs, at once or by way of a checkpoint. */
    public List<Node.Link> producers(Node node, int input) {
        Defined defined = Defined.of(node);
        if (node.links().isEmpty() && defined != null) {
            // It reads the checkpoint that a step before it has written.
            return defined.definition().steps().stream()
                    .map(step -> new Node.Link(node.label() + "/" + step.type(), "out", input))
                    .toList();
        }
        return node.links().stream()
                .filter(link -> link.input() == input)
                .map(link -> node(link.label()).role() == Node.Role.RESTORES && Defined.of(node(link.label())) == null
                        ? node(link.label().replaceFirst("[^/]*$", "save"))
                                .links()
                                .getFirst()
                        : link)
                .toList();
    }

    public List<Reader> readers(Node node) {
        return readers.getOrDefault(node.label(), List.of());
    }

    /** The numbers of the pipelines that carry a node's records on. */
    public NavigableSet<Integer> pipelinesAfter(Node node) {
        return requireNonNull(pipelines.get(node.label()));
    }
}
