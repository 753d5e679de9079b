package dev.abovo.connectors.database;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;

/** Some fields of a batch, as a database is to get them. Text of a fixed width has lost its padding. */
final class Values {
    private final RecordType format;
    private final List<Integer> fields;
    private final Batch batch;
    private final long[] columns;

    Values(RecordType format, List<Integer> fields, Batch batch) {
        this.format = format;
        this.fields = fields;
        this.batch = batch;
        columns = new long[format.size()];
        for (int field : fields) {
            FieldType type = format.field(field).type();
            boolean padded = type.kind() == Kind.STRING && !type.isDelimited() && !type.has(Trait.VOID);
            columns[field] = padded ? trimmed(batch.values(field)) : batch.values(field);
        }
    }

    private long trimmed(long texts) {
        long trimmed = batch.scratch().column(size());
        for (int row = 0; row < size(); row++) {
            long text = Mem.word(texts, row);
            Mem.setWord(
                    trimmed,
                    row,
                    text == Word.NULL
                            ? text
                            : Text.of(
                                    batch.scratch(),
                                    Text.address(text),
                                    Text.trimmedLength(Text.address(text), Text.length(text))));
        }
        return trimmed;
    }

    int size() {
        return batch.size();
    }

    long column(int field) {
        return columns[field];
    }

    Field field(int field) {
        return format.field(field);
    }

    /** The rows that hold a value that is not valid for its type. */
    List<Routine.Failure> invalid() {
        List<Routine.Failure> failures = new ArrayList<>();
        for (int index : fields) {
            if (!Columns.contains(columns[index], size(), Word.BAD)) continue;
            Field field = format.field(index);
            for (int row = 0; row < size(); row++) {
                if (Mem.word(columns[index], row) == Word.BAD)
                    failures.add(new Routine.Failure(
                            row,
                            RecordError.invalid(field.type(), Mem.word(batch.stored(index), row))
                                    .in(field.name())));
            }
        }
        return failures;
    }

    long hashes() {
        long hashes = Account.noHashes(batch.scratch(), size());
        for (int field : fields)
            Account.mix(hashes, format.field(field).type().kind().word(), columns[field], size());
        return hashes;
    }
}
