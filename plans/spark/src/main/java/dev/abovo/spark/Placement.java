package dev.abovo.spark;

import dev.abovo.compiler.Defined;
import dev.abovo.components.Key;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.dml.source.PlanError;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a graph into the fragments that tasks run. All that is in none runs in the driver, which is right for any component.
 *
 * <p>A flow is one sequence of records. In a fragment each task has a stretch of that, and the tasks' stretches in their
 * order are the whole, so a receiver that reads its senders in turn sees what it would have seen on one host.
 */
final class Placement {
    /** A head, which reads files or is sent its records, and the steps that they then pass without changing task. */
    static final class Fragment {
        final List<Node> nodes = new ArrayList<>();
        final Division division;
        /** The key of each of the head's inputs, by which their records are dealt to the tasks. */
        private final List<Key> keys;
        /** How many of its fields count, so that no step finds one of its groups cut in two. */
        private int keyFields;

        private Fragment(Division division, List<Key> keys) {
            this.division = division;
            this.keys = keys;
            keyFields = keys.isEmpty() ? 0 : keys.getFirst().fields().size();
        }

        Node head() {
            return nodes.getFirst();
        }

        boolean isRanged() {
            return division instanceof Division.Sorts || division instanceof Division.BetweenKeys;
        }

        List<KeyField> key(int input) {
            return keys.get(input).fields().subList(0, keyFields);
        }
    }

    /** A link, seen from its producer. */
    record Use(Node consumer, Node.Link link) {}

    private final Map<String, Fragment> fragments = new HashMap<>();
    private final Map<String, List<Use>> uses = new HashMap<>();

    Placement(Graph graph, JobOptions options) {
        Map<String, Division> divisions = divisions(graph, options);
        for (Node node : graph.nodes()) {
            if (node.type().equals("subscribe"))
                throw new PlanError(node.label() + ": a continuous job runs on one host; leave out --on");
            for (Node.Link link : node.links())
                uses.computeIfAbsent(link.label(), _ -> new ArrayList<>()).add(new Use(node, link));
        }
        for (Node node : graph.nodes()) {
            Fragment fragment = place(node, divisions.getOrDefault(node.label(), Division.NONE));
            if (fragment == null) continue;
            fragment.nodes.add(node);
            fragments.put(node.label(), fragment);
        }
        for (Node node : graph.nodes()) {
            if (onlyFetches(node)) fragments.remove(node.label());
        }
    }

    /** Operators are built only to be asked. */
    private static Map<String, Division> divisions(Graph graph, JobOptions options) {
        Map<String, Division> divisions = new HashMap<>();
        List<Node> asking = new ArrayList<>();
        for (Node node : graph.nodes()) {
            Defined defined = Defined.of(node);
            boolean repeatable =
                    defined != null && defined.definition().compiler().isRepeatable();
            asking.add(Task.rebuilt(node, node.links(), wiring -> {
                Operator operator = node.blueprint().build(wiring);
                if (repeatable && operator instanceof Divisible divisible)
                    divisions.put(node.label(), divisible.division());
                return operator;
            }));
        }
        new Job(new Graph(asking, List.of(), null, Map.of()), options, false).close();
        return divisions;
    }

    private @Nullable Fragment place(Node node, Division division) {
        Fragment before = node.links().size() == 1 ? sender(node.links().getFirst()) : null;
        return switch (division) {
            case Division.None _ -> null;
            case Division.Anywhere _ -> before;
            case Division.ByFiles _ -> new Fragment(division, List.of());
            case Division.ByHash(List<Key> keys) -> headed(node, division, keys);
            case Division.Sorts(Key key) -> headed(node, division, List.of(key));
            case Division.BetweenKeys(List<Key> keys) -> {
                if (!isSorted(node, keys)) yield null;
                if (before == null || !before.isRanged()) yield headed(node, division, keys);
                before.keyFields =
                        Math.min(before.keyFields, keys.getFirst().fields().size());
                yield before;
            }
        };
    }

    private static boolean isSorted(Node node, List<Key> keys) {
        for (int input = 0; input < keys.size(); input++) {
            Key key = keys.get(input);
            if (key.isEmpty()
                    || key.isWithinPartition()
                    || !node.inputs().get(input).layout().isSortedOn(key.fields())) return false;
        }
        return true;
    }

    /** Rejects come in the order of the input, which dealing it by key would lose. */
    private @Nullable Fragment headed(Node node, Division division, List<Key> keys) {
        for (Use use : uses(node.label())) {
            if (use.link().port().matches("reject\\d*|error")) return null;
        }
        for (Node.Link link : node.links()) {
            if (isFedByDriver(node, link.input()) != (sender(link) == null)) return null;
        }
        return keys.getFirst().fields().isEmpty() ? null : new Fragment(division, keys);
    }

    /** Whether tasks would do no more than read its files for the driver. */
    private boolean onlyFetches(Node node) {
        Fragment fragment = fragments.get(node.label());
        return fragment != null
                && fragment.nodes.size() == 1
                && fragment.division instanceof Division.ByFiles files
                && !files.isHosted()
                && uses(node.label()).stream()
                        .noneMatch(use -> sender(use.link()) != null
                                && fragments.containsKey(use.consumer().label()));
    }

    @Nullable
    Fragment fragmentOf(String label) {
        return fragments.get(label);
    }

    /** The fragment that a link's records come from. Log and error lines come from the driver, which alone can word them. */
    @Nullable
    Fragment sender(Node.Link link) {
        return link.port().equals(Wiring.LOG) || link.port().equals("error") ? null : fragments.get(link.label());
    }

    boolean isFedByDriver(Node node, int input) {
        return node.links().stream().anyMatch(link -> link.input() == input && sender(link) == null);
    }

    List<Use> uses(String label) {
        return uses.getOrDefault(label, List.of());
    }
}
