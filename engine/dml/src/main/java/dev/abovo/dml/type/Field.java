package dev.abovo.dml.type;

import org.jspecify.annotations.Nullable;

/**
 * A named field of a record.
 *
 * @param defaultValue what it holds when no rule gives it a value
 * @param nullMarker the value that stands for NULL on disk; a nullable field without one cannot be stored in a file
 */
public record Field(
        String name,
        FieldType type,
        @Nullable Literal defaultValue,
        boolean nullable,
        @Nullable Literal nullMarker) {
    public Field(String name, FieldType type) {
        this(name, type, null, false, null);
    }

    public boolean marksNullLike(Field other) {
        return nullable == other.nullable && String.valueOf(nullMarker).equals(String.valueOf(other.nullMarker));
    }

    @Override
    public String toString() {
        String clause = nullMarker != null
                ? " = NULL(" + nullMarker + ")"
                : nullable ? " = NULL" : defaultValue != null ? " = " + defaultValue : "";
        return type + " " + name + clause + ";";
    }
}
