package dev.abovo.formats.csv;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Marks;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.TextCharsets;
import dev.abovo.formats.TextRows;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits chunks of whole CSV rows into cells, which point into the chunk unless they hold a doubled quote. */
final class CsvSplitter {
    private static final int BAD_QUOTE = -1;
    private static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}(\\.\\d{3}){1,20}(,\\d+)?");

    private final CsvDialect dialect;
    private final RecordCodec codec;
    private final int width;

    /** For each field, its column in the file. */
    private final int[] places;

    /** The fields for which an empty cell without quotes is NULL. */
    private final BitSet nullable = new BitSet();

    /** Whether a row of empty cells is a record. */
    private final boolean holdsEmpty;

    CsvSplitter(
            CsvDialect dialect, RecordCodec codec, RecordType target, int width, Map<String, Integer> placesByName) {
        this.dialect = dialect;
        this.codec = codec;
        this.width = width;
        places = new int[codec.fieldCount()];
        boolean all = true;
        for (int i = 0; i < places.length; i++) {
            Field own = codec.type().field(i);
            Field wanted = target.field(target.indexOf(own.name()));
            places[i] = requireNonNull(placesByName.get(own.name()));
            nullable.set(i, wanted.nullable() || (own.nullable() && own.type().kind() != Kind.STRING));
            all &= wanted.nullable() || own.type().kind() == Kind.STRING;
        }
        holdsEmpty = all;
    }

    BatchReader.Piece piece(Scratch scratch, Chunk chunk) {
        return new Rows(scratch, chunk);
    }

    private final class Rows implements BatchReader.Piece {
        private final Scratch scratch;
        private final Chunk chunk;
        private final long empty;
        private @Nullable TextRows found;

        /** The next of the offsets of all delimiters and line ends, quoted or not. */
        private long mark;

        private long at;
        private boolean quoted;
        private boolean anyEmpty;

        Rows(Scratch scratch, Chunk chunk) {
            this.scratch = scratch;
            this.chunk = chunk;
            empty = Text.ofShort(chunk.address(), 0);
        }

        @Override
        public long original(Scratch into, int index) {
            return requireNonNull(found).original(index);
        }

        @Override
        public RecordParser.Parsed read(long firstOrigin) {
            Marks marks = Marks.of(scratch, chunk, dialect.delimiter());
            mark = marks.offsets();
            int lines = marks.lines();
            TextRows rows = new TextRows(codec, scratch, lines);
            found = rows;
            // The column for each cell of a row. Cells that no field takes, and surplus ones, all go to one that is
            // never read.
            long columns = Columns.filled(scratch, scratch.column(lines), width + 1);
            for (int field = 0; field < places.length; field++) Mem.setWord(columns, places[field], rows.column(field));
            boolean utf8 = TextCharsets.isUtf8(chunk.address(), chunk.length());
            for (at = chunk.address(); at < chunk.end(); ) addRow(rows, columns, utf8);
            List<Routine.Failure> failures = new ArrayList<>();
            for (int field = 0; field < places.length; field++) finish(rows, field, failures);
            return rows.parsed(firstOrigin, anyEmpty ? nullable : new BitSet(), this::mayHoldDelimiter, failures, this);
        }

        private boolean mayHoldDelimiter(int field) {
            byte[] own = codec.type().field(field).type().terminator();
            return quoted || (own[0] != dialect.delimiter() && own[0] != '\n');
        }

        private void addRow(TextRows rows, long columns, boolean utf8) {
            long start = at;
            int cells = split(columns, rows.row());
            long end = at - 1 > start && Mem.getByte(at - 2) == '\r' ? at - 2 : at - 1;
            long line = Text.of(scratch, start, end - start);
            if (cells == width && utf8 && (holdsEmpty || end - start > 4L * width)) {
                rows.keep(line);
            } else {
                addOddRow(rows, line, cells);
            }
        }

        private void addOddRow(TextRows rows, long line, int cells) {
            if (!(cells == width && holdsEmpty) && isBlank(line)) {
                rows.skip();
            } else if (!TextCharsets.isUtf8(line)) {
                rows.reject(
                        line,
                        new RecordError(
                                Quoting.quote(line),
                                "the row is not UTF-8 text; set 'charset', for instance to windows-1252"));
            } else if (cells == width) {
                rows.keep(line);
            } else {
                rows.reject(
                        line,
                        new RecordError(
                                Quoting.quote(line),
                                cells == BAD_QUOTE
                                        ? "text follows the quote that closes a cell; double each quote inside a cell, or set 'quote'"
                                        : "the row has " + cells + " cells where " + width
                                                + " are expected; quote a cell that holds the delimiter, and give a 'format' or 'skip' if a title stands above the header"));
            }
        }

        private boolean isBlank(long line) {
            for (long next = Text.address(line), end = next + Text.length(line); next < end; next++) {
                int c = Mem.getUnsignedByte(next);
                if (c != ' ' && c != dialect.delimiter() && c != dialect.quote()) return false;
            }
            return true;
        }

        /** Takes the row at {@link #at}, and returns its number of cells. An empty cell without quotes becomes NULL. */
        private int split(long columns, int row) {
            long base = chunk.address();
            int quote = dialect.quote();
            long start = at;
            long next = mark;
            int cells = 0;
            boolean closed = true;
            for (boolean last = false; !last; next += 4) {
                long close = Mem.getUnsignedByte(start) == quote ? dialect.afterQuoted(start, chunk.end()) : start;
                long end = base + Mem.getInt(next);
                while (end < close) end = base + Mem.getInt(next += 4);
                last = Mem.getByte(end) == '\n';
                long cellEnd = last && end > start && Mem.getByte(end - 1) == '\r' ? end - 1 : end;
                long cell;
                if (close != start) {
                    closed &= close == cellEnd;
                    cell = inQuotes(start + 1, close - 1);
                } else if (cellEnd == start) {
                    anyEmpty = true;
                    cell = Word.NULL;
                } else {
                    cell = Text.of(scratch, start, cellEnd - start);
                }
                Mem.setWord(Mem.word(columns, Math.min(cells++, width)), row, cell);
                start = end + 1;
            }
            at = start;
            mark = next;
            return closed ? cells : BAD_QUOTE;
        }

        private long inQuotes(long from, long to) {
            quoted = true;
            anyEmpty |= from == to;
            return Text.find(from, to, dialect.quote()) < to
                    ? dialect.unescaped(scratch, from, to)
                    : Text.of(scratch, from, to - from);
        }

        private void finish(TextRows rows, int index, List<Routine.Failure> failures) {
            Field field = codec.type().field(index);
            long column = rows.column(index);
            boolean string = field.type().kind() == Kind.STRING;
            for (int row = 0; anyEmpty && row < rows.row(); row++) {
                long cell = Mem.word(column, row);
                if (cell == Word.NULL || (!string && Text.length(cell) == 0))
                    Mem.setWord(column, row, nullable.get(index) ? Word.NULL : empty);
            }
            boolean commas = dialect.decimalMark() == ','
                    || (dialect.decimalMark() == CsvDialect.UNSAID && dialect.delimiter() == ';');
            for (int row = 0; commas && field.type().kind().isNumeric() && row < rows.row(); row++) {
                try {
                    if (Mem.word(column, row) != Word.NULL) Mem.setWord(column, row, withPoint(Mem.word(column, row)));
                } catch (RecordError error) {
                    failures.add(new Routine.Failure(row, error.in(field.name())));
                }
            }
        }

        /** Points are taken to mark thousands only once the comma is declared to mark decimals. */
        private long ungrouped(long cell) {
            String number = Text.string(cell).strip();
            if (dialect.decimalMark() != ',')
                throw new RecordError(
                        Quoting.quote(cell),
                        "the number has a point and a comma; set decimal-mark if points mark thousands, or save it without thousands separators");
            if (!GROUPED.matcher(number).matches())
                throw new RecordError(
                        Quoting.quote(cell),
                        "the number has a point that does not mark thousands, but its decimal-mark is a comma");
            return Text.of(scratch, number.replace(".", "").replace(',', '.'));
        }

        private long withPoint(long cell) {
            long start = Text.address(cell);
            long end = start + Text.trimmedLength(start, Text.length(cell));
            long comma = Text.find(start, end, ',');
            long point = Text.find(start, end, '.');
            if (point < end && (comma < end || dialect.decimalMark() == ',')) return ungrouped(cell);
            if (dialect.decimalMark() == CsvDialect.UNSAID
                    && end - Math.min(comma, point) == 4
                    && AMBIGUOUS.matcher(Text.string(cell).strip()).matches())
                throw new RecordError(
                        Quoting.quote(cell),
                        "the " + (comma < end ? "comma" : "point")
                                + " could mark decimals or thousands; set decimal-mark");
            if (comma == end) return cell;
            long copy = Text.copy(scratch, cell);
            Mem.putByte(Text.address(copy) + comma - start, '.');
            return copy;
        }
    }
}
