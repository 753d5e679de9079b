package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Ordering;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.Recoding;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Numbers;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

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
        if (operator.equals("[vector]")) return Structures.vector(operands, position);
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
            case "[]" -> Structures.item(left, right, position);
            case "member" -> VectorForms.member(left, right, position);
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

    static Scalar equalsAny(Scalar value, List<Scalar> literals, Position position) {
        return value.map(
                Conversions.TRUTH,
                word -> Ir.let(word, kept -> {
                    Scalar sought = new Scalar(value.type(), kept, false);
                    Ir found = Ir.FALSE;
                    for (Scalar literal : literals.reversed())
                        found = Ir.ifEqual(
                                compare("==", sought, literal, position).ir(), Ir.TRUE, Ir.TRUE, found);
                    return found;
                }));
    }

    static Scalar compare(String operator, Scalar left, Scalar right, Position position) {
        FieldType type = Conversions.common(left.type(), right.type(), position);
        Conversions.checkLiteral(left, type, position);
        Conversions.checkLiteral(right, type, position);
        boolean equality = operator.equals("==") || operator.equals("!=");
        String test = requireNonNull(COMPARISONS.get(operator));
        if (type.kind().isNested()) {
            Ordering ordering = new Ordering(type, List.of(), position);
            return binary(
                    Conversions.TRUTH,
                    type,
                    left,
                    right,
                    position,
                    (a, b) -> Ir.call(Operators.class, test, Ir.call(Ordering.class, ordering, "compare", a, b)));
        }
        Charset charset = equality || type.kind() != Kind.STRING ? null : sharedCharset(left, right);
        if (charset != null) {
            Recoding recoding = Recoding.of(charset);
            return binary(
                    Conversions.TRUTH,
                    type,
                    left,
                    right,
                    position,
                    (a, b) -> Ir.call(Operators.class, test, Ir.call(Recoding.class, recoding, "compare", a, b)));
        }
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
                (a, b) -> Ir.call(Operators.class, test, Ir.call(owner, order, a, b)));
    }

    /** The character set whose order two strings compare in: one that both have, or that a literal takes on. */
    private static @Nullable Charset sharedCharset(Scalar left, Scalar right) {
        Charset one = (left.literal() != null ? right : left).type().charset();
        Charset other = (right.literal() != null ? left : right).type().charset();
        return one != null && one.equals(other) && Recoding.of(one).isEbcdic() ? one : null;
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
            if (operand.kind().isTemporal() || operand.kind().isNested())
                throw position.error("this takes numbers, but has a " + operand.kind());
        }
        if (left.kind() == Kind.REAL || right.kind() == Kind.REAL) return FieldType.REAL;
        return isWhole(left) && isWhole(right) ? FieldType.INTEGER : FieldType.DECIMAL;
    }

    private static boolean isWhole(Scalar operand) {
        return operand.kind() == Kind.INTEGER || operand.kind() == Kind.NULL;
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
}
