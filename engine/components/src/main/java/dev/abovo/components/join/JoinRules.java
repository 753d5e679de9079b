package dev.abovo.components.join;

import dev.abovo.components.Key;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checked settings of a join.
 *
 * @param driving the input that streams past the others
 */
record JoinRules(
        List<Input> inputs,
        int driving,
        boolean sorted,
        boolean maintainsOrder,
        boolean nullKeysMatch,
        Transform transform,
        DmlCompiler compiler,
        Threshold threshold) {
    /** @param required whether the transform runs only for keys that this input has */
    record Input(
            Key key,
            boolean required,
            boolean dedup,
            @Nullable Routine select) {
        Input withKey(Key other) {
            return new Input(other, required, dedup, select);
        }
    }

    /** Only a sort can tell whether a driving record is the first with its key. */
    boolean alwaysMerges() {
        return sorted || input(driving).dedup();
    }

    int count() {
        return inputs.size();
    }

    Input input(int index) {
        return inputs.get(index);
    }
}
