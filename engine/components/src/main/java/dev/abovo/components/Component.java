package dev.abovo.components;

import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.List;

/** A type of component. To add one, write such a class and list it in the catalogue. */
public interface Component {
    enum Inputs {
        NONE,
        /** One port, which several flows may feed. */
        ONE,
        /** A port for each flow. */
        SEVERAL
    }

    /** The keys are those that it takes besides {@code type}, {@code in} and {@code max-core}. */
    record Declaration(String type, Inputs inputs, Node.Role role, List<String> keys) {
        public Declaration(String type, Inputs inputs, Node.Role role, String... keys) {
            this(type, inputs, role, List.of(keys));
        }
    }

    Declaration declaration();

    /** Checks one use of the component, declares its ports, and compiles its rules. Throws {@link PlanError}. */
    Blueprint plan(Definition definition);
}
