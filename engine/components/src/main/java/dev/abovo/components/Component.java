package dev.abovo.components;

import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.List;
import java.util.Map;

/** A type of component. To add one, write such a class and list it in the catalogue. */
public interface Component {
    enum Inputs {
        NONE,
        /** One port, which several flows may feed. */
        ONE,
        /** As {@link #ONE}, or none at all. */
        OPTIONAL,
        /** A port for each flow, all of one format. */
        ALIKE,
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

    /** Whether its output has a layout of its own, as that of a partitioner or departitioner has. */
    default boolean changesLayout() {
        return false;
    }

    /** The depth that these settings give its records whatever its neighbours have; zero if they leave it open. */
    default int statedDepth(Map<String, Setting> settings) {
        return 0;
    }

    /** Whether it must run in the order in which the plan lists it, among others that must, as far as flows allow. */
    default boolean keepsItsTurn() {
        return false;
    }

    /** Whether a setting is code in another language, such as SQL, into which no parameter may be pasted. */
    default boolean takesVerbatim(String key, Setting value) {
        return false;
    }

    /** Checks one use of the component, declares its ports, and compiles its rules. Throws {@link PlanError}. */
    Blueprint plan(Definition definition);
}
