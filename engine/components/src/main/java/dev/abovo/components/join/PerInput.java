package dev.abovo.components.join;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.runtime.Flow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a component with several inputs that are lists with an entry for each. */
final class PerInput {
    private PerInput() {}

    static void requireSeveral(Definition definition, String type) {
        int count = definition.inputs().size();
        if (count < 2 || count > TaggedKeys.MAX_INPUTS)
            throw definition
                    .position()
                    .error("a " + type + " takes 2 to " + TaggedKeys.MAX_INPUTS + " inputs, as in: [first, second]");
    }

    /** Null if there is no list, or the entry is empty. */
    static @Nullable Setting entry(Definition definition, String key, int input) {
        Setting setting = definition.optional(key);
        if (setting == null) return null;
        int count = definition.inputs().size();
        if (setting.items() == null || setting.list().size() != count)
            throw setting.position()
                    .error("'" + key + "' takes a list with one entry for each of the " + count + " inputs");
        Setting entry = setting.list().get(input);
        return entry.isEmpty() ? null : entry;
    }

    static @Nullable Routine select(Definition definition, int input) {
        return definition.expression(entry(definition, "select", input), input, DmlCompiler.Wanted.TRUTH);
    }

    /** Each input's {@code override-key}, or else the common {@code key}. */
    static List<Key> keys(Definition definition) {
        List<Key> keys = new ArrayList<>();
        for (Flow input : definition.inputs()) {
            Setting override = entry(definition, "override-key", keys.size());
            Setting spelt = override != null ? override : definition.required("key");
            Key key = Key.parse(spelt, input.format());
            keys.add(keys.isEmpty() ? key : key.matching(keys.getFirst(), spelt.position()));
        }
        return keys;
    }

    /** The inputs' records come in no order among each other, so rules that share state would have none either. */
    static void requireOneStatefulRule(Definition definition, String type) {
        if (definition.compiler().statefulRoutines() > 1)
            throw definition
                    .position()
                    .error("only one of a " + type
                            + "'s rules may use globals or next_in_sequence; move the selects to filters before it");
    }
}
