package dev.abovo.dml.compile;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.dml.value.Ordering;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a name or an expression stands for while it is being compiled. */
sealed interface Value permits Scalar, Value.Assignable, Value.Fields, Value.Key {
    /** A variable. */
    record Assignable(FieldType type, Ir get, UnaryOperator<Ir> set) implements Value {}

    /**
     * A record whose fields are fetched only where they are used. Its presence is NULL where it is absent, and is itself
     * null if it never is.
     */
    record Fields(
            RecordType type,
            IntFunction<Scalar> field,
            @Nullable Ir presence) implements Value {
        static Fields ofInput(RecordType type, int input, @Nullable Ir presence) {
            Map<Integer, FieldPath> paths = new HashMap<>();
            return new Fields(
                    type,
                    column -> new InputField(
                                    input,
                                    paths.computeIfAbsent(column, _ -> FieldPath.of(type, column)),
                                    presence != null,
                                    null)
                            .value(),
                    presence);
        }
    }

    /** A key in braces. */
    record Key(List<Ordering.Part> order) implements Value {}
}
