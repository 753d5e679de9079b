package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/**
 * A checked plan.
 *
 * @param nodes each after those that feed it, in the order in which they finish
 * @param notes the steps whose result depends on an order that is not fixed
 */
public record Graph(List<Node> nodes, List<String> notes) {
    /** A source, and an operator without ports that takes its records. */
    public static Graph into(Node source, String label, Blueprint consumer) {
        Node sink = new Node(
                label,
                label,
                Node.Role.CHECKS,
                List.of(new Node.Link(source.label(), "out", 0)),
                List.of(requireNonNull(source.ports().get("out"))),
                Map.of(Wiring.LOG, requireNonNull(source.ports().get(Wiring.LOG))),
                0,
                List.of(),
                consumer);
        return new Graph(List.of(source, sink), List.of());
    }
}
