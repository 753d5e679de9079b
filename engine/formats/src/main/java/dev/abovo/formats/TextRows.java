package dev.abovo.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Gathers the records that a reader finds in a piece of text, as a column of cells for each field. */
public final class TextRows {
    private final RecordCodec codec;
    private final Scratch scratch;
    private final long[] columns;
    private final long indexes;
    private final long originals;
    private final List<RecordParser.BadRecord> bad = new ArrayList<>();
    private int rows;
    private int count;

    /** For up to {@code room} records of a {@link #formatFor} some target. */
    public TextRows(RecordCodec codec, Scratch scratch, int room) {
        this.codec = codec;
        this.scratch = scratch;
        columns = new long[codec.fieldCount()];
        for (int field = 0; field < columns.length; field++) columns[field] = scratch.column(room);
        indexes = scratch.column(room);
        originals = scratch.column(room);
    }

    /** Whether a value of this type is spelt in CSV, JSON and XML just as it is stored. */
    public static boolean isSpeltAsStored(FieldType type) {
        return type.isPlainText() && type.isDelimited() && !type.has(Trait.IMPLIED_POINT);
    }

    /** A type whose stored bytes spell the values of this one. */
    public static FieldType spelling(FieldType type) {
        if (isSpeltAsStored(type)) return type;
        if (type.kind() == Kind.STRING) return FieldType.STRING;
        return new FieldType(
                type.kind().isTemporal() ? type.kind() : Kind.DECIMAL,
                FieldType.VARIABLE,
                ",",
                type.scale(),
                Set.of(),
                type.pattern(),
                null);
    }

    /** As below, for a file that may have every field. */
    public static RecordType formatFor(RecordType target) {
        return formatFor(target, field -> isData(target, field));
    }

    /** The format in which text is read on its way to a target, without the fields that the file need not have and lacks. */
    public static RecordType formatFor(RecordType target, IntPredicate inFile) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < target.size(); i++) {
            Field field = target.field(i);
            FieldType type = field.type();
            if (!inFile.test(i)) continue;
            if (isSpeltAsStored(type) && field.defaultValue() == null && field.condition() == null) {
                fields.add(field);
            } else if (type.kind().isNested() || type.kind() == Kind.REAL) {
                boolean counted = type.size() instanceof Size.Computed;
                fields.add(LooseFormat.nullable(
                        field.name(),
                        type.kind() == Kind.REAL ? FieldType.REAL : counted ? FieldType.listOf(type.items()) : type));
            } else {
                fields.add(new Field(
                        field.name(), spelling(type), null, true, type.isPlainText() ? field.nullMarker() : null));
            }
        }
        return fields.equals(target.fields()) ? target : LooseFormat.of(new RecordType(fields));
    }

    /** Whether a field holds data, rather than a line end or filler that only a DML file has. */
    public static boolean isData(RecordType format, int index) {
        Field field = format.field(index);
        boolean lineEnd = index == format.size() - 1 && new RecordType(List.of(field)).isLineEnd(0);
        return !lineEnd && !(field.defaultValue() != null && field.name().matches("filler(_\\d+)?"));
    }

    /** A cell is text, or NULL; for a nested field, its stored bytes. */
    public long column(int field) {
        return columns[field];
    }

    /** The row that is being filled. */
    public int row() {
        return rows;
    }

    public void keep(long original) {
        Mem.setWord(indexes, rows++, count);
        Mem.setWord(originals, count++, original);
    }

    public void reject(long original, RecordError error) {
        bad.add(new RecordParser.BadRecord(count++, original, error));
    }

    public void skip() {
        count++;
    }

    public long original(int index) {
        return Mem.word(originals, index);
    }

    /**
     * The records, less those that have failed. {@code nulls} are the fields that may have NULL cells, and {@code odd} those
     * whose cells may hold their delimiter.
     */
    public RecordParser.Parsed parsed(
            long firstOrigin, BitSet nulls, IntPredicate odd, List<Routine.Failure> failures, BatchReader.Piece piece) {
        ColumnBatch batch = new ColumnBatch(codec, scratch, rows, true);
        for (int i = 0; i < columns.length; i++) {
            Field field = codec.type().field(i);
            Kind kind = field.type().kind();
            if (kind == Kind.REAL) {
                batch.withValues(i, reals(i, failures));
                continue;
            }
            if (kind != Kind.STRING && !kind.isNested() && odd.test(i)) refuseDelimiters(i, failures);
            if (nulls.get(i)) markNulls(i, failures);
            batch.withStored(i, columns[i]);
        }
        long origins = Columns.sequence(scratch, firstOrigin, rows);
        for (int row = 0; rows < count && row < rows; row++)
            Mem.setWord(origins, row, firstOrigin + Mem.word(indexes, row));
        batch.withStored(Batch.ORIGIN, origins);
        return Conversion.without(
                new RecordParser.Parsed(batch, rows < count ? indexes : 0, bad, count),
                batch,
                failures,
                new BitSet(),
                piece);
    }

    private long reals(int field, List<Routine.Failure> failures) {
        for (int row = 0; row < rows; row++) {
            long cell = Mem.word(columns[field], row);
            try {
                if (cell != Word.NULL) Mem.setWord(columns[field], row, real(Text.string(cell)));
            } catch (RecordError error) {
                failures.add(new Routine.Failure(
                        row, error.in(codec.type().field(field).name())));
            }
        }
        return columns[field];
    }

    /** The word of a real that is spelt in decimal, or as NaN or Infinity. */
    public static long real(String text) {
        String spelt = text.strip();
        try {
            boolean named = spelt.endsWith("NaN") || spelt.endsWith("Infinity");
            double value = named ? Double.parseDouble(spelt) : new BigDecimal(spelt).doubleValue();
            if (named || Double.isFinite(value)) return Reals.word(value);
        } catch (NumberFormatException _) {
            // Reported below, as one that is too large is.
        }
        throw new RecordError(Quoting.quote(text.getBytes(UTF_8)), "not a valid real");
    }

    /** A number or date is checked only when it is used, but one that holds its delimiter could not even be copied. */
    private void refuseDelimiters(int field, List<Routine.Failure> failures) {
        FieldType type = codec.type().field(field).type();
        byte[] delimiter = type.terminator();
        long pattern = (delimiter[0] & 0xFF) * Text.ONES;
        for (int row = 0; row < rows; row++) {
            long cell = Mem.word(columns[field], row);
            if (cell != Word.NULL
                    && Text.holdsEither(Text.address(cell), Text.length(cell), pattern, '\n' * Text.ONES)
                    && (Text.find(Text.address(cell), Text.address(cell) + Text.length(cell), '\n')
                                    < Text.address(cell) + Text.length(cell)
                            || Text.search(
                                            Text.address(cell),
                                            Text.address(cell) + Text.length(cell),
                                            Text.of(scratch, delimiter))
                                    >= 0))
                failures.add(new Routine.Failure(
                        row,
                        RecordError.invalid(type, cell)
                                .in(codec.type().field(field).name())));
        }
    }

    private void markNulls(int index, List<Routine.Failure> failures) {
        Field field = codec.type().field(index);
        if (field.nullable() && field.nullMarker() == null) return;
        long marker = field.nullable()
                ? Mem.word(codec.encode(index, Columns.filled(scratch, Word.NULL, 1), 1, scratch), 0)
                : Text.of(scratch, "");
        for (int row = 0; row < rows; row++) {
            if (Mem.word(columns[index], row) != Word.NULL) continue;
            Mem.setWord(columns[index], row, marker);
            if (!field.nullable())
                failures.add(new Routine.Failure(row, missing().in(field.name())));
        }
    }

    static RecordError missing() {
        return new RecordError("it is missing or null; make the field nullable, or give it a default");
    }
}
