package dev.abovo.components;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;

/** Finds the values that are not valid for their types. */
public final class Validity {
    private Validity() {}

    /** The rows in which the field of a column is not valid. */
    public static List<Routine.Failure> check(Batch batch, Field field, int column) {
        long values = batch.values(column);
        if (!Columns.contains(values, batch.size(), Word.BAD)) return List.of();
        List<Routine.Failure> failures = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            if (Mem.word(values, row) == Word.BAD)
                failures.add(new Routine.Failure(
                        row,
                        RecordError.invalid(field.type(), Mem.word(batch.stored(column), row))
                                .in(field.name())));
        }
        return failures;
    }
}
