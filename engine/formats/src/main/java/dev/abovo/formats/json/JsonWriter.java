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
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Writes records that have passed {@link Validation} as JSON Lines. */
public final class JsonWriter {
    private static final int LONGEST_ESCAPE = 6;
    private static final long[] ESCAPES =
            IntStream.range(0, 128).mapToLong(JsonWriter::escape).toArray();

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
        long end = Text.address(text) + Text.length(text);
        long room = (long) LONGEST_ESCAPE * Text.length(text) + 2;
        long start = scratch.allocate(room);
        long to = start;
        Mem.putByte(to++, '"');
        for (long at = Text.address(text); at < end; ) {
            long word = Mem.getLong(at);
            long plain = Math.min(end - at, Long.numberOfTrailingZeros(JsonLines.special(word)) >> 3);
            Mem.putLong(to, word);
            at += plain;
            to += plain;
            if (plain < 8 && at < end) {
                long escape = ESCAPES[Mem.getByte(at++)];
                Mem.putLong(to, escape);
                to += escape >>> 56;
            }
        }
        Mem.putByte(to++, '"');
        scratch.giveBack(start + room, to);
        return Text.of(scratch, start, to - start);
    }

    /** How JSON spells an ASCII character within a string, under the number of those bytes. */
    private static long escape(int character) {
        byte[] bytes = JsonStringEncoder.getInstance().quoteAsUTF8(Character.toString(character));
        return ByteBuffer.wrap(Arrays.copyOf(bytes, 8))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getLong()
                | (long) bytes.length << 56;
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
