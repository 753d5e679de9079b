package dev.abovo.formats.arrow;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.Names;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Decoding;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/**
 * A field of an Arrow schema: how its buffers are laid out, and what DML makes of its values.
 *
 * @param width the bytes of a value or an offset; for a list of fixed size, its items
 * @param typeIds of a union, the code of each child
 * @param dictionary the id of the dictionary whose field is the only child
 */
public record ArrowField(
        String name,
        boolean nullable,
        Layout layout,
        int width,
        Decoding decoding,
        List<ArrowField> children,
        List<Integer> typeIds,
        long dictionary) {
    private static final int MAX_DEPTH = 48;

    public enum Layout {
        NULL(0),
        BITS(2),
        NUMBERS(2),
        FIXED_BYTES(2),
        BYTES(3),
        VIEWS(2),
        LIST(2),
        LIST_VIEW(3),
        FIXED_LIST(1),
        STRUCT(1),
        SPARSE_UNION(1),
        DENSE_UNION(2),
        RUNS(0),
        INDEXES(2),
        UNSIGNED_INDEXES(2);

        final int buffers;

        Layout(int buffers) {
            this.buffers = buffers;
        }
    }

    public FieldType type() {
        return decoding.type();
    }

    public static List<ArrowField> of(Schema schema) {
        Damage.unless(schema.endianness() == 0, "it is big-endian");
        return IntStream.range(0, schema.fieldsLength())
                .mapToObj(i -> of(schema.fields(i), 0))
                .toList();
    }

    public static RecordType format(List<ArrowField> fields) {
        return LooseFormat.described(members(fields, false));
    }

    /** Whatever a schema says, a value under a null parent, or in a union, may be absent. */
    private static List<Field> members(List<ArrowField> fields, boolean inner) {
        Names names = new Names();
        return fields.stream()
                .map(field -> new Field(
                        names.next(field.name),
                        inner ? LooseFormat.inner(field.type()) : field.type(),
                        null,
                        inner || field.nullable,
                        null))
                .toList();
    }

    private static ArrowField of(org.apache.arrow.flatbuf.Field field, int depth) {
        Damage.unless(depth <= MAX_DEPTH, "it is nested more than " + MAX_DEPTH + " deep");
        ArrowField values = new Maker(
                        field,
                        IntStream.range(0, field.childrenLength())
                                .mapToObj(i -> of(field.children(i), depth + 1))
                                .toList())
                .values();
        DictionaryEncoding dictionary = field.dictionary();
        if (dictionary == null) return values;
        Int index = dictionary.indexType();
        return new ArrowField(
                values.name,
                true,
                index == null || index.isSigned() ? Layout.INDEXES : Layout.UNSIGNED_INDEXES,
                index == null ? 4 : bytes(index.bitWidth()),
                values.decoding,
                List.of(values),
                List.of(),
                dictionary.id());
    }

    private static int bytes(int bits) {
        Damage.unless(List.of(8, 16, 32, 64).contains(bits), "a number has " + bits + " bits");
        return bits / 8;
    }

    private record Maker(org.apache.arrow.flatbuf.Field field, List<ArrowField> children) {
        ArrowField values() {
            byte tag = field.typeType();
            int offsets = tag == Type.LargeBinary
                            || tag == Type.LargeUtf8
                            || tag == Type.LargeList
                            || tag == Type.LargeListView
                    ? 8
                    : 4;
            return switch (tag) {
                case Type.Null -> as(Layout.NULL, 0, Decoding.string());
                case Type.Bool -> as(Layout.BITS, 0, Decoding.integer(1, true));
                case Type.Utf8, Type.LargeUtf8 -> as(Layout.BYTES, offsets, Decoding.string());
                case Type.Binary, Type.LargeBinary -> as(Layout.BYTES, offsets, Decoding.bytes());
                case Type.Utf8View -> as(Layout.VIEWS, 16, Decoding.string());
                case Type.BinaryView -> as(Layout.VIEWS, 16, Decoding.bytes());
                case Type.FixedSizeBinary ->
                    as(
                            Layout.FIXED_BYTES,
                            ((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth(),
                            Decoding.bytes());
                case Type.Interval ->
                    as(Layout.FIXED_BYTES, 4 << ((Interval) field.type(new Interval())).unit(), Decoding.bytes());
                case Type.List, Type.LargeList, Type.Map -> list(Layout.LIST, offsets);
                case Type.ListView, Type.LargeListView -> list(Layout.LIST_VIEW, offsets);
                case Type.FixedSizeList ->
                    list(Layout.FIXED_LIST, ((FixedSizeList) field.type(new FixedSizeList())).listSize());
                case Type.Struct_ ->
                    children.isEmpty() ? as(Layout.STRUCT, 0, Decoding.string()) : as(Layout.STRUCT, 0, record());
                case Type.RunEndEncoded -> as(Layout.RUNS, children.getFirst().width, children.get(1).decoding);
                case Type.Union -> union((Union) field.type(new Union()));
                default -> number(tag);
            };
        }

        private ArrowField number(byte tag) {
            return switch (tag) {
                case Type.Int -> {
                    Int type = (Int) field.type(new Int());
                    yield as(
                            Layout.NUMBERS,
                            bytes(type.bitWidth()),
                            Decoding.integer(bytes(type.bitWidth()), type.isSigned()));
                }
                case Type.FloatingPoint -> {
                    int width = bytes(16 << ((FloatingPoint) field.type(new FloatingPoint())).precision());
                    yield as(Layout.NUMBERS, width, Decoding.real(width));
                }
                case Type.Decimal -> {
                    Decimal type = (Decimal) field.type(new Decimal());
                    yield type.bitWidth() <= 64
                            ? as(Layout.NUMBERS, bytes(type.bitWidth()), Decoding.decimal(type.scale()))
                            : as(
                                    Layout.FIXED_BYTES,
                                    type.bitWidth() / 8,
                                    Decoding.decimalBytes(type.precision(), type.scale(), false));
                }
                case Type.Date -> {
                    boolean days = ((Date) field.type(new Date())).unit() == DateUnit.DAY;
                    yield as(Layout.NUMBERS, days ? 4 : 8, Decoding.date(days ? 1 : 86_400_000));
                }
                case Type.Time -> {
                    Time type = (Time) field.type(new Time());
                    yield as(Layout.NUMBERS, bytes(type.bitWidth()), Decoding.time(3 * type.unit()));
                }
                case Type.Timestamp ->
                    as(Layout.NUMBERS, 8, Decoding.timestamp(3 * ((Timestamp) field.type(new Timestamp())).unit()));
                case Type.Duration -> as(Layout.NUMBERS, 8, Decoding.integer(8, true));
                default -> throw new IllegalArgumentException("Abovo does not know the type of " + field.name());
            };
        }

        private ArrowField as(Layout layout, int width, Decoding decoding) {
            Damage.unless(width >= 0, "a type has a negative width");
            boolean nullable = field.nullable()
                    || layout == Layout.NULL
                    || layout == Layout.RUNS
                    || (layout == Layout.STRUCT && children.isEmpty());
            return new ArrowField(
                    Objects.requireNonNullElse(field.name(), ""),
                    nullable,
                    layout,
                    width,
                    decoding,
                    children,
                    List.of(),
                    -1);
        }

        private ArrowField list(Layout layout, int width) {
            return as(
                    layout,
                    width,
                    new Decoding(
                            FieldType.listOf(
                                    LooseFormat.inner(children.getFirst().type())),
                            (_, _, _) -> {}));
        }

        private Decoding record() {
            return new Decoding(FieldType.of(new RecordType(members(children, true)).multiline()), (_, _, _) -> {});
        }

        private ArrowField union(Union type) {
            List<Integer> ids = IntStream.range(0, children.size())
                    .mapToObj(i -> type.typeIdsLength() == 0 ? i : type.typeIds(i))
                    .toList();
            return new ArrowField(
                    Objects.requireNonNullElse(field.name(), ""),
                    true,
                    type.mode() == UnionMode.Dense ? Layout.DENSE_UNION : Layout.SPARSE_UNION,
                    0,
                    record(),
                    children,
                    ids,
                    -1);
        }
    }
}
