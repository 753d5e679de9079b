package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The types and code of DML's operators. */
final class OperatorRules {
    private static final Map<String, String> ARITHMETIC =
            Map.of("+", "add", "-", "subtract", "*", "multiply", "/", "divide", "%", "remainder");
    private static final Map<String, String> COMPARISONS =
            Map.of("<", "less", ">", "greater", "<=", "atMost", ">=", "atLeast", "==", "equal", "!=", "unequal");
    private static final Map<String, String> BITS =
            Map.of("&", "and", "|", "or", "^", "xor", "<<", "shiftLeft", ">>", "shiftRight");

    private OperatorRules() {}

    static boolean isOperator(String name) {
        return name.equals("member") || !(Character.isLetter(name.charAt(0)) || name.charAt(0) == '_');
    }

    static Scalar apply(String operator, List<Scalar> operands, Position position) {
        if (operator.equals("[vector]")) return vector(operands, position);
        Scalar left = operands.getFirst();
        if (operands.size() == 1) return unary(operator, left, position);
        Scalar right = operands.get(1);
        if (COMPARISONS.containsKey(operator)) return compare(operator, left, right, position);
        if (ARITHMETIC.containsKey(operator)) return arithmetic(operator, left, right, position);
        return switch (operator) {
            case "&&", "||" ->
                logical(
                        operator.equals("&&"),
                        Conversions.toTruth(left, position),
                        Conversions.toTruth(right, position));
            case "[]" -> element(left, right, position);
            case "member" -> member(left, right, position);
            default -> bits(requireNonNull(BITS.get(operator)), left, right, position);
        };
    }

    private static Scalar unary(String operator, Scalar operand, Position position) {
        if (operator.equals("!"))
            return Conversions.toTruth(operand, position)
                    .map(Conversions.TRUTH, word -> Ir.call(Operators.class, "equal", word));
        if (operator.equals("~"))
            return bits("xor", operand, new Scalar(FieldType.INTEGER, Ir.constant(Numbers.whole(-1)), false), position);
        FieldType type = numericType(operand, operand, position);
        Scalar number = Conversions.toKind(operand, type, position);
        return operator.equals("+")
                ? number.as(type)
                : number.map(
                        type, word -> Ir.call(type.kind() == Kind.REAL ? Reals.class : Decimals.class, "negate", word));
    }

    private static Scalar logical(boolean and, Scalar left, Scalar right) {
        Ir ir = Ir.let(left.ir(), first -> Ir.ifEqual(first, and ? Ir.TRUE : Ir.FALSE, right.ir(), first));
        return Scalar.truth(ir, left.nullable() || right.nullable());
    }

    static Scalar compare(String operator, Scalar left, Scalar right, Position position) {
        FieldType type = Conversions.common(left.type(), right.type(), position);
        if (type.kind() == Kind.VECTOR) throw position.error("vectors cannot be compared");
        boolean equality = operator.equals("==") || operator.equals("!=");
        Class<?> owner = type.kind() == Kind.REAL ? Reals.class : Operators.class;
        String order = type.kind() == Kind.REAL
                ? "compare"
                : type.kind() != Kind.STRING ? "compareNumbers" : equality ? "differStrings" : "compareStrings";
        return binary(
                Conversions.TRUTH,
                type,
                left,
                right,
                position,
                (a, b) -> Ir.call(
                        Operators.class, requireNonNull(COMPARISONS.get(operator)), Ir.call(owner, order, a, b)));
    }

    private static Scalar binary(
            FieldType result,
            FieldType operandType,
            Scalar left,
            Scalar right,
            Position position,
            BiFunction<Ir, Ir, Ir> code) {
        List<Scalar> operands = List.of(
                Conversions.toKind(left, operandType, position), Conversions.toKind(right, operandType, position));
        return Scalar.strict(result, operands, words -> code.apply(words.get(0), words.get(1)));
    }

    static FieldType numericType(Scalar left, Scalar right, Position position) {
        for (Scalar operand : List.of(left, right)) {
            if (operand.kind().isTemporal() || operand.kind() == Kind.VECTOR)
                throw position.error("this takes numbers, but has a " + operand.kind());
        }
        if (left.kind() == Kind.REAL || right.kind() == Kind.REAL) return FieldType.REAL;
        return left.kind() == Kind.INTEGER && right.kind() == Kind.INTEGER ? FieldType.INTEGER : FieldType.DECIMAL;
    }

    static Scalar arithmetic(String operator, Scalar left, Scalar right, Position position) {
        boolean plus = operator.equals("+");
        if (plus && (left.kind() == Kind.STRING || right.kind() == Kind.STRING)) {
            if (left.kind().isNumeric() || right.kind().isNumeric()) {
                throw position.error(
                        "+ on a string and a number could add or join them; cast one to the type of the other");
            }
            return concat(left, right, position);
        }
        if (plus && right.kind() == Kind.DATE && left.kind() != Kind.DATE)
            return arithmetic(operator, right, left, position);
        String name = requireNonNull(ARITHMETIC.get(operator));
        if (left.kind() == Kind.DATE && (plus || operator.equals("-"))) {
            boolean difference = !plus && right.kind() == Kind.DATE;
            if (right.kind().isTemporal() && !difference)
                throw position.error("a date takes a number of days, not a " + right.kind());
            FieldType result = difference ? FieldType.INTEGER : left.type();
            return binary(
                    result,
                    FieldType.INTEGER,
                    left.as(FieldType.INTEGER),
                    difference ? right.as(FieldType.INTEGER) : right,
                    position,
                    (a, b) -> Ir.call(Decimals.class, name, a, b));
        }
        FieldType type = numericType(left, right, position);
        String method = type.kind() == Kind.INTEGER && operator.equals("/") ? "quotient" : name;
        return binary(
                type,
                type,
                left,
                right,
                position,
                (a, b) -> Ir.call(type.kind() == Kind.REAL ? Reals.class : Decimals.class, method, a, b));
    }

    static Scalar concat(Scalar left, Scalar right, Position position) {
        return binary(
                FieldType.STRING,
                FieldType.STRING,
                left,
                right,
                position,
                (a, b) -> Ir.call(StringFunctions.class, "concat", a, b));
    }

    private static Scalar bits(String name, Scalar left, Scalar right, Position position) {
        return binary(
                FieldType.INTEGER,
                FieldType.INTEGER,
                left,
                right,
                position,
                (a, b) -> Conversions.ofLong(
                        Ir.call(Operators.class, name, Conversions.toLong(a), Conversions.toLong(b))));
    }

    private static Scalar vector(List<Scalar> elements, Position position) {
        FieldType type = FieldType.NULL;
        for (Scalar element : elements) type = Conversions.common(type, element.type(), position);
        if (elements.isEmpty()) type = FieldType.INTEGER;
        Ir.Variable vector = new Ir.Variable();
        List<Ir> steps = new ArrayList<>(
                List.of(vector.set(Ir.call(Operators.class, "newVector", Ir.constant(elements.size())))));
        for (int i = 0; i < elements.size(); i++) {
            steps.add(Ir.call(
                    Operators.class,
                    "setElement",
                    vector.get(),
                    Ir.constant(i),
                    Conversions.toKind(elements.get(i), type, position).ir()));
        }
        return new Scalar(FieldType.vectorOf(type), Ir.sequence(steps), false);
    }

    private static FieldType elementType(Scalar vector, Position position) {
        FieldType element = vector.type().element();
        if (element == null) throw position.error("this takes a vector, but has a " + vector.kind());
        return element;
    }

    private static Scalar element(Scalar vector, Scalar index, Position position) {
        FieldType type = elementType(vector, position);
        Scalar element = Scalar.strict(
                type,
                List.of(vector, Conversions.toKind(index, FieldType.INTEGER, position)),
                words -> Ir.call(Operators.class, "element", words.get(0), Conversions.toLong(words.get(1))));
        return new Scalar(type, element.ir(), true);
    }

    private static Scalar member(Scalar value, Scalar vector, Position position) {
        FieldType type = elementType(vector, position);
        Ir.Variable wanted = new Ir.Variable();
        Ir.Variable all = new Ir.Variable();
        Ir.Variable left = new Ir.Variable();
        Ir.Variable found = new Ir.Variable();
        Scalar candidate =
                new Scalar(type, Ir.call(Operators.class, "element", all.get(), Conversions.toLong(left.get())), true);
        Ir matches = compare("==", new Scalar(value.type(), wanted.get(), false), candidate, position)
                .ir();
        return Scalar.strict(
                Conversions.TRUTH,
                List.of(value, vector),
                words -> Ir.sequence(
                        wanted.set(words.get(0)),
                        all.set(words.get(1)),
                        left.set(Ir.call(Operators.class, "elementCount", all.get())),
                        found.set(Ir.FALSE),
                        Ir.loop(
                                Ir.ifEqual(
                                        found.get(),
                                        Ir.TRUE,
                                        Ir.FALSE,
                                        Ir.call(Operators.class, "isNonZero", left.get())),
                                Ir.sequence(
                                        left.set(Ir.call(Decimals.class, "subtract", left.get(), Ir.TRUE)),
                                        Ir.ifEqual(matches, Ir.TRUE, found.set(Ir.TRUE), Ir.NOTHING))),
                        found.get()));
    }
}
