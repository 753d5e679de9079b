package dev.abovo.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Lines;
import dev.abovo.formats.TextCharsets;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.TextRows;
import dev.abovo.formats.Validation;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes CSV with LF and as few quotes as will do. NULL is an empty cell, and empty text a pair of quotes. */
public final class CsvWriter {
    private final CsvDialect dialect;
    private final RecordType format;
    private final TextColumns columns;
    private final long delimiters;
    private final long quotes;

    public CsvWriter(CsvDialect dialect, RecordType format) {
        this.dialect = dialect;
        this.format = format;
        columns = new TextColumns(format);
        delimiters = dialect.delimiter() * Text.ONES;
        quotes = dialect.quote() * Text.ONES;
    }

    /** The rows that cannot be written. A number or date that is only copied is not decoded. */
    public List<Routine.Failure> check(Batch batch) {
        List<Routine.Failure> failures = new ArrayList<>();
        for (int field : columns.fields()) {
            Field each = format.field(field);
            if (mayFail(batch, field)) Validation.check(batch, each, field, limits(each.type()), failures);
        }
        return failures;
    }

    private boolean mayFail(Batch batch, int field) {
        FieldType type = format.field(field).type();
        if (type.kind() == Kind.STRING)
            return isRestricted(type) || (type.charset() == null && !isAscii(batch.values(field), batch.size()));
        // A number or date that is not ASCII may be copied only if it is valid.
        return !TextRows.isSpeltAsStored(type)
                || (batch.holdsBytes(field) && !isAscii(batch.stored(field), batch.size()));
    }

    /** Whether some UTF-8 text would not read back. */
    private boolean isRestricted(FieldType type) {
        return type.has(Trait.VOID)
                || dialect.quote() == CsvDialect.NO_QUOTE
                || !dialect.charset().equals(UTF_8);
    }

    private Validation.Limits limits(FieldType type) {
        return type.kind() == Kind.STRING && isRestricted(type) ? new TextLimits() : Validation.UTF8;
    }

    private static boolean isAscii(long texts, int rows) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            if (text != Word.NULL && !Text.isAscii(Text.address(text), Text.length(text))) return false;
        }
        return true;
    }

    private final class TextLimits implements Validation.Limits {
        private boolean readsBack(FieldType type, String text) {
            if (type.has(Trait.VOID) && text.chars().anyMatch(c -> c < ' ' && "\t\r\n".indexOf(c) < 0)) return false;
            return new String(text.getBytes(dialect.charset()), dialect.charset()).equals(text);
        }

        @Override
        public int firstBeyond(FieldType type, long values, int rows) {
            for (int row = 0; row < rows; row++) {
                long text = Mem.word(values, row);
                if (text != Word.NULL
                        && (!TextCharsets.isUtf8(text)
                                || !readsBack(type, Text.string(text))
                                || (dialect.quote() == CsvDialect.NO_QUOTE
                                        && needsQuotes(Text.address(text), Text.length(text))))) return row;
            }
            return -1;
        }

        @Override
        public String advice(FieldType type) {
            return type.has(Trait.VOID)
                    ? "these bytes are not text that a cell can hold; convert them with reinterpret_as, or drop the field"
                    : "it is not UTF-8 text, or cannot be written with this 'charset' and 'quote'";
        }
    }

    /** The header row, or nothing if there is to be none. */
    public byte[] header() {
        StringJoiner names = new StringJoiner(Character.toString(dialect.delimiter()), "", "\n");
        for (int field : columns.fields()) names.add(format.field(field).name());
        return dialect.header() ? names.toString().getBytes(dialect.charset()) : new byte[0];
    }

    public Chunk encode(Batch batch) {
        Scratch scratch = batch.scratch();
        int[] fields = columns.fields();
        long[] cells = new long[fields.length];
        byte[][] after = new byte[fields.length][];
        for (int i = 0; i < fields.length; i++) {
            cells[i] = quoted(batch, fields[i]);
            after[i] = new byte[] {(byte) (i == fields.length - 1 ? '\n' : dialect.delimiter())};
        }
        Chunk rows = Lines.join(scratch, new byte[0], cells, after, batch.size());
        if (dialect.charset().equals(UTF_8)) return rows;
        long converted = Text.of(
                scratch, new String(Mem.read(rows.address(), rows.length()), UTF_8).getBytes(dialect.charset()));
        return new Chunk(Text.address(converted), Text.length(converted), false);
    }

    private long quoted(Batch batch, int index) {
        Scratch scratch = batch.scratch();
        Field field = format.field(index);
        long cells = columns.of(batch, index);
        boolean comma = dialect.decimalMark() == ',' && field.type().kind().isNumeric();
        boolean marksEmpty = field.nullable() || columns.fields().length == 1;
        long nothing = Text.of(scratch, "");
        long result = scratch.column(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            long cell = Mem.word(cells, row);
            if (cell == Word.NULL) {
                cell = nothing;
            } else {
                if (comma) cell = withComma(scratch, cell);
                int length = Text.length(cell);
                if (length == 0 ? marksEmpty : needsQuotes(Text.address(cell), length)) cell = inQuotes(scratch, cell);
            }
            Mem.setWord(result, row, cell);
        }
        return result;
    }

    private static long withComma(Scratch scratch, long number) {
        long copy = Text.copy(scratch, number);
        long end = Text.address(copy) + Text.length(copy);
        long point = Text.find(Text.address(copy), end, '.');
        if (point < end) Mem.putByte(point, ',');
        return copy;
    }

    private boolean needsQuotes(long address, int length) {
        int at = 0;
        for (; at + 8 < length; at += 8) {
            if (special(Mem.getLong(address + at)) != 0) return true;
        }
        return Long.numberOfTrailingZeros(special(Mem.getLong(address + at))) < 8 * (length - at);
    }

    private long special(long word) {
        return Text.matches(word, delimiters)
                | Text.matches(word, quotes)
                | Text.matches(word, '\n' * Text.ONES)
                | Text.matches(word, '\r' * Text.ONES);
    }

    private long inQuotes(Scratch scratch, long cell) {
        if (dialect.quote() == CsvDialect.NO_QUOTE) return cell;
        long end = Text.address(cell) + Text.length(cell);
        long room = 2L * Text.length(cell) + 2;
        long start = scratch.allocate(room);
        long out = start;
        Mem.putByte(out++, dialect.quote());
        for (long at = Text.address(cell); at <= end; ) {
            long next = Text.find(at, end, dialect.quote());
            Mem.copyLoosely(at, out, (int) (next - at));
            out += next - at;
            Mem.putShort(out, dialect.quote() * 0x0101);
            out += next < end ? 2 : 1;
            at = next + 1;
        }
        scratch.giveBack(start + room, out);
        return Text.of(scratch, start, out - start);
    }
}
