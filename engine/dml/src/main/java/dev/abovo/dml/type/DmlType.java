package dev.abovo.dml.type;

/** A type that DML can name. */
public sealed interface DmlType permits FieldType, RecordType {}
