package dev.abovo.components.partition;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the components that deal records have in common. */
abstract class Partitioner implements Component {
    private final Declaration declaration;

    Partitioner(String type, String... ownKeys) {
        List<String> keys = new ArrayList<>(List.of(ownKeys));
        keys.addAll(List.of("layout", "count"));
        declaration = new Declaration(type, Inputs.ONE, Node.Role.STREAMS, keys);
    }

    @Override
    public final Declaration declaration() {
        return declaration;
    }

    @Override
    public final boolean changesLayout() {
        return true;
    }

    @Override
    public final int statedDepth(Map<String, Setting> settings) {
        Setting layout = settings.get("layout");
        return layout == null || layout.isEmpty() ? 0 : Targets.depth(layout);
    }

    @Override
    public final Blueprint plan(Definition definition) {
        Targets targets = Targets.of(definition);
        targets.declare(definition, definition.input(), Layout.Dealing.UNKNOWN, List.of());
        return plan(definition, targets);
    }

    /** The ports are declared already, as for records that are dealt anyhow. */
    abstract Blueprint plan(Definition definition, Targets targets);
}
