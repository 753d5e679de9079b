package dev.abovo.formats.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Nested;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.Validation;
import dev.abovo.formats.columnar.Encoding;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Turns batches, whose values have passed {@link Encoding#LIMITS}, into Arrow arrays in the batch's scratch. */
public final class ArrowExport {
    private ArrowExport() {}

    /** An array for each field that holds data. */
    public static List<ArrowArray> arrays(RecordType format, Batch batch) {
        return Arrays.stream(TextColumns.dataFields(format))
                .mapToObj(
                        field -> array(batch.scratch(), format.field(field).type(), batch.values(field), batch.size()))
                .toList();
    }

    private static ArrowArray array(Scratch scratch, FieldType type, long words, int count) {
        long bitmap = scratch.zeroed((count + 7L) / 8);
        int nulls = 0;
        if (Columns.contains(words, count, Word.NULL)) {
            for (int i = 0; i < count; i++) {
                int there = Mem.word(words, i) == Word.NULL ? 0 : 1;
                Mem.putByte(bitmap + i / 8, Mem.getByte(bitmap + i / 8) | there << (i & 7));
                nulls += 1 - there;
            }
        }
        List<ArrowArray.Buffer> buffers =
                new ArrayList<>(List.of(new ArrowArray.Buffer(bitmap, nulls == 0 ? 0 : (count + 7L) / 8)));
        List<ArrowArray> children = new ArrayList<>();
        if (type.kind() == Kind.RECORD) {
            for (int member : TextColumns.dataFields(type.members())) {
                long own = scratch.column(count);
                for (int i = 0; i < count; i++)
                    Mem.setWord(
                            own,
                            i,
                            Validation.member(scratch, type.members(), Mem.word(words, i), member, Encoding.LIMITS));
                children.add(array(scratch, type.members().field(member).type(), own, count));
            }
        } else if (type.kind() == Kind.VECTOR) {
            children.add(items(scratch, type.items(), words, count, buffers));
        } else if (type.kind() == Kind.STRING) {
            texts(scratch, TextColumns.unpadded(scratch, type, words, count), count, buffers);
        } else {
            Encoding encoding = Encoding.of(type).widened();
            buffers.add(new ArrowArray.Buffer(
                    scratch.allocate((long) encoding.width() * count), (long) encoding.width() * count));
            encoding.put(words, count, buffers.getLast().address(), false);
        }
        return new ArrowArray(count, nulls, buffers, children, List.of());
    }

    private static ArrowArray items(
            Scratch scratch, FieldType item, long lists, int count, List<ArrowArray.Buffer> buffers) {
        long offsets = scratch.zeroed(4L * count + 4);
        int total = 0;
        for (int i = 0; i < count; i++) {
            if (Mem.word(lists, i) != Word.NULL) total = Math.addExact(total, Nested.count(Mem.word(lists, i)));
            Mem.putInt(offsets + 4L * i + 4, total);
        }
        buffers.add(new ArrowArray.Buffer(offsets, 4L * count + 4));
        long items = scratch.column(total);
        for (int i = 0, at = 0; i < count; i++) {
            for (int next = 0; at < Mem.getInt(offsets + 4L * i + 4); next++)
                Mem.setWord(items, at++, Nested.get(scratch, item.kind().word(), Mem.word(lists, i), next));
        }
        return array(scratch, item, items, total);
    }

    private static void texts(Scratch scratch, long texts, int count, List<ArrowArray.Buffer> buffers) {
        long offsets = scratch.zeroed(4L * count + 4);
        long data = scratch.allocate(Columns.totalLength(texts, count));
        int at = 0;
        for (int i = 0; i < count; i++) {
            long text = Mem.word(texts, i);
            if (text != Word.NULL) {
                Mem.copyLoosely(Text.address(text), data + at, Text.length(text));
                at = Math.addExact(at, Text.length(text));
            }
            Mem.putInt(offsets + 4L * i + 4, at);
        }
        buffers.add(new ArrowArray.Buffer(offsets, 4L * count + 4));
        buffers.add(new ArrowArray.Buffer(data, at));
    }

    /** Adds the schema of those arrays to a flatbuffer, and returns its offset. */
    public static int schema(FlatBufferBuilder out, RecordType format) {
        return Schema.createSchema(
                out, Endianness.Little, Schema.createFieldsVector(out, members(out, format, false)), 0, 0);
    }

    private static int[] members(FlatBufferBuilder out, RecordType record, boolean inner) {
        return Arrays.stream(TextColumns.dataFields(record))
                .map(i -> field(
                        out,
                        record.field(i).name(),
                        record.field(i).type(),
                        inner || record.field(i).nullable()))
                .toArray();
    }

    private record Described(byte tag, int table) {}

    private static int field(FlatBufferBuilder out, String name, FieldType type, boolean nullable) {
        int[] children = type.kind() == Kind.RECORD
                ? members(out, type.members(), true)
                : type.kind() == Kind.VECTOR ? new int[] {field(out, "item", type.items(), true)} : new int[0];
        Described described = type.kind().isNested()
                ? plain(out, type.kind() == Kind.RECORD ? Type.Struct_ : Type.List)
                : scalar(out, Encoding.of(type));
        return org.apache.arrow.flatbuf.Field.createField(
                out,
                out.createString(name),
                nullable,
                described.tag(),
                described.table(),
                0,
                org.apache.arrow.flatbuf.Field.createChildrenVector(out, children),
                0);
    }

    private static Described scalar(FlatBufferBuilder out, Encoding encoding) {
        return switch (encoding.sort()) {
            case STRING -> plain(out, Type.Utf8);
            case BYTES -> plain(out, Type.Binary);
            case INTEGER -> new Described(Type.Int, Int.createInt(out, 8 * encoding.width(), true));
            case DECIMAL ->
                new Described(Type.Decimal, Decimal.createDecimal(out, encoding.precision(), encoding.scale(), 128));
            case REAL ->
                new Described(
                        Type.FloatingPoint,
                        FloatingPoint.createFloatingPoint(
                                out, encoding.width() == 4 ? Precision.SINGLE : Precision.DOUBLE));
            case DATE -> new Described(Type.Date, Date.createDate(out, DateUnit.DAY));
            case TIMESTAMP -> new Described(Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, 0));
        };
    }

    private static Described plain(FlatBufferBuilder out, byte tag) {
        out.startTable(0);
        return new Described(tag, out.endTable());
    }
}
