package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Setting;
import dev.abovo.components.continuous.ContinuousComponents;
import dev.abovo.components.dataset.DatasetComponents;
import dev.abovo.components.log.GatherLogs;
import dev.abovo.components.lookup.LookupComponents;
import dev.abovo.components.partition.PartitionComponents;
import dev.abovo.components.sort.SortComponents;
import dev.abovo.components.transform.TransformComponents;
import dev.abovo.connectors.Connectors;
import dev.abovo.dml.source.Extensions;
import dev.abovo.dml.source.PlanError;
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
                List.<Component>of(new GatherLogs()),
                PartitionComponents.all(),
                LookupComponents.all(),
                ContinuousComponents.all(PlanCompiler::compile),
                Connectors.components())) {
            for (Component component : family)
                BY_TYPE.put(component.declaration().type(), component);
        }
    }

    private Catalogue() {}

    /** The built-in types, and those in users' jars. */
    private static Map<String, Component> withExtensions() {
        Map<String, Component> all = new LinkedHashMap<>(BY_TYPE);
        for (Component component : Extensions.load(Component.class)) {
            String type = component.declaration().type();
            if (all.putIfAbsent(type, component) != null)
                throw new PlanError(component.getClass().getName() + " in " + Extensions.VARIABLE
                        + " declares the type '" + type + "', which is taken; rename it");
        }
        return all;
    }

    public static Collection<Component> all() {
        return Collections.unmodifiableCollection(BY_TYPE.values());
    }

    static Component named(Setting type) {
        Map<String, Component> known = withExtensions();
        return requireNonNull(known.get(type.choice("component type", List.copyOf(known.keySet()))));
    }
}
