package dev.abovo.formats.parquet;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.Names;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Decoding;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** A file's schema as fields, lists and subrecords, by the rules of the format's LogicalTypes.md. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
final class ParquetSchema {
    private static final int MAX_DEPTH = 48;

    /** A value that is present from the definition level {@link #defined} up. */
    sealed interface Part {
        int defined();

        FieldType type();
    }

    /** {@code repeated} is the column's highest repetition level. */
    record Leaf(int defined, int repeated, int column, SchemaElement element, Decoding decoding) implements Part {
        @Override
        public FieldType type() {
            return decoding.type();
        }
    }

    record Group(int defined, List<Part> members, FieldType type) implements Part {}

    /** Its items after the first have the repetition level {@code repeated}. */
    record Items(int defined, int repeated, Part item, FieldType type) implements Part {}

    private record Node(SchemaElement element, List<Node> children) {
        boolean is(FieldRepetitionType repetition) {
            return element.getRepetition_type() == repetition;
        }
    }

    final List<Leaf> leaves = new ArrayList<>();
    final List<Part> parts = new ArrayList<>();
    final RecordType format;

    ParquetSchema(List<SchemaElement> elements) {
        format = LooseFormat.described(fields(tree(elements.iterator(), 0), 0, 0, parts, false));
    }

    private static Node tree(Iterator<SchemaElement> elements, int depth) {
        Damage.unless(depth <= MAX_DEPTH, "it is nested more than " + MAX_DEPTH + " deep");
        Node node = new Node(elements.next(), new ArrayList<>());
        for (int i = 0; i < node.element().getNum_children(); i++)
            node.children().add(tree(elements, depth + 1));
        return node;
    }

    private List<Field> fields(Node group, int defined, int repeated, List<Part> into, boolean inner) {
        Names names = new Names();
        List<Field> fields = new ArrayList<>();
        for (Node child : group.children()) {
            into.add(member(child, defined, repeated));
            FieldType type = into.getLast().type();
            fields.add(new Field(
                    names.next(child.element().getName()),
                    inner ? LooseFormat.inner(type) : type,
                    null,
                    child.is(FieldRepetitionType.OPTIONAL),
                    null));
        }
        return fields;
    }

    private Part member(Node node, int defined, int repeated) {
        return node.is(FieldRepetitionType.REPEATED)
                ? items(defined, repeated + 1, value(node, defined + 1, repeated + 1))
                : value(node, node.is(FieldRepetitionType.OPTIONAL) ? defined + 1 : defined, repeated);
    }

    private static Part items(int defined, int repeated, Part item) {
        return new Items(defined, repeated, item, FieldType.listOf(LooseFormat.inner(item.type())));
    }

    private Part value(Node node, int defined, int repeated) {
        SchemaElement element = node.element();
        if (node.children().isEmpty()) {
            Damage.unless(element.isSetType(), "the group " + element.getName() + " is empty");
            leaves.add(new Leaf(defined, repeated, leaves.size(), element, decoding(element)));
            return leaves.getLast();
        }
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        boolean list = element.getConverted_type() == ConvertedType.LIST || logical.isSetLIST();
        boolean map = element.getConverted_type() == ConvertedType.MAP
                || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                || logical.isSetMAP();
        Node inner = node.children().getFirst();
        if ((list || map) && node.children().size() == 1 && inner.is(FieldRepetitionType.REPEATED)) {
            String name = inner.element().getName();
            boolean wrapper = list
                    && inner.children().size() == 1
                    && !inner.children().getFirst().is(FieldRepetitionType.REPEATED)
                    && !name.equals("array")
                    && !name.equals(element.getName() + "_tuple");
            return items(
                    defined,
                    repeated + 1,
                    wrapper
                            ? member(inner.children().getFirst(), defined + 1, repeated + 1)
                            : value(inner, defined + 1, repeated + 1));
        }
        List<Part> members = new ArrayList<>();
        RecordType record = new RecordType(fields(node, defined, repeated, members, true)).multiline();
        return new Group(defined, members, FieldType.of(record));
    }

    private static Decoding decoding(SchemaElement element) {
        Type physical = element.getType();
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        String converted =
                element.isSetConverted_type() ? element.getConverted_type().name() : "";
        boolean decimal = logical.isSetDECIMAL() || converted.equals("DECIMAL");
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
        return switch (physical) {
            case BOOLEAN -> Decoding.integer(1, true);
            case FLOAT -> Decoding.real(4);
            case DOUBLE -> Decoding.real(8);
            case INT96 -> Decoding.julianTimestamp();
            case INT32, INT64 ->
                decimal ? Decoding.decimal(scale) : integer(physical == Type.INT32 ? 4 : 8, logical, converted);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                if (decimal) yield Decoding.decimalBytes(element.getPrecision(), scale, true);
                if (logical.isSetUUID() && element.getType_length() == 16) yield Decoding.uuid();
                if (logical.isSetFLOAT16() && element.getType_length() == 2) yield Decoding.halfFloatBytes();
                yield logical.isSetSTRING()
                                || logical.isSetENUM()
                                || logical.isSetJSON()
                                || List.of("UTF8", "ENUM", "JSON").contains(converted)
                        ? Decoding.string()
                        : Decoding.bytes();
            }
        };
    }

    private static Decoding integer(int bytes, LogicalType logical, String converted) {
        if (logical.isSetDATE() || converted.equals("DATE")) return Decoding.date(1);
        if (logical.isSetTIMESTAMP())
            return Decoding.timestamp(places(logical.getTIMESTAMP().getUnit()));
        if (logical.isSetTIME()) return Decoding.time(places(logical.getTIME().getUnit()));
        int places = converted.endsWith("MILLIS") ? 3 : 6;
        if (converted.startsWith("TIME"))
            return converted.startsWith("TIMESTAMP") ? Decoding.timestamp(places) : Decoding.time(places);
        return Decoding.integer(
                bytes, logical.isSetINTEGER() ? logical.getINTEGER().isIsSigned() : !converted.startsWith("UINT"));
    }

    private static int places(TimeUnit unit) {
        return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
    }

    /** The columns under a part. */
    static List<Leaf> leaves(Part part) {
        return switch (part) {
            case Leaf leaf -> List.of(leaf);
            case Items items -> leaves(items.item());
            case Group group ->
                group.members().stream()
                        .flatMap(member -> leaves(member).stream())
                        .toList();
        };
    }
}
