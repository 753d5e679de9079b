package dev.abovo.formats;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.JobFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The format of a flow whose file frames its values itself, as CSV and Parquet do, so that a string may hold its field's
 * delimiter. Each such delimiter gets a prefix that no text holds. Records can then be held and sorted as any others, and
 * an assignment back to the declared format rejects the values that a DML file could not hold.
 */
public final class LooseFormat {
    private static final String PREFIX = "\u00ff\u00c0\u00fe\u00c1\u00fd\u00f8";

    private LooseFormat() {}

    public static RecordType of(RecordType declared) {
        return mapped(declared, delimiter -> delimiter.startsWith(PREFIX) ? delimiter : PREFIX + delimiter, true);
    }

    /** The format as it was declared. */
    public static RecordType declared(RecordType format) {
        return mapped(
                format,
                delimiter -> delimiter.startsWith(PREFIX) ? delimiter.substring(PREFIX.length()) : delimiter,
                false);
    }

    private static RecordType mapped(RecordType format, UnaryOperator<String> change, boolean multiline) {
        List<Field> fields = new ArrayList<>();
        boolean changed = false;
        for (Field field : format.fields()) {
            FieldType type = field.type();
            String delimiter = type.kind() == Kind.STRING && type.isDelimited() && type.isPlainText()
                    ? change.apply(type.delimiter())
                    : type.delimiter();
            changed |= !delimiter.equals(type.delimiter());
            fields.add(delimiter.equals(type.delimiter()) ? field : delimited(field, delimiter));
        }
        if (!changed) return format;
        RecordType mapped = new RecordType(fields, format.computed());
        return multiline ? mapped.multiline() : mapped;
    }

    private static Field delimited(Field field, String delimiter) {
        FieldType type = field.type();
        return new Field(
                field.name(),
                new FieldType(
                        type.kind(),
                        type.width(),
                        delimiter,
                        type.scale(),
                        type.traits(),
                        type.pattern(),
                        null,
                        null,
                        null,
                        type.charset(),
                        type.digits()),
                field.defaultValue(),
                field.nullable(),
                field.nullMarker(),
                field.condition());
    }

    /** The format of a file that describes itself: its text fields are delimited as a line with commas. */
    public static RecordType described(List<Field> columns) {
        if (columns.isEmpty()) throw new JobFailure("the file has no columns");
        List<Field> fields = new ArrayList<>();
        for (Field field : columns) {
            boolean text = !field.type().kind().isNested()
                    && field.type().isDelimited()
                    && field.type().isPlainText();
            fields.add(text ? delimited(field, fields.size() == columns.size() - 1 ? "\n" : ",") : field);
        }
        return of(new RecordType(fields));
    }

    /** A member of a subrecord, or an item of a vector, that can hold any value of this type. */
    public static FieldType inner(FieldType type) {
        return type.kind() == Kind.STRING ? type.prefixed() : type;
    }

    public static Field nullable(String name, FieldType type) {
        return new Field(name, type, null, true, null);
    }
}
