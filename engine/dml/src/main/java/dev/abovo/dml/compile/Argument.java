package dev.abovo.dml.compile;

import dev.abovo.dml.type.FieldType;

/** Where a component's function gets one of its arguments. */
public sealed interface Argument {
    /** The record in one of the batches. */
    record Input(int index) implements Argument {}

    /** The value in one of the extra columns. */
    record Extra(int index, FieldType type) implements Argument {}
}
