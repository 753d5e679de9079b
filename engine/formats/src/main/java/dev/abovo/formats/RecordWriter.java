package dev.abovo.formats;

import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.Arrays;

/** Lays the records of a batch end to end, as a file holds them. */
public final class RecordWriter {
    private final boolean lines;

    /** What follows each field; a field that is itself the line end is written as the line end. */
    private final PinnedText[] terminators;

    private final long[] shortTerminators;
    private final int[] terminatorLengths;
    private final int terminatorBytes;

    RecordWriter(RecordType type) {
        lines = type.isLines();
        int fields = type.size() - (type.isLineEnd(type.size() - 1) ? 1 : 0);
        terminators = new PinnedText[fields];
        shortTerminators = new long[fields];
        terminatorLengths = new int[fields];
        int total = 1;
        for (int i = 0; i < fields; i++) {
            byte[] bytes = type.field(i).type().terminator();
            if (i == fields - 1 && fields < type.size()) {
                bytes = Arrays.copyOf(bytes, bytes.length + 1);
                bytes[bytes.length - 1] = '\n';
            }
            terminators[i] = new PinnedText(bytes);
            shortTerminators[i] = Mem.getLong(terminators[i].address());
            terminatorLengths[i] = bytes.length;
            total += bytes.length;
        }
        terminatorBytes = total;
    }

    public Chunk write(Batch batch) {
        return batch.holdsBytes(Batch.RECORD)
                ? lay(batch.scratch(), batch.stored(Batch.RECORD), batch.size())
                : join(batch, 0);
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
        int lineEnd = lines ? 1 : 0;
        long at = start;
        for (int row = 0; row < count; row++) {
            long record = Mem.word(records, row);
            int length = Text.length(record);
            Mem.copyLoosely(Text.address(record), at, length);
            Mem.putByte(at + length, '\n');
            at += length + lineEnd;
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
        long[] columns = new long[terminators.length];
        long bytes = (long) terminatorBytes * batch.size();
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.stored(i);
            bytes += Columns.totalLength(columns[i], batch.size());
        }
        long start = allocate(batch.scratch(), bytes);
        long at = start;
        for (int row = 0; row < batch.size(); row++) {
            at = join(columns, row, at);
            if (ends != 0) Mem.setWord(ends, row, at);
        }
        return new Chunk(start, (int) (at - start), false);
    }

    private long join(long[] columns, int row, long start) {
        if (columns.length == 0) Mem.putByte(start, '\n');
        long at = columns.length == 0 ? start + 1 : start;
        for (int i = 0; i < columns.length; i++) {
            long text = Mem.word(columns[i], row);
            int length = Text.length(text);
            Mem.copyLoosely(Text.address(text), at, length);
            at += length;
            Mem.putLong(at, shortTerminators[i]);
            if (terminatorLengths[i] > 8) Mem.copy(terminators[i].address(), at, terminatorLengths[i]);
            at += terminatorLengths[i];
        }
        return at;
    }
}
