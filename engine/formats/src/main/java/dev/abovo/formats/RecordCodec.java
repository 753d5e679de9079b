package dev.abovo.formats;

import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Shape;
import dev.abovo.memory.Text;
import java.util.List;

/** A record format at work: it converts the columns of its batches, and reads and writes its records. */
public final class RecordCodec implements Shape {
    private final RecordType type;
    private final FieldCodec[] codecs;
    private final RecordWriter writer;
    private final RecordParser parser;

    public RecordCodec(RecordType type) {
        this.type = type;
        codecs = new FieldCodec[type.size()];
        for (int i = 0; i < codecs.length; i++) codecs[i] = new FieldCodec(type, i);
        writer = new RecordWriter(type);
        parser = new RecordParser(this);
    }

    public RecordType type() {
        return type;
    }

    public RecordParser parser() {
        return parser;
    }

    public RecordWriter writer() {
        return writer;
    }

    @Override
    public int fieldCount() {
        return codecs.length;
    }

    @Override
    public long decode(int field, long stored, int rows, Scratch scratch) {
        return codecs[field].decodeAll(scratch, stored, rows);
    }

    @Override
    public long encode(int field, long values, int rows, Scratch scratch) {
        return codecs[field].encodeAll(scratch, values, rows);
    }

    @Override
    public long assemble(Batch batch) {
        return writer.assemble(batch);
    }

    @Override
    public Batch split(Scratch scratch, long records, int rows, long origins, boolean last) {
        return new HeldRecords(this, scratch, records, rows, origins, last);
    }

    /** A batch of the given strings, one list of fields per record. They must not hold the delimiters. */
    public Batch of(Scratch scratch, List<List<String>> records) {
        ColumnBatch batch = new ColumnBatch(this, scratch, records.size(), false);
        for (int field = 0; field < codecs.length; field++) {
            long column = scratch.column(records.size());
            for (int row = 0; row < records.size(); row++)
                Mem.setWord(column, row, Text.of(scratch, records.get(row).get(field)));
            batch.withStored(field, column);
        }
        return batch;
    }
}
