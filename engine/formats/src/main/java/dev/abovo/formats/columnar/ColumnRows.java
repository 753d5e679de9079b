package dev.abovo.formats.columnar;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Kind;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.json.JsonWriter;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;

/** A piece of a typed file, whose columns are decoded straight to values. */
public abstract class ColumnRows implements BatchReader.Piece {
    private final RecordCodec codec;
    private final Scratch scratch;
    private final int rows;
    private long[] columns = {};

    protected ColumnRows(RecordCodec codec, Scratch scratch, int rows) {
        this.codec = codec;
        this.scratch = scratch;
        this.rows = rows;
    }

    /** The values of each field, as a {@link Decoding} gives them; zero for a field that is not wanted. */
    protected abstract long[] columns();

    @Override
    public RecordParser.Parsed read(long firstOrigin) {
        columns = columns();
        return new RecordParser.Parsed(
                batch(codec, scratch, columns, rows)
                        .withStored(Batch.ORIGIN, Columns.sequence(scratch, firstOrigin, rows)),
                0,
                List.of(),
                rows);
    }

    public static ColumnBatch batch(RecordCodec codec, Scratch scratch, long[] columns, int rows) {
        ColumnBatch batch = new ColumnBatch(codec, scratch, rows, true);
        for (int field = 0; field < columns.length; field++) {
            Kind kind = codec.type().field(field).type().kind();
            if (columns[field] == 0) continue;
            if (kind == Kind.STRING) batch.withStored(field, columns[field]);
            if (kind.isTemporal() && Word.isWide(Columns.union(columns[field], rows)))
                columns[field] = keepText(batch, field, columns[field]);
            batch.withValues(field, columns[field]);
        }
        return batch;
    }

    /** A moment that DML lacks, such as one with nanoseconds, is not valid; but its text is exact, and can be copied. */
    private static long keepText(ColumnBatch batch, int field, long given) {
        Scratch scratch = batch.scratch();
        long values = scratch.column(batch.size());
        for (int row = 0; row < batch.size(); row++)
            Mem.setWord(values, row, Word.isWide(Mem.word(given, row)) ? Word.NULL : Mem.word(given, row));
        long stored = batch.shape().encode(field, values, batch.size(), scratch);
        for (int row = 0; row < batch.size(); row++) {
            if (!Word.isWide(Mem.word(given, row))) continue;
            Mem.setWord(values, row, Word.BAD);
            Mem.setWord(stored, row, Text.of(scratch, spell(Numbers.big(Mem.word(given, row)))));
        }
        batch.withStored(field, stored);
        return values;
    }

    private static String spell(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        if (whole.abs().compareTo(BigDecimal.valueOf(Instant.MAX.getEpochSecond() / 2)) > 0)
            return seconds + " seconds from 1970";
        return Instant.ofEpochSecond(
                        whole.longValue(),
                        seconds.subtract(whole).movePointRight(9).longValue())
                .toString()
                .replace('T', ' ')
                .replace("Z", "");
    }

    /** The columns that were read, as a JSON object. */
    @Override
    public long original(Scratch into, int index) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (int i = 0; i < columns.length; i++) {
            Field field = codec.type().field(i);
            if (columns[i] != 0)
                json.add(
                        '"' + field.name() + "\":" + JsonWriter.spell(into, field.type(), Mem.word(columns[i], index)));
        }
        return Text.of(into, json.toString());
    }
}
