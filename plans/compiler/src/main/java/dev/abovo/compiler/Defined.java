package dev.abovo.compiler;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A blueprint that remembers the definition that it came from, for the tools that explain a plan.
 *
 * @param lookups the labels of the lookups that its rules use
 */
public record Defined(Definition definition, Set<String> lookups, Blueprint blueprint) implements Blueprint {
    /** Null for a node that no component stands behind, such as a checkpoint. */
    public static @Nullable Defined of(Node node) {
        return node.blueprint() instanceof Defined defined ? defined : null;
    }

    /** One of a node's settings, if it has it. */
    public static @Nullable Setting setting(Node node, String key) {
        Defined defined = of(node);
        return defined == null ? null : defined.definition.optional(key);
    }

    /** The same node, with something to do just before its operator is built. */
    public static Node preceded(Node node, Consumer<Wiring> step) {
        Blueprint both = wiring -> {
            step.accept(wiring);
            return node.blueprint().build(wiring);
        };
        Defined defined = of(node);
        return node.builtBy(defined == null ? both : new Defined(defined.definition, defined.lookups, both));
    }

    @Override
    public Operator build(Wiring wiring) {
        return blueprint.build(wiring);
    }
}
