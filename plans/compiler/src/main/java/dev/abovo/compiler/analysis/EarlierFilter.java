package dev.abovo.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.lineage.Passage;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds how far upstream a filter could stand with the same result, and so what would have fewer records to hold. */
final class EarlierFilter {
    private static final Set<String> SORTS = Set.of("sort", "sort-within-groups", "partition-by-key-and-sort");

    /** Those that treat each record the same, whichever others there are. */
    private static final Set<String> PASSING =
            Set.of("reformat", "filter-by-expression", "replicate", "gather", "merge", "partition-by-key");

    private EarlierFilter() {}

    /** The earliest sort, join or rollup that the filter could come before; null if there is none. */
    static @Nullable Node before(Node filter, Topology topology) {
        Definition definition = requireNonNull(Defined.of(filter)).definition();
        if (definition.mindsOrder() || definition.compiler().readsPartition() || !hasOnlyOut(filter, topology, false))
            return null;
        Node earliest = null;
        Node node = filter;
        int input = 0;
        List<Integer> fields = new Passage(filter, topology).choosingFields();
        while (!fields.isEmpty() && topology.producers(node, input).size() == 1) {
            node = topology.node(topology.producers(node, input).getFirst().label());
            if (!hasOnlyOut(node, topology, true)) break;
            Passage passage = new Passage(node, topology);
            List<Passage.Copied> copied = new ArrayList<>();
            for (int field : fields) {
                Passage.Copied copy = passage.copied(field);
                if (copy != null
                        && (copied.isEmpty()
                                || copy.input() == copied.getFirst().input())) copied.add(copy);
            }
            if (copied.size() < fields.size()) break;
            input = copied.getFirst().input();
            fields = copied.stream().map(Passage.Copied::field).toList();
            if (!commutes(node, passage.keyFields(input).containsAll(fields))) break;
            if (node.role() == Node.Role.HOLDS) earliest = node;
        }
        return earliest;
    }

    /** Whether nothing but {@code out} is read, apart from rejects and logs, and if it must be, by one reader. */
    private static boolean hasOnlyOut(Node node, Topology topology, boolean once) {
        List<String> ports = topology.readers(node).stream()
                .filter(reader -> !topology.flow(reader.link()).diagnostic())
                .map(reader -> reader.link().port())
                .toList();
        return Set.copyOf(ports).equals(Set.of("out")) && (!once || ports.size() == 1);
    }

    private static boolean commutes(Node node, boolean filtersOnKey) {
        if (SORTS.contains(node.type())) return true;
        Definition definition = requireNonNull(Defined.of(node)).definition();
        if (definition.compiler().statefulRoutines() > 0) return false;
        Setting joinType = definition.optional("join-type");
        return switch (node.type()) {
            case "rollup" -> filtersOnKey && !definition.mindsOrder();
            case "join" ->
                (joinType == null || joinType.text().equals("inner"))
                        && definition.optional("record-required") == null
                        && definition.optional("dedup") == null;
            default -> PASSING.contains(node.type()) && node.inputs().size() == 1;
        };
    }
}
