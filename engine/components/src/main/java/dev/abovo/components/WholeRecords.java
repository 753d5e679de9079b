package dev.abovo.components;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;

/** For the components that work on the bytes of whole records. */
public final class WholeRecords {
    private WholeRecords() {}

    /** Refuses a format whose records cannot all be written as bytes. */
    public static RecordType requireBytes(RecordType format, Position position) {
        for (Field field : format.fields()) {
            if (!field.isStorable())
                throw position.error("no bytes stand for the bare NULL of '" + field.name()
                        + "'; give it a marker, such as = NULL(\"\")");
        }
        return format;
    }

    /** A text for each record of a batch, with its line end. They lie end to end, as in a file. */
    public static long laidOut(RecordCodec codec, Batch batch) {
        long records = batch.stored(Batch.RECORD);
        long texts = batch.scratch().column(batch.size());
        int lineEnd = codec.type().isLines() ? 1 : 0;
        long at = codec.writer().write(batch).address();
        for (int row = 0; row < batch.size(); row++) {
            long length = (long) Text.length(Mem.word(records, row)) + lineEnd;
            Mem.setWord(texts, row, Text.of(batch.scratch(), at, length));
            at += length;
        }
        return texts;
    }
}
