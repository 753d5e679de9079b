package dev.abovo.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.Reals;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Lines;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.Validation;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.StringJoiner;

/** Writes records that have passed {@link Validation} as JSON Lines. */
public final class JsonWriter {
    private final RecordType format;
    private final TextColumns columns;
    private final byte[] before;
    private final byte[][] after;

    public JsonWriter(RecordType format) {
        this.format = format;
        columns = new TextColumns(format);
        int[] fields = columns.fields();
        before = ("{" + key(format, fields[0])).getBytes(UTF_8);
        after = new byte[fields.length][];
        for (int i = 0; i < fields.length; i++)
            after[i] = (i == fields.length - 1 ? "}\n" : "," + key(format, fields[i + 1])).getBytes(UTF_8);
    }

    private static String key(RecordType format, int field) {
        return quoted(format.field(field).name()) + ":";
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    public Chunk encode(Batch batch) {
        long[] cells = new long[after.length];
        for (int i = 0; i < cells.length; i++) cells[i] = cells(batch, columns.fields()[i]);
        return Lines.join(batch.scratch(), before, cells, after, batch.size());
    }

    private long cells(Batch batch, int field) {
        Scratch scratch = batch.scratch();
        FieldType type = format.field(field).type();
        boolean slow = type.kind().isNested() || type.kind() == Kind.REAL;
        long given = slow ? batch.values(field) : columns.ofValues(batch, field);
        long none = Text.of(scratch, "null");
        long cells = scratch.column(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            long cell = Mem.word(given, row);
            Mem.setWord(
                    cells,
                    row,
                    cell == Word.NULL
                            ? none
                            : slow
                                    ? Text.of(scratch, spell(scratch, type, cell))
                                    : type.kind().isExact() ? cell : inQuotes(scratch, cell));
        }
        return cells;
    }

    private static long inQuotes(Scratch scratch, long text) {
        long address = Text.address(text);
        int length = Text.length(text);
        int at = 0;
        while (at + 8 < length && JsonLines.special(Mem.getLong(address + at)) == 0) at += 8;
        if (Long.numberOfTrailingZeros(JsonLines.special(Mem.getLong(address + at))) < 8 * (length - at))
            return Text.of(scratch, quoted(Text.string(text)));
        long copy = scratch.allocate(length + 2L);
        Mem.putByte(copy, '"');
        Mem.copyLoosely(address, copy + 1, length);
        Mem.putByte(copy + 1 + length, '"');
        return Text.of(scratch, copy, length + 2L);
    }

    /** Any value as JSON. A real that is not finite becomes a string, and so does a value that is not valid. */
    public static String spell(Scratch scratch, FieldType type, long value) {
        if (value == Word.NULL) return "null";
        if (value == Word.BAD) return "\"not valid\"";
        if (type.kind() == Kind.VECTOR) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (int i = 0; i < Nested.count(value); i++)
                items.add(spell(
                        scratch,
                        type.items(),
                        Nested.get(scratch, type.items().kind().word(), value, i)));
            return items.toString();
        }
        if (type.kind() == Kind.RECORD) {
            StringJoiner members = new StringJoiner(",", "{", "}");
            for (int i : TextColumns.dataFields(type.members()))
                members.add(key(type.members(), i)
                        + spell(
                                scratch,
                                type.members().field(i).type(),
                                Validation.member(scratch, type.members(), value, i, Validation.UTF8)));
            return members.toString();
        }
        String text = TextColumns.spell(scratch, type, value);
        return type.kind().isExact() || (type.kind() == Kind.REAL && Double.isFinite(Reals.value(value)))
                ? text
                : quoted(text);
    }
}
