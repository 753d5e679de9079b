package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A checked component, before it has its place among the others.
 *
 * @param node in the first stage of its phase
 * @param needs the labels of the lookups that its rules use
 * @param goesFirst whether it runs as early as its inputs allow, in the order of the plan
 * @param rules the text of all that decides what it does, by what to call it if it changes
 */
record Planned(Node node, Definition.Timing timing, Set<String> needs, boolean goesFirst, Map<String, String> rules) {
    /** One that the planner adds. */
    static Planned of(Node node, Map<String, String> rules) {
        return new Planned(node, Definition.Timing.IN_ITS_PHASE, Set.of(), false, rules);
    }

    String label() {
        return node.label();
    }

    /** The labels of all that must finish before it. */
    List<String> predecessors() {
        List<String> labels = new ArrayList<>(needs);
        for (Node.Link link : node.links()) labels.add(link.label());
        return labels;
    }

    /** Each after its predecessors, and each as late as it can be, so that a join's held inputs come before the others. */
    static Map<String, Planned> inOrder(Map<String, Planned> all) {
        Map<String, Planned> ordered = new LinkedHashMap<>();
        Set<String> needed = new HashSet<>();
        for (Planned each : all.values()) {
            needed.addAll(each.predecessors());
            if (each.goesFirst) each.addTo(ordered, all);
        }
        for (Planned each : all.values()) {
            if (!needed.contains(each.label())) each.addTo(ordered, all);
        }
        return ordered;
    }

    private void addTo(Map<String, Planned> ordered, Map<String, Planned> all) {
        if (ordered.containsKey(label())) return;
        for (String label : predecessors()) requireNonNull(all.get(label)).addTo(ordered, all);
        ordered.put(label(), this);
    }
}
