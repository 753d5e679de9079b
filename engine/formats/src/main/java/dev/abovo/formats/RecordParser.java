package dev.abovo.formats;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Frames the records of a chunk and checks that each has all its fields. It decodes none of them. */
public final class RecordParser {
    /** The index counts the chunk's lines or records from zero. */
    public record BadRecord(int index, long text, RecordError error) {}

    /**
     * What a chunk holds.
     *
     * @param indexes where each good record stands in the chunk; zero if none was left out
     * @param count the lines or records in the chunk, the bad and the empty included
     */
    public record Parsed(Batch batch, long indexes, List<BadRecord> bad, int count) {}

    private static final long[] NO_COLUMNS = {};
    private static final PinnedText LINE_END = new PinnedText(new byte[] {'\n'});

    private final RecordCodec codec;
    private final RecordType type;
    private final FieldFinder finder;

    /** The one byte between all fields of a line, or -1 if there is no such. */
    private final int delimiter;

    RecordParser(RecordCodec codec) {
        this.codec = codec;
        type = codec.type();
        finder = new FieldFinder(type);
        boolean uniform = type.isLines() && type.fields().getLast().type().isDelimited();
        byte[] first = uniform ? type.field(0).type().terminator() : new byte[0];
        for (int i = 1; i < type.size() - 1; i++)
            uniform &= Arrays.equals(first, type.field(i).type().terminator());
        delimiter = uniform && first.length == 1 ? first[0] & 0xFF : -1;
    }

    /** The end of the first whole record that reaches {@code wanted}, or else of the last one before {@code end}. */
    long boundary(Scratch scratch, long start, long wanted, long end) {
        int[] offsets = finder.fixedOffsets();
        if (type.isLines()) {
            long at = Text.find(Math.min(wanted, end), end, '\n');
            if (at < end) return at + 1;
            at = Math.min(wanted, end);
            while (at > start && Mem.getByte(at - 1) != '\n') at--;
            return at;
        }
        if (offsets != null) {
            int width = offsets[type.size()];
            return start + Math.min(Math.ceilDiv(wanted - start, width), (end - start) / width) * width;
        }
        long at = start;
        for (long next; at < wanted && (next = finder.walk(scratch, at, end, NO_COLUMNS, 0)) > 0; ) at = next;
        return at;
    }

    /** Parses a chunk of a file. A record's origin is {@code firstOrigin} plus its index. */
    public Parsed parse(Scratch scratch, Chunk chunk, long firstOrigin) {
        return parse(scratch, chunk, firstOrigin, true);
    }

    /** Parses records that were parsed before, and so have lost their carriage returns already. */
    Batch reparse(Scratch scratch, Chunk chunk) {
        return parse(scratch, chunk, 0, false).batch();
    }

    private Parsed parse(Scratch scratch, Chunk chunk, long firstOrigin, boolean fromFile) {
        if (!type.isLines()) return parseRecords(scratch, chunk, firstOrigin);
        if (delimiter >= 0) {
            DelimiterIndex index = DelimiterIndex.of(scratch, chunk, delimiter);
            if (index.isRegular(chunk, type.size())) {
                return new Parsed(indexed(scratch, chunk, index, firstOrigin, fromFile), 0, List.of(), index.lines());
            }
        }
        DelimiterIndex index = DelimiterIndex.of(scratch, chunk, '\n');
        long lines = index.spans(scratch, chunk, 1, 0, 0);
        if (fromFile) dropCarriageReturns(scratch, lines, index.lines());
        return parseLines(scratch, chunk, lines, index.lines(), firstOrigin, fromFile && type.size() > 1);
    }

    private Batch indexed(Scratch scratch, Chunk chunk, DelimiterIndex index, long firstOrigin, boolean fromFile) {
        return new Framed(
                scratch,
                index.lines(),
                chunk,
                firstOrigin,
                0,
                column -> span(scratch, chunk, index, column, fromFile)) {
            @Override
            protected long selectStored(int column, long rows, int count, Scratch into) {
                boolean direct = column >= 0 && column < type.size() - 1 && !isLoaded(column);
                long texts = direct ? index.selectedSpans(into, chunk, type.size(), column, rows, count) : 0;
                return texts != 0 ? texts : super.selectStored(column, rows, count, into);
            }
        };
    }

    private long span(Scratch scratch, Chunk chunk, DelimiterIndex index, int column, boolean fromFile) {
        int last = column == Batch.RECORD ? type.size() - 1 : column;
        long texts = index.spans(scratch, chunk, type.size(), Math.max(column, 0), last);
        if (fromFile && last == type.size() - 1) dropCarriageReturns(scratch, texts, index.lines());
        return texts;
    }

    private static void dropCarriageReturns(Scratch scratch, long texts, int rows) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            int length = Text.length(text);
            if (length > 0 && Mem.getByte(Text.address(text) + length - 1) == '\r')
                Mem.setWord(texts, row, Text.of(scratch, Text.address(text), length - 1));
        }
    }

    private Parsed parseLines(
            Scratch scratch, Chunk chunk, long lines, int count, long firstOrigin, boolean skipEmpty) {
        int[] offsets = finder.fixedOffsets();
        long[] columns = offsets != null ? NO_COLUMNS : newColumns(scratch, count);
        long indexes = scratch.column(count);
        List<BadRecord> bad = new ArrayList<>();
        int good = 0;
        for (int index = 0; index < count; index++) {
            long line = Mem.word(lines, index);
            long start = Text.address(line);
            long end = start + Text.length(line);
            if (start == end && skipEmpty) continue;
            long after = offsets != null && end - start == offsets[type.size()]
                    ? end
                    : finder.walk(scratch, start, end, columns, good);
            if (after == end) {
                Mem.setWord(indexes, good, index);
                Mem.setWord(lines, good++, line);
            } else if (!skipEmpty || Text.trimmedLength(start, Text.length(line)) > 0) {
                bad.add(new BadRecord(index, line, misfit(line, after)));
            }
        }
        long kept = good == count ? 0 : indexes;
        return new Parsed(framed(scratch, good, chunk, firstOrigin, kept, lines, columns), kept, bad, count);
    }

    private RecordError misfit(long line, long after) {
        String text = Quoting.quote(line);
        if (after > 0)
            return new RecordError(
                    text,
                    "the line is " + (Text.address(line) + Text.length(line) - after)
                            + " bytes longer than its format");
        Field field = type.field((int) (-1 - after));
        String cause = field.type().isDelimited()
                ? "too few fields: no " + Quoting.quote(field.type().terminator()) + " ends '" + field.name()
                        + "'; check the delimiter"
                : "the line is too short: it ends within '" + field.name() + "'";
        return new RecordError(text, cause);
    }

    private Parsed parseRecords(Scratch scratch, Chunk chunk, long firstOrigin) {
        int[] offsets = finder.fixedOffsets();
        int count = 0;
        if (offsets != null) {
            count = chunk.length() / offsets[type.size()];
        } else {
            for (long at = chunk.address(); at < chunk.end(); count++)
                at = finder.walk(scratch, at, chunk.end(), NO_COLUMNS, 0);
        }
        long[] columns = offsets != null ? NO_COLUMNS : newColumns(scratch, count);
        long records = scratch.column(count);
        long at = chunk.address();
        for (int row = 0; row < count; row++) {
            long next =
                    offsets != null ? at + offsets[type.size()] : finder.walk(scratch, at, chunk.end(), columns, row);
            Mem.setWord(records, row, Text.of(scratch, at, next - at));
            at = next;
        }
        return new Parsed(framed(scratch, count, chunk, firstOrigin, 0, records, columns), 0, List.of(), count);
    }

    private long[] newColumns(Scratch scratch, int rows) {
        long[] columns = new long[type.size()];
        for (int i = 0; i < columns.length; i++) columns[i] = scratch.column(rows);
        return columns;
    }

    private Batch framed(
            Scratch scratch, int rows, Chunk chunk, long firstOrigin, long indexes, long records, long[] columns) {
        int[] offsets = finder.fixedOffsets();
        return new Framed(scratch, rows, chunk, firstOrigin, indexes, column -> {
            if (column == Batch.RECORD) return records;
            if (type.isLineEnd(column)) return Columns.filled(scratch, LINE_END.text(), rows);
            return offsets == null
                    ? columns[column]
                    : slice(scratch, records, rows, offsets[column], offsets[column + 1] - offsets[column]);
        });
    }

    private static long slice(Scratch scratch, long records, int rows, int offset, int width) {
        long texts = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            Mem.setWord(texts, row, Text.of(scratch, Text.address(Mem.word(records, row)) + offset, width));
        }
        return texts;
    }

    private class Framed extends Batch {
        private final boolean mapped;
        private final long firstOrigin;
        private final long indexes;
        private final IntToLongFunction texts;

        Framed(Scratch scratch, int rows, Chunk chunk, long firstOrigin, long indexes, IntToLongFunction texts) {
            super(codec, scratch, rows, true);
            mapped = chunk.mapped();
            this.firstOrigin = firstOrigin;
            this.indexes = indexes;
            this.texts = texts;
        }

        @Override
        public boolean holdsBytes(int column) {
            return true;
        }

        @Override
        public boolean isMapped() {
            return mapped;
        }

        @Override
        protected long loadStored(int column) {
            if (column != ORIGIN) return texts.applyAsLong(column);
            long origins = Columns.sequence(scratch(), firstOrigin, size());
            for (int row = 0; indexes != 0 && row < size(); row++)
                Mem.setWord(origins, row, firstOrigin + Mem.word(indexes, row));
            return origins;
        }
    }
}
