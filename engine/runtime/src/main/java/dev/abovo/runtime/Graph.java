package dev.abovo.runtime;

import static java.util.Objects.requireNonNull;

import dev.abovo.runtime.recovery.JobName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A checked plan.
 *
 * @param nodes a stage after another, and each after those that feed it, in the order in which they finish
 * @param notes the steps whose result depends on an order that is not fixed
 * @param name null for a graph that only reads, and so keeps no state
 * @param rules for each label, the text of all that decides what the node does, by what to call it if it changes
 */
public record Graph(
        List<Node> nodes, List<String> notes, @Nullable JobName name, Map<String, Map<String, String>> rules) {
    /** A source, and an operator without ports that takes its records. */
    public static Graph into(Node source, String label, Blueprint consumer) {
        Node sink = new Node(
                label,
                label,
                Node.Role.CHECKS,
                source.stage(),
                List.of(new Node.Link(source.label(), "out", 0)),
                List.of(requireNonNull(source.ports().get("out"))),
                Map.of(Wiring.LOG, requireNonNull(source.ports().get(Wiring.LOG))),
                0,
                List.of(),
                consumer);
        return new Graph(List.of(source, sink), List.of(), null, Map.of());
    }

    /** A digest of each rule of the stages up to one. */
    Map<String, String> rulesThrough(int stage) {
        Map<String, String> digests = new LinkedHashMap<>();
        for (Node node : nodes) {
            if (node.stage() <= stage)
                rules.getOrDefault(node.label(), Map.of())
                        .forEach((what, text) -> digests.put(what, JobName.digest(text)));
        }
        return digests;
    }
}
