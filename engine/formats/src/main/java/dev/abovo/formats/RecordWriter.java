package dev.abovo.formats;

import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.RecordWalker;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Columns;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays the records of a batch end to end, as a file holds them. */
public final class RecordWriter {
    private final boolean lines;

    /** The field that is only the line's end, or -1. */
    private final int lineEnd;

    /** Each piece of a record is a field or a constant, and up to eight bytes after it. */
    private record Piece(int field, @Nullable PinnedText constant, long suffix, int suffixLength) {}

    // A step of the copying loop: the address of a piece's column, its suffix, the suffix's length, and a bound on the
    // texts'.
    private static final int STEP = 32;

    private final List<Piece> pieces = new ArrayList<>();

    /** Lays out each record, where some fields depend on others. */
    private final @Nullable RecordWalker dependent;

    RecordWriter(RecordType type) {
        dependent = type.hasDependentFields() ? new RecordWalker(type) : null;
        lines = type.isLines();
        lineEnd = type.isLineEnd(type.size() - 1) ? type.size() - 1 : -1;
        for (int i = 0; i < type.size(); i++) {
            byte[] terminator = type.field(i).type().terminator();
            if (type.isLineEnd(i)) {
                pieces.add(new Piece(-1, new PinnedText(new byte[0]), '\n', 1));
            } else if (terminator.length <= 8) {
                pieces.add(new Piece(
                        i,
                        null,
                        ByteBuffer.wrap(Arrays.copyOf(terminator, 8))
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .getLong(),
                        terminator.length));
            } else {
                pieces.add(new Piece(i, null, 0, 0));
                pieces.add(new Piece(-1, new PinnedText(terminator), 0, 0));
            }
        }
    }

    public Chunk write(Batch batch) {
        return batch.holdsBytes(Batch.RECORD)
                ? lay(batch.scratch(), batch.stored(Batch.RECORD), batch.size())
                : join(batch, 0);
    }

    /** Takes the records of one bucket. */
    public interface BucketSink {
        void accept(int bucket, Chunk records);
    }

    /** Writes each bucket's records together. All are encoded at once, since a bucket may have very few. */
    public void write(Batch batch, Buckets buckets, BucketSink sink) {
        Batch grouped = buckets.select(batch, 0, batch.size());
        if (grouped.holdsBytes(Batch.RECORD)) {
            long records = grouped.stored(Batch.RECORD);
            buckets.forEach(
                    (bucket, from, to) -> sink.accept(bucket, lay(batch.scratch(), records + 8L * from, to - from)));
            return;
        }
        long ends = batch.scratch().column(batch.size() + 1);
        Mem.setWord(ends, 0, join(grouped, ends + 8).address());
        buckets.forEach((bucket, from, to) -> sink.accept(
                bucket, new Chunk(Mem.word(ends, from), (int) (Mem.word(ends, to) - Mem.word(ends, from)), false)));
    }

    long assemble(Batch batch) {
        long records = batch.scratch().column(batch.size());
        long start = join(batch, records).address();
        for (int row = 0; row < batch.size(); row++) {
            long end = Mem.word(records, row);
            Mem.setWord(records, row, Text.of(batch.scratch(), start, end - start - (lines ? 1 : 0)));
            start = end;
        }
        return records;
    }

    Chunk lay(Scratch scratch, long records, int rows) {
        long start = allocate(scratch, Columns.totalLength(records, rows) + rows);
        long at = start;
        for (int from = 0; from < rows; from += Columns.TOUCH_AHEAD) {
            int count = Math.min(Columns.TOUCH_AHEAD, rows - from);
            Columns.touch(records + 8L * from, count);
            at = copy(records + 8L * from, count, at);
        }
        return new Chunk(start, (int) (at - start), false);
    }

    private long copy(long records, int count, long start) {
        int endBytes = lines ? 1 : 0;
        long at = start;
        for (int row = 0; row < count; row++) {
            long record = Mem.word(records, row);
            int length = Text.length(record);
            Mem.copy(Text.address(record), at, length);
            Mem.putByte(at + length, '\n');
            at += length + endBytes;
        }
        return at;
    }

    private static long allocate(Scratch scratch, long bytes) {
        if (bytes > Integer.MAX_VALUE)
            throw new JobFailure("one batch of records has grown past 2 GiB; make the transform's strings shorter");
        return scratch.allocate(bytes);
    }

    /** Notes the address after each record in {@code ends}, unless that is zero. */
    private Chunk join(Batch batch, long ends) {
        if (dependent != null) return joinDependent(dependent, batch, ends);
        Scratch scratch = batch.scratch();
        int rows = batch.size();
        long steps = scratch.allocate((long) STEP * pieces.size());
        long step = steps;
        long bytes = 0;
        for (Piece piece : pieces) {
            PinnedText constant = piece.constant();
            long column =
                    constant == null ? batch.stored(piece.field()) : Columns.filled(scratch, constant.text(), rows);
            bytes += Columns.totalLength(column, rows) + (long) piece.suffixLength() * rows;
            Mem.putLong(step, column);
            Mem.putLong(step + 8, piece.suffix());
            Mem.putLong(step + 16, piece.suffixLength());
            Mem.putLong(step + 24, Columns.lengthBound(column, rows));
            step += STEP;
        }
        long rowEnds = ends != 0 ? ends : scratch.column(rows);
        long start = allocate(scratch, bytes);
        if (rows > 0) join(steps, step, rows, start, rowEnds);
        return new Chunk(start, (int) bytes, false);
    }

    private Chunk joinDependent(RecordWalker walker, Batch batch, long ends) {
        Scratch scratch = batch.scratch();
        long frame = walker.newFrame(scratch);
        long records = ends != 0 ? ends : scratch.column(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            for (Piece piece : pieces) {
                if (piece.field() >= 0) Mem.setWord(frame, piece.field(), Mem.word(batch.stored(piece.field()), row));
            }
            if (lineEnd >= 0) Mem.setWord(frame, lineEnd, RecordParser.LINE_END.text());
            try {
                Mem.setWord(records, row, walker.lay(scratch, frame));
            } catch (RecordError error) {
                throw new JobFailure("a record contradicts the conditions or sizes of its format: " + error.describe());
            }
        }
        long start = allocate(scratch, Columns.totalLength(records, batch.size()));
        long at = start;
        for (int row = 0; row < batch.size(); row++) {
            long record = Mem.word(records, row);
            Mem.copyLoosely(Text.address(record), at, Text.length(record));
            at += Text.length(record);
            Mem.setWord(records, row, at);
        }
        return new Chunk(start, (int) (at - start), false);
    }

    /** One flat loop over all pieces of all rows, because an inner loop of a few rounds is slow to start. */
    private static void join(long steps, long stepsEnd, int rows, long start, long ends) {
        long at = start;
        long step = steps;
        long row = 0;
        while (true) {
            long text = Mem.word(Mem.getLong(step), row);
            long bound = Mem.getLong(step + 24);
            if (bound <= Mem.SLACK) {
                Mem.copyUpTo(Text.shortAddress(text), at, bound);
                at += Text.shortLength(text);
            } else {
                Mem.copyLoosely(Text.address(text), at, Text.length(text));
                at += Text.length(text);
            }
            Mem.putLong(at, Mem.getLong(step + 8));
            at += Mem.getLong(step + 16);
            step += STEP;
            if (step == stepsEnd) {
                Mem.setWord(ends, row, at);
                if (++row == rows) return;
                step = steps;
            }
        }
    }
}
