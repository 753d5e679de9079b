package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Ordering;
import dev.abovo.dml.value.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The built-in functions on vectors of any type. */
final class VectorForms {
    static final List<String> NAMES = List.of(
            "make_constant_vector",
            "vector_append",
            "vector_concat",
            "vector_slice",
            "vector_search",
            "vector_select",
            "vector_sort",
            "vector_sort_dedup_first",
            "vector_sort_dedup_last",
            "vector_sum",
            "vector_avg",
            "vector_min",
            "vector_max",
            "vector_union",
            "vector_intersection",
            "vector_difference");

    private VectorForms() {}

    static Scalar call(String name, List<Value> values, Position position) {
        String verb = name.substring(name.startsWith("vector_") ? "vector_".length() : 0);
        boolean takesKey = !List.of("make_constant_vector", "append", "concat", "slice", "sum", "avg")
                .contains(verb);
        List<Ordering.Part> key = List.of();
        List<Scalar> arguments = new ArrayList<>();
        for (Value value : values) {
            if (takesKey
                    && value instanceof Value.Key(List<Ordering.Part> order)
                    && arguments.size() == values.size() - 1) {
                key = order;
            } else {
                arguments.add(ExpressionCompiler.scalar(value, position));
            }
        }
        int count = verb.equals("slice")
                ? 3
                : verb.startsWith("sort") || List.of("sum", "avg", "min", "max").contains(verb) ? 1 : 2;
        Builtins.checkCount(name, arguments.size(), count, count, position);
        Scalar first = arguments.getFirst();
        Scalar last = arguments.getLast();
        if (verb.equals("make_constant_vector")) {
            FieldType item = Structures.unbound(last.type());
            return Structures.plain(first, position)
                    .map(
                            FieldType.vectorOf(item),
                            size -> Ir.call(Structures.vectors(item), "makeConstantVector", size, last.ir()));
        }
        FieldType own = Structures.itemType(first, position);
        FieldType item = switch (verb) {
            case "append", "search", "select" -> joint(own, last.type(), position);
            case "concat", "union", "intersection", "difference" ->
                joint(own, Structures.itemType(last, position), position);
            default -> own;
        };
        FieldType type = FieldType.vectorOf(item);
        Scalar vector =
                first.kind() == Kind.VECTOR && own.storesLike(item) ? first : Conversions.toKind(first, type, position);
        Ordering ordering = new Ordering(item, key, position);
        Vectors vectors = new Vectors(item, ordering);
        String method = Builtins.camelCase(verb);
        return switch (verb) {
            case "sum", "avg" -> total(vector, verb.equals("avg"), position);
            case "min", "max" -> extreme(vector, ordering, verb.equals("min") ? "less" : "greater");
            case "append" ->
                vector.map(
                        type,
                        word -> Ir.call(
                                vectors,
                                method,
                                word,
                                Conversions.toKind(last, item, position).ir()));
            case "search" ->
                apply(FieldType.INTEGER, vectors, method, vector, sought(last, item, key, position))
                        .map(FieldType.INTEGER, Conversions::ofLong);
            case "select" -> apply(type, vectors, method, vector, sought(last, item, key, position));
            case "slice" ->
                apply(
                        type,
                        vectors,
                        method,
                        vector,
                        Structures.plain(arguments.get(1), position),
                        Structures.plain(last, position));
            default ->
                count == 1
                        ? apply(type, vectors, method, vector)
                        : apply(type, vectors, method, vector, Conversions.toKind(last, type, position));
        };
    }

    private static Scalar apply(FieldType result, Vectors vectors, String method, Scalar... operands) {
        return Scalar.strict(result, List.of(operands), words -> Ir.call(vectors, method, words.toArray(new Ir[0])));
    }

    /** A record joins a vector as one of its kind; other values and the vector meet in a type that holds both. */
    private static FieldType joint(FieldType item, FieldType other, Position position) {
        return item.kind() == Kind.RECORD ? item : Structures.unbound(Conversions.common(item, other, position));
    }

    /** A record that is sought by a key needs only the fields of that key. */
    private static Scalar sought(Scalar value, FieldType item, List<Ordering.Part> key, Position position) {
        if (key.isEmpty() || value.kind() != Kind.RECORD || item.kind() != Kind.RECORD)
            return Conversions.toKind(value, item, position);
        Map<String, FieldType> fields = new LinkedHashMap<>();
        for (Field field : item.members().fields()) {
            int given = value.type().members().indexOf(field.name());
            fields.put(
                    field.name(),
                    given < 0
                                    || field.type().kind().isNested()
                                    || field.type().kind().isTemporal()
                            ? field.type()
                            : field.type().widest());
        }
        for (Ordering.Part part : key) {
            if (!part.path().isEmpty())
                value.type().members().indexOf(part.path().getFirst(), position);
        }
        return Conversions.toKind(value, Structures.looseRecord(fields), position);
    }

    static Scalar member(Scalar value, Scalar vector, Position position) {
        FieldType item = joint(Structures.itemType(vector, position), value.type(), position);
        return apply(
                Conversions.TRUTH,
                Structures.vectors(item),
                "member",
                Conversions.toKind(vector, FieldType.vectorOf(item), position),
                Conversions.toKind(value, item, position));
    }

    /** NULL items are skipped. The sum of none is zero, and their average NULL. */
    private static Scalar total(Scalar vector, boolean average, Position position) {
        Structures.Walk walk = new Structures.Walk(vector);
        FieldType type = OperatorRules.numericType(walk.item(), walk.item(), position);
        Ir.Variable sum = new Ir.Variable();
        Ir.Variable count = new Ir.Variable();
        Scalar total = new Scalar(type.kind() == Kind.INTEGER && average ? FieldType.DECIMAL : type, sum.get(), false);
        Ir add = Ir.sequence(
                sum.set(OperatorRules.arithmetic("+", total, Conversions.toKind(walk.item(), type, position), position)
                        .ir()),
                count.set(Ir.call(Decimals.class, "add", count.get(), Ir.TRUE)));
        Ir result = average
                ? Ir.ifEqual(
                        count.get(),
                        Ir.FALSE,
                        Ir.NULL,
                        OperatorRules.arithmetic(
                                        "/", total, new Scalar(FieldType.INTEGER, count.get(), false), position)
                                .ir())
                : sum.get();
        Ir code = vector.map(
                        type,
                        word -> Ir.sequence(
                                sum.set(Ir.NOTHING),
                                count.set(Ir.FALSE),
                                walk.forEach(word, Ir.ifEqual(walk.item().ir(), Ir.NULL, Ir.NOTHING, add)),
                                result))
                .ir();
        return new Scalar(total.type(), code, average || vector.nullable());
    }

    private static Scalar extreme(Scalar vector, Ordering ordering, String beats) {
        Structures.Walk walk = new Structures.Walk(vector);
        Ir item = walk.item().ir();
        Ir.Variable best = new Ir.Variable();
        Ir wins = Ir.ifEqual(
                best.get(),
                Ir.NULL,
                Ir.TRUE,
                Ir.call(Operators.class, beats, Ir.call(Ordering.class, ordering, "compare", item, best.get())));
        Ir step = Ir.ifEqual(item, Ir.NULL, Ir.NOTHING, Ir.ifEqual(wins, Ir.TRUE, best.set(item), Ir.NOTHING));
        FieldType type = vector.type().items();
        return new Scalar(
                type,
                vector.map(type, word -> Ir.sequence(best.set(Ir.NULL), walk.forEach(word, step), best.get()))
                        .ir(),
                true);
    }
}
