package dev.abovo.formats;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Recoding;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.RecordWalker;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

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

    static final PinnedText LINE_END = new PinnedText(new byte[] {'\n'});

    private final RecordCodec codec;
    private final RecordType type;
    private final RecordWalker walker;

    /** Where each field starts, if all have a fixed width; the last entry is the record's width. */
    private final int @Nullable [] offsets;

    /** The one byte between all fields of a line, or -1 if there is no such. */
    private final int delimiter;

    RecordParser(RecordCodec codec) {
        this.codec = codec;
        type = codec.type();
        walker = new RecordWalker(type);
        offsets = walker.fixedOffsets();
        boolean uniform = type.isLines()
                && type.isFlat()
                && type.fields().getLast().type().isDelimited();
        for (Field field : type.fields()) {
            Charset charset = field.type().charset();
            uniform &= charset == null || Recoding.of(charset).isSingleByte();
        }
        byte[] first = uniform ? type.field(0).type().terminator() : new byte[0];
        for (int i = 1; i < type.size() - 1; i++)
            uniform &= Arrays.equals(first, type.field(i).type().terminator());
        delimiter = uniform && first.length == 1 ? first[0] & 0xFF : -1;
    }

    /**
     * The end of the first whole record that reaches {@code wanted}, or else of the last one before {@code end}. Throws
     * {@link RecordError} if the end of the very first cannot be told.
     */
    public long boundary(Scratch scratch, long start, long wanted, long end) {
        if (type.isLines()) return Chunker.afterLine(start, wanted, end, '\n');
        if (offsets != null) {
            int width = offsets[type.size()];
            return start + Math.min(Math.ceilDiv(wanted - start, width), (end - start) / width) * width;
        }
        long at = start;
        long frame = walker.newFrame(scratch);
        try {
            for (long next; at < wanted && (next = walker.walk(scratch, at, end, frame)) > at; ) at = next;
        } catch (RecordError error) {
            if (at == start) throw error;
        }
        return at;
    }

    /**
     * Parses records whose bounds are known, given as a column of texts; those of a format of lines are without their
     * line ends. A record that the format does not fill exactly is bad.
     */
    public Parsed parseFramed(Scratch scratch, long records, int count, long firstOrigin) {
        long copy = scratch.column(count);
        Mem.copy(records, copy, 8L * count);
        return parseEach(scratch, false, copy, count, firstOrigin, false);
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
        return parseEach(scratch, chunk.mapped(), lines, index.lines(), firstOrigin, fromFile && type.size() > 1);
    }

    private Batch indexed(Scratch scratch, Chunk chunk, DelimiterIndex index, long firstOrigin, boolean fromFile) {
        return new Framed(
                scratch,
                index.lines(),
                chunk.mapped(),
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

    /** Keeps the good records at the start of their column. */
    private Parsed parseEach(
            Scratch scratch, boolean mapped, long records, int count, long firstOrigin, boolean skipEmpty) {
        long frames = scratch.column(count);
        long indexes = scratch.column(count);
        List<BadRecord> bad = new ArrayList<>();
        int good = 0;
        for (int index = 0; index < count; index++) {
            long record = Mem.word(records, index);
            int length = Text.length(record);
            if (length == 0 && skipEmpty) continue;
            RecordError error = null;
            if (offsets == null || length != offsets[type.size()]) {
                long frame = walker.newFrame(scratch);
                Mem.setWord(frames, good, frame);
                error = walk(scratch, record, frame);
            }
            if (error == null) {
                Mem.setWord(indexes, good, index);
                Mem.setWord(records, good++, record);
            } else if (!skipEmpty || Text.trimmedLength(Text.address(record), length) > 0) {
                bad.add(new BadRecord(index, record, error));
            }
        }
        long kept = good == count ? 0 : indexes;
        return new Parsed(framed(scratch, good, mapped, firstOrigin, kept, records, frames), kept, bad, count);
    }

    /** Returns what is wrong with the record, if anything. */
    private @Nullable RecordError walk(Scratch scratch, long record, long frame) {
        long end = Text.address(record) + Text.length(record);
        try {
            long after = walker.walk(scratch, Text.address(record), end, frame);
            return after == end ? null : misfit(record, after, end);
        } catch (RecordError error) {
            return error;
        }
    }

    private RecordError misfit(long record, long after, long end) {
        String text = Quoting.quote(record);
        String what = type.isLines() ? "the line" : "the record";
        if (after > 0) return new RecordError(text, what + " is " + (end - after) + " bytes longer than its format");
        Field field = type.field((int) (-1 - after));
        String cause = field.type().isDelimited()
                ? "too few fields: no " + Quoting.quote(field.type().terminator()) + " ends '" + field.name()
                        + "'; check the delimiter"
                : what + " is too short: it ends within '" + field.name() + "'";
        return new RecordError(text, cause);
    }

    private Parsed parseRecords(Scratch scratch, Chunk chunk, long firstOrigin) {
        if (offsets == null) return parseVariableRecords(scratch, chunk, firstOrigin);
        int width = offsets[type.size()];
        int count = chunk.length() / width;
        long records = scratch.column(count);
        for (int row = 0; row < count; row++)
            Mem.setWord(records, row, Text.of(scratch, chunk.address() + (long) row * width, width));
        return new Parsed(framed(scratch, count, chunk.mapped(), firstOrigin, 0, records, 0), 0, List.of(), count);
    }

    /** Their number is not known at first, so each frame is followed by its record and the address of the frame before. */
    private Parsed parseVariableRecords(Scratch scratch, Chunk chunk, long firstOrigin) {
        int words = walker.frameWords();
        int count = 0;
        long last = 0;
        for (long at = chunk.address(), next; at < chunk.end(); at = next, count++) {
            long frame = scratch.column(words + 2);
            next = walker.walk(scratch, at, chunk.end(), frame);
            if (next <= at) throw new IllegalStateException("a chunk holds part of a record");
            Mem.setWord(frame, words, Text.of(scratch, at, next - at));
            Mem.setWord(frame, words + 1L, last);
            last = frame;
        }
        long frames = scratch.column(count);
        for (int row = count - 1; row >= 0; row--, last = Mem.word(last, words + 1L)) Mem.setWord(frames, row, last);
        long records = RecordWalker.column(scratch, frames, count, words);
        return new Parsed(framed(scratch, count, chunk.mapped(), firstOrigin, 0, records, frames), 0, List.of(), count);
    }

    private Batch framed(
            Scratch scratch, int rows, boolean mapped, long firstOrigin, long indexes, long records, long frames) {
        return new Framed(scratch, rows, mapped, firstOrigin, indexes, column -> {
            if (column == Batch.RECORD) return records;
            if (type.isLineEnd(column)) return Columns.filled(scratch, LINE_END.text(), rows);
            return offsets == null
                    ? RecordWalker.column(scratch, frames, rows, column)
                    : RecordWalker.slice(
                            scratch, records, rows, offsets[column], offsets[column + 1] - offsets[column]);
        });
    }

    private class Framed extends Batch {
        private final boolean mapped;
        private final long firstOrigin;
        private final long indexes;
        private final IntToLongFunction texts;

        Framed(Scratch scratch, int rows, boolean mapped, long firstOrigin, long indexes, IntToLongFunction texts) {
            super(codec, scratch, rows, true);
            this.mapped = mapped;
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
