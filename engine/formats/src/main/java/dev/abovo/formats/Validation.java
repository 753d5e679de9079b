package dev.abovo.formats;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.util.List;

/** Finds the records that a typed file cannot hold, so that they are rejected before a writer meets them. */
public final class Validation {
    /** What one kind of file asks of values beyond their being valid. */
    public interface Limits {
        Limits NONE = (_, _, _) -> -1;

        /** The first row of a column, of a type that is not nested, that is beyond them; -1 if none. NULL and BAD are not. */
        int firstBeyond(FieldType type, long values, int rows);

        default String advice(FieldType type) {
            return "this kind of file cannot hold it";
        }
    }

    /** Strings must be UTF-8. */
    public static final Limits UTF8 = new Limits() {
        @Override
        public int firstBeyond(FieldType type, long values, int rows) {
            for (int row = 0; type.kind() == Kind.STRING && row < rows; row++) {
                if (Mem.word(values, row) != Word.NULL && !TextCharsets.isUtf8(Mem.word(values, row))) return row;
            }
            return -1;
        }

        @Override
        public String advice(FieldType type) {
            return "it is not UTF-8 text; give the input's field its charset";
        }
    };

    private Validation() {}

    /** The failures of one field of a batch. */
    public static void check(Batch batch, Field field, int index, Limits limits, List<Routine.Failure> failures) {
        FieldType type = field.type();
        long values = batch.values(index);
        int rows = batch.size();
        boolean fine = !type.kind().isNested()
                && !Columns.contains(values, rows, Word.BAD)
                && limits.firstBeyond(type, values, rows) < 0;
        for (int row = 0; !fine && row < rows; row++) {
            try {
                if (Mem.word(values, row) == Word.BAD)
                    throw RecordError.invalid(type, Mem.word(batch.stored(index), row));
                check(batch.scratch(), field.name(), type, Mem.word(values, row), limits);
            } catch (RecordError error) {
                failures.add(new Routine.Failure(row, error.in(field.name())));
            }
        }
    }

    private static void check(Scratch scratch, String path, FieldType type, long value, Limits limits) {
        if (value == Word.NULL) return;
        if (value == Word.BAD) throw new RecordError("not a valid " + type).in(path);
        FieldType element = type.element();
        RecordType record = type.record();
        if (element != null) {
            for (int i = 0; i < Nested.count(value); i++)
                check(scratch, path, element, Nested.get(scratch, element.kind().word(), value, i), limits);
        } else if (record != null) {
            checkMembers(scratch, path, record, value, limits);
        } else if (limits.firstBeyond(type, Columns.filled(scratch, value, 1), 1) >= 0) {
            throw new RecordError(
                            type.kind() == Kind.STRING ? Quoting.quote(value) : TextColumns.spell(scratch, type, value),
                            limits.advice(type))
                    .in(path);
        }
    }

    /** The members of a union are views of the same bytes, and it is enough that one of them is valid. */
    private static void checkMembers(Scratch scratch, String path, RecordType record, long value, Limits limits) {
        RecordError first = null;
        for (int i : TextColumns.dataFields(record)) {
            Field member = record.field(i);
            try {
                check(
                        scratch,
                        path + "." + member.name(),
                        member.type(),
                        Nested.get(scratch, member.type().kind().word(), value, i),
                        limits);
                if (record.isUnion()) return;
            } catch (RecordError error) {
                if (!record.isUnion()) throw error;
                if (first == null) first = error;
            }
        }
        if (first != null) throw first;
    }

    /** A member of a subrecord that has passed. In a union, one that is not valid is NULL. */
    public static long member(Scratch scratch, RecordType record, long value, int index, Limits limits) {
        FieldType type = record.field(index).type();
        long member =
                value == Word.NULL ? value : Nested.get(scratch, type.kind().word(), value, index);
        try {
            if (record.isUnion()) check(scratch, "", type, member, limits);
            return member;
        } catch (RecordError notThisView) {
            return Word.NULL;
        }
    }
}
