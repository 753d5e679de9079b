package dev.abovo.components;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.Utf8;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Finds the values that are not valid for their types. */
public final class Validity {
    private Validity() {}

    /** The rows in which the field of a column, or anything within it, is not valid. */
    public static List<Routine.Failure> check(Batch batch, Field field, int column) {
        return check(batch, field.name(), field.type(), batch.values(column), () -> batch.stored(column));
    }

    /** The same for a field or a member of a subrecord. */
    public static List<Routine.Failure> check(Batch batch, FieldPath path) {
        Map<String, Long> splits = new HashMap<>();
        return check(
                batch,
                path.toString(),
                path.field().type(),
                path.values(batch, splits),
                () -> path.stored(batch, splits));
    }

    private static List<Routine.Failure> check(
            Batch batch, String name, FieldType type, long values, LongSupplier bytes) {
        if (!type.kind().isNested() && !Columns.contains(values, batch.size(), Word.BAD)) return List.of();
        long stored = bytes.getAsLong();
        List<Routine.Failure> failures = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            long value = Mem.word(values, row);
            if (!Nested.isValid(batch.scratch(), type, value))
                failures.add(
                        new Routine.Failure(row, error(batch.scratch(), name, type, value, Mem.word(stored, row))));
        }
        return failures;
    }

    /** Whether the type is text with a {@code maximum_length}. */
    public static boolean limitsLength(FieldType type) {
        return type.digits() > 0 && type.isPlainText();
    }

    /** For a field that {@link #limitsLength}: the rows in which it is longer. */
    public static List<Routine.Failure> checkLength(Batch batch, Field field, int column) {
        List<Routine.Failure> failures = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            long stored = Mem.word(batch.stored(column), row);
            if (stored != Word.NULL
                    && Utf8.length(Text.address(stored), Text.length(stored))
                            > field.type().digits())
                failures.add(new Routine.Failure(
                        row,
                        new RecordError(
                                        Quoting.quote(stored),
                                        "longer than its maximum_length of "
                                                + field.type().digits())
                                .in(field.name())));
        }
        return failures;
    }

    /** Names the first item that is not valid, and shows the bytes of the whole field. */
    private static RecordError error(Scratch scratch, String path, FieldType type, long value, long stored) {
        boolean vector = type.kind() == Kind.VECTOR;
        for (int i = 0; type.kind().isNested() && i < Nested.count(value); i++) {
            FieldType itemType = vector ? type.items() : type.members().field(i).type();
            long item = Nested.get(scratch, itemType.kind().word(), value, i);
            if (!Nested.isValid(scratch, itemType, item))
                return error(
                        scratch,
                        path
                                + (vector
                                        ? "[" + i + "]"
                                        : "." + type.members().field(i).name()),
                        itemType,
                        item,
                        stored);
        }
        return RecordError.invalid(type, stored).in(path);
    }
}
