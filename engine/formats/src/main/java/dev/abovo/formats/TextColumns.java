package dev.abovo.formats;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Reals;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Spells the values of a format's fields as CSV, JSON and XML hold them. */
public final class TextColumns {
    /** A date's codec takes far longer to make than to use. */
    private static final Map<FieldType, Codec> TEMPORAL = new ConcurrentHashMap<>();

    private final RecordType format;
    private final int[] fields;
    private final Codec[] codecs;

    public TextColumns(RecordType format) {
        this.format = format;
        fields = dataFields(format);
        codecs = new Codec[format.size()];
        for (int field : fields) {
            if (!format.field(field).type().kind().isNested())
                codecs[field] = Codec.of(TextRows.spelling(format.field(field).type()));
        }
    }

    /** The fields that are written to a file that frames its values itself. */
    public static int[] dataFields(RecordType format) {
        return IntStream.range(0, format.size())
                .filter(field -> TextRows.isData(format, field))
                .toArray();
    }

    public int[] fields() {
        return fields;
    }

    /** The cells of a field that is not nested, with NULL for NULL. Text that is only copied keeps its bytes. */
    public long of(Batch batch, int field) {
        FieldType type = format.field(field).type();
        if (!TextRows.isSpeltAsStored(type)) return ofValues(batch, field);
        if (format.field(field).nullMarker() == null) return batch.stored(field);
        long values = batch.values(field);
        long stored = batch.stored(field);
        long cells = batch.scratch().column(batch.size());
        for (int row = 0; row < batch.size(); row++)
            Mem.setWord(cells, row, Mem.word(values, row) == Word.NULL ? Word.NULL : Mem.word(stored, row));
        return cells;
    }

    /** As {@link #of}, in the one spelling that each value has. All must be valid. */
    public long ofValues(Batch batch, int field) {
        FieldType type = format.field(field).type();
        Scratch scratch = batch.scratch();
        long values = batch.values(field);
        if (type.kind() == Kind.STRING) return unpadded(scratch, type, values, batch.size());
        if (type.kind().isTemporal()) return codecs[field].encodeAll(scratch, values, batch.size());
        if (type.kind() != Kind.REAL)
            return (type.scale() == FieldType.ANY_SCALE ? codecs[field] : Codec.of(EXACT))
                    .encodeAll(scratch, values, batch.size());
        long cells = scratch.column(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            long value = Mem.word(values, row);
            Mem.setWord(cells, row, value == Word.NULL ? value : Text.of(scratch, spell(scratch, type, value)));
        }
        return cells;
    }

    /** With a declared scale, a decimal is written with just the places that it has. */
    private static final FieldType EXACT =
            new FieldType(Kind.DECIMAL, FieldType.VARIABLE, ",", 0, Set.of(), null, null);

    /** Strings without the blanks that fill a field of fixed width. */
    public static long unpadded(Scratch scratch, FieldType type, long values, int rows) {
        if (type.width() <= 0 || type.has(Trait.VOID)) return values;
        long cells = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long value = Mem.word(values, row);
            Mem.setWord(
                    cells,
                    row,
                    value == Word.NULL
                            ? value
                            : Text.of(
                                    scratch,
                                    Text.address(value),
                                    Text.trimmedLength(Text.address(value), Text.length(value))));
        }
        return cells;
    }

    /** One valid value that is neither NULL nor nested. */
    public static String spell(Scratch scratch, FieldType type, long value) {
        if (type.kind() == Kind.STRING)
            return Text.string(Mem.word(unpadded(scratch, type, Columns.filled(scratch, value, 1), 1), 0));
        if (type.kind().isExact()) return Decimals.show(value);
        if (type.kind().isTemporal())
            return Text.string(
                    TEMPORAL.computeIfAbsent(TextRows.spelling(type), Codec::of).encode(scratch, value));
        double real = Reals.value(value);
        return type.width() == 4 && (float) real == real ? Float.toString((float) real) : Double.toString(real);
    }
}
