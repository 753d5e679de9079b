package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Numbers;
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
            "number_of_partitions");

    private SpecialForms() {}

    static Scalar call(String name, List<Value> values, Context context, Position position) {
        int least = switch (name) {
            case "next_in_sequence", "today1", "now1", "this_partition", "number_of_partitions" -> 0;
            case "math_min", "math_max" -> 2;
            default -> 1;
        };
        boolean takesAny = name.startsWith("first_") || name.equals("string_concat");
        Builtins.checkCount(name, values.size(), least, takesAny ? Integer.MAX_VALUE : least, position);
        if (name.equals("is_null") || name.equals("is_defined"))
            return isNull(values.getFirst(), name.equals("is_null"));
        if (name.equals("is_valid")) return isValid(values.getFirst());
        List<Scalar> arguments = new ArrayList<>();
        for (Value value : values) arguments.add(ExpressionCompiler.scalar(value, position));
        Scalar first = arguments.isEmpty() ? Scalar.NULL : arguments.getFirst();
        return switch (name) {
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
                        ? first.map(FieldType.INTEGER, word -> Ir.call(Operators.class, "elementCount", word))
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

    private static Scalar isNull(Value value, boolean wanted) {
        Ir word = value instanceof Value.Fields record
                ? Objects.requireNonNullElse(record.presence(), Ir.NOTHING)
                : ((Scalar) value).unchecked();
        return Scalar.truth(Ir.ifEqual(word, Ir.NULL, wanted ? Ir.TRUE : Ir.FALSE, wanted ? Ir.FALSE : Ir.TRUE), false);
    }

    private static Scalar isValid(Value value) {
        if (!(value instanceof Value.Fields record))
            return Scalar.truth(Ir.ifEqual(trapped((Scalar) value), Ir.BAD, Ir.FALSE, Ir.TRUE), false);
        Ir.Variable valid = new Ir.Variable();
        List<Ir> steps = new ArrayList<>(List.of(valid.set(Ir.TRUE)));
        for (int i = 0; i < record.type().size(); i++) {
            steps.add(Ir.ifEqual(record.field().apply(i).unchecked(), Ir.BAD, valid.set(Ir.FALSE), Ir.NOTHING));
        }
        steps.add(valid.get());
        return Scalar.truth(Ir.sequence(steps), false);
    }

    /** The value, or BAD on an error. A field or a cast of one is tested without the cost of an exception. */
    private static Ir trapped(Scalar value) {
        Ir ir = value.ir();
        if (value.field() != null) return value.unchecked();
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
        Scalar text = field == null || field.codec().field().type().isBinary()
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
