package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the layout that a partitioner leaves open, from the nearest multifile or partitioner that shares it. */
final class NearbyLayouts {
    private final Map<String, Declared> entries;
    private final Map<String, List<String>> consumers = new HashMap<>();

    NearbyLayouts(Map<String, Declared> entries) {
        this.entries = entries;
        entries.forEach((label, entry) -> {
            for (String producer : entry.producers())
                consumers.computeIfAbsent(producer, _ -> new ArrayList<>()).add(label);
        });
    }

    /** Searches outwards along the flows, but not through a component that changes the layout. Zero if none is found. */
    int depthAfter(String partitioner) {
        Set<String> seen = new HashSet<>(Set.of(partitioner));
        Deque<String> queue = new ArrayDeque<>(List.of(partitioner));
        while (!queue.isEmpty()) {
            String label = queue.remove();
            Declared entry = entries.get(label);
            if (entry == null) continue;
            int depth = entry.component().statedDepth(entry.settings());
            if (depth > 0) return depth;
            List<String> next = new ArrayList<>(entry.component().changesLayout() ? List.of() : entry.producers());
            for (String consumer : consumers.getOrDefault(label, List.of())) {
                if (!requireNonNull(entries.get(consumer)).component().changesLayout()) next.add(consumer);
            }
            for (String each : next) {
                if (seen.add(each)) queue.add(each);
            }
        }
        return 0;
    }
}
