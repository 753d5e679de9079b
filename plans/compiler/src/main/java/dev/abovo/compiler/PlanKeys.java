package dev.abovo.compiler;

import dev.abovo.components.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The keys that a plan may give each type of component. */
public final class PlanKeys {
    static final List<String> OF_SUBGRAPH = List.of("type", "in", "plan", "parameters", "phase", "condition");

    private PlanKeys() {}

    static List<String> of(Component component) {
        List<String> keys = new ArrayList<>(List.of("type", "phase", "max-core", "condition"));
        if (component.declaration().inputs() != Component.Inputs.NONE) keys.add("in");
        keys.addAll(component.declaration().keys());
        return keys;
    }

    public static Map<String, List<String>> byType() {
        Map<String, List<String>> keys = new TreeMap<>(Map.of("subgraph", OF_SUBGRAPH));
        for (Component component : Catalogue.all())
            keys.put(component.declaration().type(), of(component));
        return keys;
    }
}
