package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Setting;
import dev.abovo.components.dataset.DatasetComponents;
import dev.abovo.components.lookup.LookupComponents;
import dev.abovo.components.partition.PartitionComponents;
import dev.abovo.components.sort.SortComponents;
import dev.abovo.components.transform.TransformComponents;
import dev.abovo.connectors.Connectors;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every type of component. */
public final class Catalogue {
    private static final Map<String, Component> BY_TYPE = new LinkedHashMap<>();

    static {
        for (List<Component> family : List.of(
                DatasetComponents.all(),
                TransformComponents.all(),
                SortComponents.all(),
                PartitionComponents.all(),
                LookupComponents.all(),
                Connectors.components())) {
            for (Component component : family)
                BY_TYPE.put(component.declaration().type(), component);
        }
    }

    private Catalogue() {}

    public static Collection<Component> all() {
        return Collections.unmodifiableCollection(BY_TYPE.values());
    }

    static Component named(Setting type) {
        return requireNonNull(BY_TYPE.get(type.choice("component type", List.copyOf(BY_TYPE.keySet()))));
    }
}
