package dev.abovo.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Finds work that a plan could do without. */
public final class Advice {
    private final Topology topology;
    private final List<String> lines = new ArrayList<>();

    private Advice(Graph graph) {
        topology = new Topology(graph);
    }

    /** A line for each finding, which starts with the place and label of the component to change. */
    public static List<String> on(Graph graph) {
        Advice advice = new Advice(graph);
        for (Node node : graph.nodes()) {
            if (Defined.of(node) == null || node.inputs().isEmpty()) continue;
            if (node.type().equals("sort") && Defined.setting(node, "key") != null) advice.onSort(node);
            if (node.type().equals("filter-by-expression")) advice.onFilter(node);
            advice.onDepartition(node);
        }
        return advice.lines.stream().distinct().toList();
    }

    private static Definition definition(Node node) {
        return requireNonNull(Defined.of(node)).definition();
    }

    private void add(Node node, String text) {
        lines.add(definition(node).position() + ": " + node.label() + ": " + text);
    }

    private List<Node> consumers(Node node) {
        return topology.readers(node).stream()
                .filter(reader -> !topology.flow(reader.link()).diagnostic())
                .map(Topology.Reader::node)
                .toList();
    }

    private static String names(List<Node> nodes) {
        return nodes.stream().map(node -> "'" + node.label() + "'").distinct().collect(Collectors.joining(" and "));
    }

    private void onSort(Node sort) {
        Key key = definition(sort).key("key");
        List<Node> consumers = consumers(sort);
        if (sort.inputs().getFirst().layout().isSortedOn(key.fields())) {
            add(sort, "this sort is not needed: its input is sorted on " + key + " already");
        } else if (!consumers.isEmpty() && consumers.stream().allMatch(next -> undoes(next, key))) {
            add(sort, "this sort is not needed: its order is neither used nor kept by " + names(consumers));
        }
    }

    /** A second sort is stable, so the first still breaks its ties unless its key has all the first one's fields. */
    private static boolean undoes(Node next, Key key) {
        if (next.role() != Node.Role.HOLDS || Defined.of(next) == null) return false;
        if (next.type().equals("sort") && Defined.setting(next, "key") != null) {
            List<KeyField> second = definition(next).key("key").fields();
            // Of two sorts that make each other needless, only the second may be named, or both would go.
            return !next.inputs().getFirst().layout().isSortedOn(second)
                    && key.fields().stream().allMatch(part -> second.stream().anyMatch(part::groupsLike));
        }
        Flow out = next.ports().get("out");
        return out != null
                && out.order() == Flow.Order.FREE
                && !definition(next).mindsOrder();
    }

    private void onFilter(Node filter) {
        Node earlier = EarlierFilter.before(filter, topology);
        if (earlier != null)
            add(
                    filter,
                    "this filter could come before '" + definition(earlier).label()
                            + "', which would then have fewer records to handle");
    }

    private void onDepartition(Node node) {
        Flow out = node.ports().get("out");
        if (out == null || out.depth() > 1 || node.depth() == 1 || node.inputs().size() > 1) return;
        List<Node> consumers = consumers(node);
        if (!consumers.isEmpty()
                && node.label().equals(definition(node).label())
                && consumers.stream().allMatch(Advice::partitions))
            add(
                    node,
                    "this " + node.type() + " is followed at once by a partitioner; " + names(consumers)
                            + " can read the parallel flow directly"
                            + (out.order() == Flow.Order.GATHERED || out.order() == Flow.Order.FREE
                                    ? ""
                                    : ", unless the order that this gives is needed"));
    }

    private static boolean partitions(Node node) {
        Flow out = node.ports().get("out");
        return node.inputs().size() == 1 && out != null && out.depth() > 1;
    }
}
