package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Items;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The built-in functions that see NULLs or errors, take any type, or use the component's state. */
final class SpecialForms {
    static final List<String> NAMES = List.of(
            "is_null",
            "is_defined",
            "is_blank",
            "is_valid",
            "is_error",
            "null_if_error",
            "first_defined",
            "first_without_error",
            "force_error",
            "force_abort",
            "next_in_sequence",
            "string_concat",
            "length_of",
            "math_abs",
            "math_min",
            "math_max",
            "today1",
            "now1",
            "this_partition",
            "number_of_partitions",
            "allocate",
            "allocate_with_defaults",
            "allocate_with_nulls",
            "sql_and",
            "sql_or");

    private SpecialForms() {}

    static Scalar call(String name, List<Value> values, Context context, Position position) {
        int least = switch (name) {
            case "next_in_sequence",
                    "today1",
                    "now1",
                    "this_partition",
                    "number_of_partitions",
                    "allocate",
                    "allocate_with_defaults",
                    "allocate_with_nulls" -> 0;
            case "math_min", "math_max", "sql_and", "sql_or" -> 2;
            default -> 1;
        };
        boolean takesAny = name.startsWith("first_") || name.equals("string_concat");
        Builtins.checkCount(name, values.size(), least, takesAny ? Integer.MAX_VALUE : least, position);
        if (name.equals("is_null") || name.equals("is_defined"))
            return isNull(values.getFirst(), name.equals("is_null"), position);
        if (name.equals("is_valid")) return Scalar.truth(isValid(values.getFirst(), position), false);
        List<Scalar> arguments = new ArrayList<>();
        for (Value value : values) arguments.add(ExpressionCompiler.scalar(value, position));
        Scalar first = arguments.isEmpty() ? Scalar.NULL : arguments.getFirst();
        return switch (name) {
            case "allocate", "allocate_with_defaults", "allocate_with_nulls" ->
                Structures.allocation(name.endsWith("nulls"));
            case "sql_and", "sql_or" ->
                threeValued(name.equals("sql_and") ? Ir.FALSE : Ir.TRUE, first, arguments.get(1), position);
            case "is_blank" -> isBlank(first, position);
            case "is_error" -> Scalar.truth(Ir.ifEqual(trapped(first), Ir.BAD, Ir.TRUE, Ir.FALSE), false);
            case "null_if_error" -> firstWithoutError(List.of(first, Scalar.NULL), position);
            case "first_defined" -> Conversions.firstDefined(arguments, position);
            case "first_without_error" -> firstWithoutError(arguments, position);
            case "force_error", "force_abort" ->
                new Scalar(
                        FieldType.NULL,
                        Ir.call(
                                Operators.class,
                                name.equals("force_error") ? "forceError" : "forceAbort",
                                Conversions.toKind(first, FieldType.STRING, position)
                                        .ir()),
                        false);
            case "next_in_sequence" -> new Scalar(FieldType.INTEGER, context.nextInSequence(), false);
            case "this_partition" -> new Scalar(FieldType.INTEGER, context.thisPartition(), false);
            case "number_of_partitions" ->
                new Scalar(FieldType.INTEGER, Ir.constant(Numbers.whole(context.depth())), false);
            case "string_concat" -> concat(arguments, position);
            case "length_of" ->
                first.kind() == Kind.VECTOR
                        ? first.map(FieldType.INTEGER, word -> Ir.call(Items.class, "count", word))
                        : Builtins.call("string_length", arguments, position);
            case "math_abs" -> absolute(first, position);
            case "math_min", "math_max" ->
                extreme(name.equals("math_min") ? "<=" : ">=", first, arguments.get(1), position);
            case "today1" ->
                new Scalar(
                        FieldType.INTEGER,
                        Ir.constant(Numbers.whole(Math.floorDiv(context.startTime(), Days.MICROS))),
                        false);
            default -> new Scalar(FieldType.DATETIME, Ir.constant(Numbers.whole(context.startTime())), false);
        };
    }

    /** SQL's logic, in which one operand that is {@code decisive} settles the result even if the other is NULL. */
    private static Scalar threeValued(Ir decisive, Scalar left, Scalar right, Position position) {
        Ir second = Conversions.toTruth(right, position).ir();
        return Scalar.truth(
                Ir.let(
                        Conversions.toTruth(left, position).ir(),
                        a -> Ir.ifEqual(
                                a,
                                decisive,
                                a,
                                Ir.let(second, b -> Ir.ifEqual(b, decisive, b, Ir.ifEqual(a, Ir.NULL, a, b))))),
                true);
    }

    private static Scalar isNull(Value value, boolean wanted, Position position) {
        Ir word;
        if (value instanceof Value.Fields record) {
            word = Objects.requireNonNullElse(record.presence(), Ir.NOTHING);
        } else {
            Scalar scalar = ExpressionCompiler.scalar(value, position);
            InputField field = scalar.field();
            word = field != null && scalar.kind().isNested() ? field.stored() : scalar.unchecked();
        }
        return Scalar.truth(Ir.ifEqual(word, Ir.NULL, wanted ? Ir.TRUE : Ir.FALSE, wanted ? Ir.FALSE : Ir.TRUE), false);
    }

    private static Ir isValid(Value value, Position position) {
        if (value instanceof Value.Fields record) {
            Ir.Variable valid = new Ir.Variable();
            List<Ir> steps = new ArrayList<>(List.of(valid.set(Ir.TRUE)));
            for (int i = 0; i < record.type().size(); i++)
                steps.add(Ir.ifEqual(
                        isValid(record.field().apply(i), position), Ir.FALSE, valid.set(Ir.FALSE), Ir.NOTHING));
            steps.add(valid.get());
            return Ir.sequence(steps);
        }
        Scalar scalar = ExpressionCompiler.scalar(value, position);
        FieldType type = scalar.type();
        if (type.kind().isNested()) return Ir.call(new Items(type), "isValid", trapped(scalar));
        InputField field = scalar.field();
        Ir fits = field == null || type.digits() == 0 || !type.isPlainText()
                ? Ir.TRUE
                : Ir.ifEqual(
                        field.unchecked(),
                        Ir.NULL,
                        Ir.TRUE,
                        Ir.call(
                                Operators.class,
                                "atMost",
                                Ir.kernel(
                                        "offset",
                                        Ir.call(StringFunctions.class, "stringLength", field.stored()),
                                        Ir.constant(-type.digits()))));
        return Ir.ifEqual(trapped(scalar), Ir.BAD, Ir.FALSE, fits);
    }

    /** The value, or BAD on an error. A field or a cast of one is tested without the cost of an exception. */
    private static Ir trapped(Scalar value) {
        Ir ir = value.ir();
        if (value.field() != null)
            return value.field().guard() == null ? value.unchecked() : Ir.attempt(value.unchecked());
        if (ir.calls(Codec.class, "parse")
                && ir.payload instanceof Ir.Method method
                && method.receiver() instanceof Codec codec) {
            ir = Ir.call(codec, "decode", ir.parts.getFirst());
        }
        return Ir.attempt(ir);
    }

    private static Scalar firstWithoutError(List<Scalar> options, Position position) {
        Scalar result = Conversions.choose(
                options,
                true,
                words -> {
                    Ir code = words.getLast();
                    for (int i = words.size() - 2; i >= 0; i--) {
                        Ir otherwise = code;
                        code = Ir.let(Ir.attempt(words.get(i)), word -> Ir.ifEqual(word, Ir.BAD, otherwise, word));
                    }
                    return code;
                },
                position);
        return result.as(result.type());
    }

    /** A field is judged by its bytes, so that a blank decimal or date is no error. */
    private static Scalar isBlank(Scalar value, Position position) {
        InputField field = value.field();
        if (field != null
                && value.kind().word() == Word.NUMBER
                && !value.type().isPlainText()
                && !value.type().isBinary()) {
            Ir blank = Ir.call(field.codec(), "isBlank", field.stored());
            return Scalar.truth(Ir.ifEqual(field.unchecked(), Ir.NULL, Ir.NULL, blank), value.nullable());
        }
        Scalar text = field == null || !value.type().isPlainText()
                ? Conversions.toKind(value, FieldType.STRING, position)
                : new Scalar(
                        FieldType.STRING,
                        value.nullable()
                                ? Ir.ifEqual(field.unchecked(), Ir.NULL, Ir.NULL, field.stored())
                                : field.stored(),
                        value.nullable());
        return text.map(Conversions.TRUTH, word -> Conversions.ofLong(Ir.call(StringFunctions.class, "isBlank", word)));
    }

    private static Scalar concat(List<Scalar> parts, Position position) {
        if (parts.size() == 1) return Conversions.toKind(parts.getFirst(), FieldType.STRING, position);
        int middle = parts.size() / 2;
        return OperatorRules.concat(
                concat(parts.subList(0, middle), position),
                concat(parts.subList(middle, parts.size()), position),
                position);
    }

    private static Scalar absolute(Scalar value, Position position) {
        FieldType type = OperatorRules.numericType(value, value, position);
        return Conversions.toKind(value, type, position)
                .map(
                        type,
                        word -> Ir.let(word, once -> {
                            Scalar number = new Scalar(type, once, false);
                            return extreme(">=", number, OperatorRules.apply("-", List.of(number), position), position)
                                    .ir();
                        }));
    }

    private static Scalar extreme(String keepsLeft, Scalar left, Scalar right, Position position) {
        FieldType type = Conversions.common(left.type(), right.type(), position);
        List<Scalar> operands =
                List.of(Conversions.toKind(left, type, position), Conversions.toKind(right, type, position));
        return Scalar.strict(
                type,
                operands,
                words -> Ir.let(
                        words.get(0),
                        a -> Ir.let(
                                words.get(1),
                                b -> Ir.ifEqual(
                                        OperatorRules.compare(
                                                        keepsLeft,
                                                        new Scalar(type, a, false),
                                                        new Scalar(type, b, false),
                                                        position)
                                                .ir(),
                                        Ir.TRUE,
                                        a,
                                        b))));
    }
}
