package dev.abovo.formats.cobol;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchWriter;
import dev.abovo.formats.ByteSink;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.List;

/** Writes records with descriptor words, or as lines. */
public final class FramedWriter implements BatchWriter {
    private static final int MAX_RECORD = Framing.MAX_BLOCK - 2 * Framing.HEADER;

    private final Framing framing;
    private final ByteSink sink;
    private final Block block;
    private int filled;

    public FramedWriter(Framing framing, ByteSink sink, Grant grant) {
        this.framing = framing;
        this.sink = sink;
        block = grant.allocate(framing.sort() == Framing.Sort.BDW ? Framing.MAX_BLOCK : 1);
    }

    /** The records that would not read back as they are. */
    public static List<Routine.Failure> check(Framing framing, Batch batch) {
        List<Routine.Failure> failures = new ArrayList<>();
        long records = batch.stored(Batch.RECORD);
        int lineEnd = framing.lineEnd();
        for (int row = 0; row < batch.size(); row++) {
            long start = Text.address(Mem.word(records, row));
            long end = start + Text.length(Mem.word(records, row));
            if (framing.sort() != Framing.Sort.LINES) {
                if (end - start > MAX_RECORD)
                    failures.add(new Routine.Failure(
                            row,
                            new RecordError(
                                    "it has " + (end - start) + " bytes, and a variable record holds " + MAX_RECORD)));
            } else if (Text.find(start, end, lineEnd) < end
                    || (lineEnd == 0x15 && Text.find(start, end, 0x25) < end)
                    || (end > start && Mem.getByte(end - 1) == '\r')) {
                failures.add(new Routine.Failure(
                        row, new RecordError("one of its bytes would end the line; use 'framing: rdw' or 'fixed'")));
            }
        }
        return failures;
    }

    @Override
    public Runnable encode(Batch batch) {
        long records = batch.stored(Batch.RECORD);
        boolean lines = framing.sort() == Framing.Sort.LINES;
        int lineEnd = framing.lineEnd();
        long start = batch.scratch()
                .allocate(Columns.totalLength(records, batch.size()) + (long) Framing.HEADER * batch.size());
        long at = start;
        for (int row = 0; row < batch.size(); row++) {
            int length = Text.length(Mem.word(records, row));
            if (!lines) framing.putLength(at, length);
            Mem.copy(Text.address(Mem.word(records, row)), lines ? at : at + Framing.HEADER, length);
            if (lines) Mem.putByte(at + length, lineEnd);
            at += length + (lines ? 1 : Framing.HEADER);
        }
        long end = at;
        return framing.sort() == Framing.Sort.BDW
                ? () -> addToBlocks(start, end)
                : () -> sink.append(start, end - start);
    }

    private void addToBlocks(long start, long end) {
        for (long at = start; at < end; ) {
            int length = framing.length(at, false);
            if (Framing.HEADER + filled + length > Framing.MAX_BLOCK) finish();
            Mem.copy(at, block.address() + Framing.HEADER + filled, length);
            filled += length;
            at += length;
        }
    }

    @Override
    public void finish() {
        if (filled == 0) return;
        framing.putLength(block.address(), filled);
        sink.append(block.address(), Framing.HEADER + filled);
        filled = 0;
    }
}
