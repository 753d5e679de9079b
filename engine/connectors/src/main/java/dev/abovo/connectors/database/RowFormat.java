package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Makes records of {@link TextRows}. Their fields have the names and kinds of a user's format, and hold any value or NULL. */
final class RowFormat {
    private static final int DATE_BYTES = 10;
    private static final int SECONDS_BYTES = 19;
    private static final int MICROS_BYTES = 26;
    private static final Pattern REAL = Pattern.compile("[-+]?[\\d.]+([eE][-+]?\\d+)?");

    private final RecordType type;
    private final RecordCodec codec;
    /** The user's text fields that have a NULL marker other than blanks, by column. */
    private final Map<Integer, Field> marked = new TreeMap<>();

    RowFormat(RecordType given, Position position) {
        List<Field> fields = new ArrayList<>();
        for (int index : DatabaseComponent.columnFields(given, position)) {
            Field field = given.field(index);
            Literal marker = field.nullMarker();
            if (field.type().kind() == Kind.STRING
                    && marker != null
                    && !marker.text().isBlank()) marked.put(fields.size(), field);
            fields.add(new Field(
                    field.name(),
                    field.type().kind().isExact()
                            ? FieldType.DECIMAL
                            : field.type().widest(),
                    null,
                    true,
                    null));
        }
        if (fields.isEmpty()) throw position.error("this format has no field to hold a column");
        type = new RecordType(fields);
        codec = new RecordCodec(type);
    }

    RecordType type() {
        return type;
    }

    /** Adds to {@code failures} the rows with a value that its field's kind does not have. That value is then NULL. */
    ColumnBatch records(TextRows rows, boolean last, List<Routine.Failure> failures) {
        Scratch scratch = rows.scratch();
        ColumnBatch batch = new ColumnBatch(codec, scratch, rows.size(), last);
        for (int index = 0; index < type.size(); index++) {
            Field field = type.field(index);
            Kind kind = field.type().kind();
            long texts = rows.column(index);
            if (kind == Kind.STRING) {
                batch.withStored(index, texts);
                continue;
            }
            Wire wire = rows.wire(index);
            long values = wire == Wire.TEXT
                    ? parse(scratch, index, texts, rows.size())
                    : wire.decode(scratch, texts, rows.size());
            if (Columns.contains(values, rows.size(), Word.BAD)) reconsider(rows, index, values, failures);
            batch.withValues(index, values);
        }
        return batch;
    }

    private long parse(Scratch scratch, int index, long texts, int count) {
        Kind kind = type.field(index).type().kind();
        if (kind == Kind.REAL) return reals(scratch, texts, count);
        return codec.decode(index, kind.isTemporal() ? times(scratch, texts, count, kind) : texts, count, scratch);
    }

    /** Reads each bad value from its spelling, and fails its row if it is still bad. */
    private void reconsider(TextRows rows, int index, long values, List<Routine.Failure> failures) {
        Field field = type.field(index);
        for (int row = 0; row < rows.size(); row++) {
            if (Mem.word(values, row) != Word.BAD) continue;
            long text = rows.text(index, row);
            long value = Mem.word(parse(rows.scratch(), index, Columns.filled(rows.scratch(), text, 1), 1), 0);
            if (value == Word.BAD)
                failures.add(new Routine.Failure(
                        row,
                        new RecordError(
                                        Quoting.quote(text),
                                        "not a valid " + field.type().kind())
                                .in(field.name())));
            Mem.setWord(values, row, value == Word.BAD ? Word.NULL : value);
        }
    }

    /** Adds to {@code failures} the rows with a text that the user's format would take for NULL. */
    void findMarkers(TextRows rows, List<Routine.Failure> failures) {
        marked.forEach((column, field) -> {
            long marker =
                    Text.of(rows.scratch(), requireNonNull(field.nullMarker()).bytes());
            boolean padded = !field.type().isDelimited();
            for (int row = 0; row < rows.size(); row++) {
                long text = Mem.word(rows.column(column), row);
                if (text == Word.NULL) continue;
                long address = Text.address(text);
                if (padded) text = Text.of(rows.scratch(), address, Text.trimmedLength(address, Text.length(text)));
                if (Text.equal(text, marker))
                    failures.add(new Routine.Failure(
                            row,
                            new RecordError(
                                            Quoting.quote(text),
                                            "it is the field's NULL marker, and would become NULL; choose another marker")
                                    .in(field.name())));
            }
        });
    }

    private static long reals(Scratch scratch, long texts, int count) {
        long reals = scratch.column(count);
        for (int row = 0; row < count; row++) {
            long text = Mem.word(texts, row);
            Mem.setWord(
                    reals,
                    row,
                    text == Word.NULL ? text : real(Text.string(text).strip()));
        }
        return reals;
    }

    private static long real(String text) {
        try {
            double value = REAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
            return Double.isFinite(value) ? Reals.word(value) : Word.BAD;
        } catch (NumberFormatException e) {
            return Word.BAD;
        }
    }

    /** Brings dates and timestamps to the full width of a kind's pattern. Any other text stays, to be found not valid. */
    private static long times(Scratch scratch, long texts, int count, Kind kind) {
        int width = kind == Kind.DATE ? DATE_BYTES : MICROS_BYTES;
        long midnight = Text.address(Text.of(scratch, "0000-00-00 00:00:00.000000"));
        long times = scratch.column(count);
        for (int row = 0; row < count; row++) {
            long text = Mem.word(texts, row);
            int length = text == Word.NULL ? 0 : significant(Text.address(text), Text.length(text));
            if (length >= width) {
                text = Text.ofShort(Text.address(text), width);
            } else if (length > 0) {
                long padded = scratch.allocate(MICROS_BYTES);
                Mem.copyLoosely(Text.address(text), padded, length);
                Mem.copyLoosely(midnight + length, padded + length, width - length);
                text = Text.ofShort(padded, width);
            }
            Mem.setWord(times, row, text);
        }
        return times;
    }

    /** The length of a date or timestamp without its zone, which must be UTC; zero if the text is neither. */
    private static int significant(long address, int length) {
        if (length == DATE_BYTES) return length;
        if (length < SECONDS_BYTES) return 0;
        int end = SECONDS_BYTES;
        if (end < length && Mem.getByte(address + end) == '.') {
            do end++;
            while (end < length && Character.isDigit(Mem.getUnsignedByte(address + end)));
        }
        return end == length || (end + 3 == length && Text.head(address + end, 3) == ('+' | '0' << 8 | '0' << 16))
                ? end
                : 0;
    }
}
