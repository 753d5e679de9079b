package dev.abovo.components.continuous;

import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Shape;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Port;
import java.util.Arrays;

/** Records as texts without pointers, which hold every field's stored bytes, and so NULL too. */
final class PackedRecords {
    private PackedRecords() {}

    static Demand demand(RecordType format) {
        Demand demand = new Demand();
        for (int field = 0; field < format.size(); field++) demand.add(field);
        return demand;
    }

    private static Word[] words(Shape shape) {
        Word[] words = new Word[shape.fieldCount()];
        Arrays.fill(words, Word.TEXT);
        return words;
    }

    static long pack(Batch batch) {
        long[] columns = new long[batch.shape().fieldCount()];
        Arrays.setAll(columns, batch::stored);
        return Packing.pack(batch.scratch(), words(batch.shape()), columns, batch.size());
    }

    /** Their origins are the next chunk of a file. */
    static Batch unpack(Port port, Scratch scratch, long packed, int rows, long firstOrigin) {
        long[] columns = Packing.unpack(scratch, words(port.codec()), packed, rows);
        ColumnBatch batch = new ColumnBatch(port.codec(), scratch, rows, true);
        for (int field = 0; field < columns.length; field++) batch.withStored(field, columns[field]);
        return batch.withStored(Batch.ORIGIN, Columns.sequence(scratch, firstOrigin, rows));
    }
}
