package dev.abovo.compiler.lineage;

import dev.abovo.dml.source.Position;

/** Something that a value within one component depends on. */
sealed interface Cause {
    /** A field of one of the component's inputs. */
    record Input(int input, int field) implements Cause {}

    /** A field that the component itself brings in, as from a database. */
    record Own(String field) implements Cause {}

    /** A field of the lookup with this label; {@link #KEY} for what decides which of its records match. */
    record Looked(String label, int field) implements Cause {
        static final int KEY = -1;
    }

    /** A rule that the value passes through. It {@code copies} if it names a field or a record and does no more. */
    record Rule(Position position, String target, int priority, boolean copies) implements Cause {}
}
