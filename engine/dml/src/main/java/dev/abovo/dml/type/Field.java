package dev.abovo.dml.type;

import org.jspecify.annotations.Nullable;

/**
 * A named field of a record.
 *
 * @param defaultValue what it holds when no rule gives it a value
 * @param nullable whether it can read as NULL, as a conditional field does where it is absent
 * @param nullMarker the value that stands for NULL on disk
 */
public record Field(
        String name,
        FieldType type,
        @Nullable Literal defaultValue,
        boolean nullable,
        @Nullable Literal nullMarker,
        @Nullable Condition condition) {
    public Field(String name, FieldType type) {
        this(name, type, null, false, null);
    }

    public Field(
            String name,
            FieldType type,
            @Nullable Literal defaultValue,
            boolean nullable,
            @Nullable Literal nullMarker) {
        this(name, type, defaultValue, nullable, nullMarker, null);
    }

    /** False for a bare {@code = NULL}, which says nothing of how NULL is written. */
    public boolean isStorable() {
        return !nullable || nullMarker != null || condition != null;
    }

    /** Whether its presence or its size follows from earlier fields. */
    public boolean isDependent() {
        return condition != null || type.size() instanceof Size.Computed;
    }

    public boolean marksNullLike(Field other) {
        return nullable == other.nullable && String.valueOf(nullMarker).equals(String.valueOf(other.nullMarker));
    }

    @Override
    public String toString() {
        String clause = nullMarker != null
                ? " = NULL(" + nullMarker + ")"
                : !isStorable() ? " = NULL" : defaultValue != null ? " = " + defaultValue : "";
        return TypeSpelling.of(type, true) + " " + name + clause + ";";
    }
}
