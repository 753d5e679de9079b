package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Items;
import dev.abovo.dml.value.Ordering;
import dev.abovo.dml.value.Vectors;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code that builds, takes apart and converts vectors and records. */
final class Structures {
    /** Gives an item or a member the type that it is to have. */
    interface Conversion {
        Scalar apply(Scalar value, FieldType type);
    }

    /** The types of {@code allocate()} and its like, which take on whatever type they are converted to. */
    private static final FieldType ALLOCATION = FieldType.NULL.withDelimiter("allocate");

    private static final FieldType NULL_ALLOCATION = FieldType.NULL.withDelimiter("allocate_with_nulls");

    private Structures() {}

    static Scalar allocation(boolean withNulls) {
        return new Scalar(withNulls ? NULL_ALLOCATION : ALLOCATION, Ir.NULL, false);
    }

    static boolean isAllocation(FieldType type) {
        return type.kind() == Kind.NULL && !type.delimiter().isEmpty();
    }

    /** What {@code allocate()} or its like, whose type is given, makes of a wanted type. */
    static Scalar allocate(FieldType allocation, FieldType type, Position position) {
        if (type.kind() == Kind.NULL) return new Scalar(allocation, Ir.NULL, false);
        if (type.kind() == Kind.VECTOR) {
            return type.size() instanceof Size.Fixed(int count)
                    ? filled(type, count, allocate(allocation, type.items(), position))
                    : build(type, List.of());
        }
        if (type.kind() != Kind.RECORD) return new Scalar(type, Conversions.zero(type, position), false);
        List<Ir> members = new ArrayList<>();
        for (Field field : type.members().fields()) {
            Scalar given = defaultOf(field, position);
            boolean isNull =
                    field.nullable() && (given == null || allocation.delimiter().equals(NULL_ALLOCATION.delimiter()));
            members.add(
                    isNull
                            ? Ir.NULL
                            : given == null
                                    ? allocate(allocation, field.type(), position)
                                            .ir()
                                    : Conversions.assign(given, field.type(), false, position)
                                            .ir());
        }
        return build(type, members);
    }

    /** What a variable of a nested type starts as. */
    static Scalar zero(FieldType type, Position position) {
        return allocate(ALLOCATION, type, position);
    }

    private static Scalar filled(FieldType type, int count, Scalar item) {
        return new Scalar(
                FieldType.vectorOf(item.type(), requireNonNull(type.size())),
                Ir.call(vectors(item.type()), "makeConstantVector", Ir.constant(count), item.ir()),
                false);
    }

    /** A field's default. That of a vector is for its items, and a subrecord has one if all its members do. */
    static @Nullable Scalar defaultOf(Field field, Position position) {
        FieldType type = field.type();
        Literal given = field.defaultValue();
        if (!hasDefault(field)) return null;
        if (type.kind() == Kind.VECTOR) {
            return type.size() instanceof Size.Fixed(int count)
                    ? filled(type, count, requireNonNull(defaultOf(itemOf(field), position)))
                    : build(type, List.of());
        }
        return given != null ? Conversions.literal(given, position) : zero(type, position);
    }

    private static Field itemOf(Field vector) {
        return new Field("", vector.type().items(), vector.defaultValue(), false, null);
    }

    private static boolean hasDefault(Field field) {
        FieldType type = field.type();
        if (field.defaultValue() != null) return true;
        if (!field.isStorable()) return false;
        if (type.kind() == Kind.VECTOR) return type.size() instanceof Size.Fixed && hasDefault(itemOf(field));
        return type.kind() == Kind.RECORD
                && type.members().fields().stream().allMatch(member -> member.nullable() || hasDefault(member));
    }

    static Vectors vectors(FieldType item) {
        return new Vectors(item, new Ordering(item, List.of(), new Position("", 0, 0)));
    }

    /** A vector or record of items that have their types already. One of constants is built now. */
    static Scalar build(FieldType type, List<Ir> items) {
        Items builder = new Items(type);
        if (items.stream().allMatch(item -> item.op == Ir.Op.CONSTANT)) {
            try (Grant grant = new Ledger(0).grant(0)) {
                Scratch scratch = new Scratch(grant, 1024);
                long column = scratch.column(items.size());
                for (int i = 0; i < items.size(); i++) Mem.setWord(column, i, items.get(i).number);
                PinnedText value = new PinnedText(Text.bytes(builder.build(scratch, column, items.size())));
                return new Scalar(type, Ir.constant(value.text(), value), false);
            } finally {
                Reference.reachabilityFence(items);
            }
        }
        Ir.Variable column = new Ir.Variable();
        List<Ir> steps =
                new ArrayList<>(List.of(column.set(Ir.call(Items.class, "column", Ir.constant(items.size())))));
        for (int i = 0; i < items.size(); i++)
            steps.add(Ir.call(Items.class, "put", column.get(), Ir.constant(i), items.get(i)));
        steps.add(Ir.call(builder, "build", column.get(), Ir.constant(items.size())));
        return new Scalar(type, Ir.sequence(steps), false);
    }

    static Scalar vector(List<Scalar> items, Position position) {
        FieldType type = FieldType.NULL;
        for (Scalar item : items) type = Conversions.common(type, item.type(), position);
        List<Ir> words = new ArrayList<>();
        for (Scalar item : items)
            words.add(Conversions.toKind(item, type, position).ir());
        return build(FieldType.vectorOf(type), words);
    }

    static Scalar record(List<String> names, List<Scalar> values) {
        List<Field> fields = new ArrayList<>();
        List<Ir> words = new ArrayList<>();
        for (Scalar value : values) {
            fields.add(new Field(names.get(fields.size()), unbound(value.type()), null, value.nullable(), null));
            words.add(value.ir());
        }
        return build(FieldType.of(new RecordType(fields)), words);
    }

    /** The type of a value once it has left the record whose fields gave it its size. */
    static FieldType unbound(FieldType type) {
        return type.size() instanceof Size.Computed ? type.widest() : type;
    }

    /** A record as one value. A field that is not valid stays so within it. */
    static Scalar scalar(Value.Fields record) {
        List<Ir> words = new ArrayList<>();
        for (int i = 0; i < record.type().size(); i++) {
            Scalar value = record.field().apply(i);
            InputField field = value.field();
            words.add(
                    field != null && field.canBeBad()
                            ? Ir.call(Items.class, "ofField", field.unchecked(), field.stored())
                            : value.ir());
        }
        Scalar whole = build(FieldType.of(record.type()), words);
        Ir presence = record.presence();
        return presence == null
                ? whole
                : new Scalar(whole.type(), Ir.ifEqual(presence, Ir.NULL, Ir.NULL, whole.ir()), true);
    }

    /** A record's fields, each of which evaluates it anew; null if the value is no record. */
    static Value.@Nullable Fields fields(Value value) {
        if (value instanceof Value.Fields record) return record;
        if (!(value instanceof Scalar whole) || whole.kind() != Kind.RECORD) return null;
        RecordType type = whole.type().members();
        InputField field = whole.field();
        if (field != null)
            return new Value.Fields(
                    type, index -> field.member(index).value(), whole.nullable() ? field.stored() : null);
        Items items = new Items(whole.type());
        return new Value.Fields(
                type,
                index -> item(
                        whole,
                        items,
                        type.field(index).type(),
                        new Scalar(FieldType.INTEGER, Ir.constant(index), false)),
                whole.nullable() ? whole.ir() : null);
    }

    /** As {@link #fields}, but the record is evaluated once at most after the steps. */
    static Value.@Nullable Fields fieldsOnce(Value value, List<Ir> steps) {
        boolean costly = value instanceof Scalar whole && whole.kind() == Kind.RECORD && whole.field() == null;
        return fields(
                costly && value instanceof Scalar whole
                        ? new Scalar(whole.type(), Ir.once(whole.ir(), steps), whole.nullable())
                        : value);
    }

    /** An item of a global or a temporary is read where it lies, without a copy of the whole. */
    private static Scalar item(Scalar whole, Items items, FieldType type, Scalar plainIndex) {
        boolean isState = whole.ir().calls(Kernel.class, "readText");
        Scalar source = isState
                ? new Scalar(
                        whole.type(), Ir.kernel("readPlain", whole.ir().parts.getFirst()), whole.nullable())
                : whole;
        Scalar item = Scalar.strict(
                type,
                List.of(plainIndex, source),
                words -> Ir.let(
                        words.get(0), index -> Ir.call(items, isState ? "copyOut" : "get", words.get(1), index)));
        return new Scalar(type, item.ir(), !isAllocation(type));
    }

    static FieldType itemType(Scalar vector, Position position) {
        if (vector.kind() == Kind.NULL) return FieldType.NULL;
        if (vector.kind() != Kind.VECTOR) throw position.error("this takes a vector, but has a " + vector.kind());
        return vector.type().items();
    }

    static Scalar item(Scalar vector, Scalar index, Position position) {
        FieldType type = itemType(vector, position);
        return item(vector, itemsOf(vector, type), type, plain(index, position));
    }

    private static Items itemsOf(Scalar vector, FieldType itemType) {
        InputField field = vector.field();
        return new Items(
                FieldType.vectorOf(itemType), field == null ? "" : field.path().toString());
    }

    /** A whole number as a plain long, or NULL. */
    static Scalar plain(Scalar number, Position position) {
        return Conversions.toKind(number, FieldType.INTEGER, position).map(FieldType.INTEGER, Conversions::toLong);
    }

    /** The vector or record with one item replaced. */
    static Scalar with(Scalar whole, Ir plainIndex, Scalar item) {
        return new Scalar(
                whole.type(), Ir.call(new Items(whole.type()), "with", whole.ir(), plainIndex, item.ir()), false);
    }

    /** A union in which one member has a value, and the others are what its bytes mean to them. */
    static Scalar overlay(FieldType union, int member, Scalar value) {
        List<Ir> words = new ArrayList<>(Collections.nCopies(union.members().size(), Ir.NULL));
        words.set(member, value.ir());
        return build(union, words).map(union, word -> Ir.call(Codec.of(union), "fit", word));
    }

    /** The vector of an item for each value of a counter, from zero while a condition holds. */
    static Scalar collect(Ir.Variable counter, Ir condition, Scalar item) {
        FieldType type = FieldType.vectorOf(unbound(item.type()));
        Ir.Variable list = new Ir.Variable();
        return new Scalar(
                type,
                Ir.sequence(
                        list.set(Ir.NOTHING),
                        count(counter, condition, list.set(Ir.call(Items.class, "push", list.get(), item.ir()))),
                        Ir.call(new Items(type), "collect", list.get())),
                false);
    }

    private static Ir count(Ir.Variable counter, Ir condition, Ir body) {
        return Ir.sequence(
                counter.set(Ir.constant(Numbers.ZERO)),
                Ir.loop(
                        condition,
                        Ir.sequence(body, counter.set(Ir.kernel("offset", counter.get(), Ir.constant(Numbers.ONE))))));
    }

    /** The items of a vector that is not NULL, one after another. */
    static final class Walk {
        private final Ir.Variable vector = new Ir.Variable();
        private final Ir.Variable counter = new Ir.Variable();
        private final Ir.Variable current = new Ir.Variable();
        private final FieldType type;

        private final Items items;

        Walk(Scalar whole) {
            type = whole.type().items();
            items = itemsOf(whole, type);
        }

        Scalar item() {
            return new Scalar(type, current.get(), !isAllocation(type));
        }

        private Ir hasNext() {
            return Ir.ifEqual(counter.get(), Ir.call(Items.class, "count", vector.get()), Ir.FALSE, Ir.TRUE);
        }

        private Ir then(Ir body) {
            return Ir.sequence(
                    current.set(Ir.call(items, "get", vector.get(), Conversions.toLong(counter.get()))), body);
        }

        Ir forEach(Ir whole, Ir body) {
            return Ir.sequence(vector.set(whole), count(counter, hasNext(), then(body)));
        }

        Ir map(Ir whole, Scalar result) {
            return Ir.sequence(
                    vector.set(whole),
                    collect(counter, hasNext(), new Scalar(result.type(), then(result.ir()), true))
                            .ir());
        }
    }

    /** Converts a vector item by item, and a record by the names of its fields. */
    static Scalar convert(Scalar value, FieldType type, Conversion each, Position position) {
        if (value.type().storesLike(type)) return value.as(type);
        if (type.kind() == Kind.RECORD) return convertRecord(value, type, each, position);
        FieldType from = value.type().items();
        Walk walk = new Walk(value);
        Scalar item = from.storesLike(type.items()) ? walk.item() : each.apply(walk.item(), type.items());
        Scalar converted = item.ir().op == Ir.Op.GET ? value : value.map(type, word -> walk.map(word, item));
        return type.size() instanceof Size.Fixed(int count)
                ? converted.map(type, word -> Ir.call(Vectors.class, "requireCount", word, Ir.constant(count)))
                : converted.as(type);
    }

    private static Scalar convertRecord(Scalar value, FieldType type, Conversion each, Position position) {
        RecordType target = type.members();
        Ir.Variable whole = new Ir.Variable();
        Value.Fields source = requireNonNull(fields(new Scalar(value.type(), whole.get(), false)));
        List<Ir> members = new ArrayList<>();
        for (Field field : target.fields()) {
            int index = source.type().indexOf(field.name());
            List<Scalar> options = FieldAssigner.withDefault(
                    field, index < 0 ? List.of() : List.of(source.field().apply(index)), position);
            if (options.isEmpty() && !field.nullable() && !target.isUnion())
                throw position.error("this record has no field '" + field.name() + "', and that has no default");
            List<Ir> words = new ArrayList<>();
            for (Scalar option : options)
                words.add(each.apply(option, field.type()).ir());
            members.add(words.isEmpty() ? Ir.NULL : Conversions.firstDefined(words));
        }
        Ir built = build(type, members).ir();
        return value.map(
                type,
                word -> Ir.sequence(whole.set(word), target.isUnion() ? Ir.call(Codec.of(type), "fit", built) : built));
    }

    /** The type that holds the values of two vectors or of two records. A field that only one has may be NULL. */
    static FieldType common(FieldType left, FieldType right, Position position) {
        if (left.storesLike(right)) return left;
        if (left.kind() == Kind.VECTOR)
            return FieldType.vectorOf(Conversions.common(left.items(), right.items(), position));
        Map<String, FieldType> types = new LinkedHashMap<>();
        for (FieldType record : List.of(left, right)) {
            for (Field field : record.members().fields())
                types.merge(field.name(), unbound(field.type()), (a, b) -> Conversions.common(a, b, position));
        }
        return looseRecord(types);
    }

    /** A record type whose fields may all be NULL. */
    static FieldType looseRecord(Map<String, FieldType> types) {
        List<Field> fields = new ArrayList<>();
        types.forEach((name, type) -> fields.add(new Field(name, type, null, true, null)));
        return FieldType.of(new RecordType(fields));
    }
}
