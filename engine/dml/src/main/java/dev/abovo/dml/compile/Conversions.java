package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.DateFunctions;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Literals, and what assignment and casts do to a value. */
final class Conversions {
    /** An integer known to be 0 or 1. Only this very instance says so. */
    static final FieldType TRUTH = new FieldType(Kind.INTEGER, FieldType.VARIABLE, "", 0, Set.of(), null, null);

    private static final Codec PLAIN_DECIMAL = Codec.of(FieldType.DECIMAL);
    private static final int NARROW_DIGITS = 17;

    private Conversions() {}

    static Scalar literal(Literal literal, Position position) {
        if (literal.kind() == Kind.NULL) return Scalar.NULL;
        if (literal.kind() == Kind.STRING) {
            PinnedText text = new PinnedText(literal.bytes());
            return new Scalar(FieldType.STRING, Ir.constant(text.text(), text), false, null, literal, null);
        }
        if (literal.kind() == Kind.REAL) {
            double value = Double.parseDouble(literal.text());
            if (!Double.isFinite(value)) throw position.error("this number is too large for a real");
            return new Scalar(FieldType.REAL, Ir.constant(Reals.word(value)), false);
        }
        FieldType type = literal.kind() == Kind.INTEGER ? FieldType.INTEGER : FieldType.DECIMAL;
        return new Scalar(type, number(literal.text(), position), false, null, literal, null);
    }

    private static Ir number(String text, Position position) {
        String digits = text.replace(".", "");
        // BigDecimal is slow to initialise, and most jobs never need it.
        if (digits.length() <= NARROW_DIGITS) {
            int point = text.indexOf('.');
            return Ir.constant(Numbers.narrow(Long.parseLong(digits), point < 0 ? 0 : digits.length() - point));
        }
        BigDecimal value = new BigDecimal(text);
        if (Math.max(value.precision(), value.scale()) > Decimals.MAX_DIGITS)
            throw position.error("a decimal holds " + Decimals.MAX_DIGITS + " digits");
        if (Numbers.isNarrow(value))
            return Ir.constant(Numbers.narrow(value.unscaledValue().longValue(), value.scale()));
        PinnedText wide = new PinnedText(Numbers.wideBytes(value));
        return Ir.constant(Word.wide(wide.address()), wide);
    }

    /** Zero, or the empty string, as a variable of this type first holds it. */
    static Ir zero(FieldType type, Position position) {
        if (type.kind().isNested()) return Structures.zero(type, position).ir();
        if (type.kind() == Kind.NULL) return Ir.NULL;
        return type.kind() == Kind.STRING
                ? assign(literal(new Literal(Kind.STRING, ""), position), type, false, position)
                        .ir()
                : Ir.constant(0);
    }

    /** Converts the value, and then rounds, pads or refuses it as the type requires. */
    static Scalar assign(Scalar value, FieldType type, boolean mayCut, Position position) {
        if (type.kind().isNested() && value.kind() == type.kind())
            return Structures.convert(
                    value, type, (item, itemType) -> assign(item, itemType, mayCut, position), position);
        Scalar converted = toKind(value, type, position);
        if (value.kind() == Kind.NULL
                || type.kind() == Kind.NULL
                || (type.kind().isTemporal() && value.kind() == Kind.STRING && type.charset() == null))
            return converted;
        boolean takesAll = type.width() == FieldType.VARIABLE
                && type.isPlainText()
                && type.scale() == FieldType.ANY_SCALE
                && !type.kind().isTemporal()
                && !type.has(Trait.UNSIGNED);
        if (takesAll) return converted.as(type);
        Codec codec = Codec.of(type);
        return converted.map(type, word -> Ir.call(codec, mayCut ? "cast" : "fit", rounded(word, type)));
    }

    /** A quotient that is about to be rounded need not be taken to 18 places first. */
    private static Ir rounded(Ir word, FieldType type) {
        if (!word.calls(Decimals.class, "divide")
                || type.kind() != Kind.DECIMAL
                || type.scale() < 0
                || type.scale() >= 18) return word;
        return Ir.call(
                Decimals.class, "divideAndRound", word.parts.get(0), word.parts.get(1), Ir.constant(type.scale()));
    }

    /** Converts the value to the type's kind; the type matters otherwise only as the pattern of a date in text. */
    static Scalar toKind(Scalar value, FieldType type, Position position) {
        Kind from = value.kind();
        Kind to = type.kind();
        if (from == Kind.NULL)
            return Structures.isAllocation(value.type())
                    ? Structures.allocate(value.type(), type, position)
                    : value.as(type);
        if (from == to && !to.isNested()) return value;
        Scalar result = switch (to) {
            case STRING -> toText(value, position);
            case DECIMAL -> toDecimal(value);
            case INTEGER -> {
                Scalar decimal = from == Kind.DATE ? value : toDecimal(value);
                yield decimal == null
                        ? null
                        : decimal.map(FieldType.INTEGER, word -> Ir.call(Decimals.class, "truncate", word));
            }
            case REAL -> {
                Scalar decimal = toDecimal(value);
                yield decimal == null
                        ? null
                        : decimal.map(FieldType.REAL, word -> Ir.call(Reals.class, "ofNumber", word));
            }
            case DATE, DATETIME -> toTemporal(value, type);
            case VECTOR, RECORD ->
                from == to
                        ? Structures.convert(
                                value, type, (item, itemType) -> assign(item, itemType, false, position), position)
                        : null;
            case NULL -> null;
        };
        if (result != null) return result;
        String hint = from.isTemporal() || to.isTemporal()
                ? "; go through string(\"\") for its digits, or through int for its day number"
                : "";
        throw position.error("a " + from + " cannot become a " + to + hint);
    }

    private static @Nullable Scalar toDecimal(Scalar value) {
        return switch (value.kind()) {
            case DECIMAL, INTEGER -> value.as(FieldType.DECIMAL);
            case STRING -> parse(value, FieldType.DECIMAL, PLAIN_DECIMAL);
            case REAL ->
                value.map(
                        FieldType.DECIMAL,
                        word -> Ir.call(Reals.class, value.type().width() == 4 ? "floatToNumber" : "toNumber", word));
            default -> null;
        };
    }

    private static @Nullable Scalar toTemporal(Scalar value, FieldType type) {
        if (value.kind() == Kind.STRING) return parse(value, type, Codec.of(type.asText()));
        if (value.kind() != Kind.INTEGER && !value.kind().isTemporal()) return null;
        if (value.kind() == Kind.INTEGER && type.kind() == Kind.DATE) return value.as(FieldType.DATE);
        return value.map(
                type.widest(),
                word -> ofLong(Ir.call(
                        DateFunctions.class, type.kind() == Kind.DATE ? "toDate" : "toDatetime", toLong(word))));
    }

    /** A valid literal is parsed once, here. */
    private static Scalar parse(Scalar text, FieldType type, Codec codec) {
        if (text.literal() != null) {
            try (Grant grant = new Ledger(0).grant(0)) {
                long word = codec.decode(new Scratch(grant, 1024), text.ir().number);
                if (word != Word.BAD && !Word.isWide(word)) return new Scalar(type, Ir.constant(word), false);
            }
        }
        return text.map(type, word -> Ir.call(codec, "parse", word));
    }

    /** Text that cannot be read as the type that it is compared with would reject every record. An empty one is an unset parameter, which the rules may test for. */
    static void checkLiteral(Scalar value, FieldType type, Position position) {
        if (value.literal() == null || value.kind() != Kind.STRING || type.kind() == Kind.STRING) return;
        if (Text.length(value.ir().number) == 0) return;
        boolean temporal = type.kind().isTemporal();
        try (Grant grant = new Ledger(0).grant(0)) {
            (temporal ? Codec.of(type.asText()) : PLAIN_DECIMAL).parse(new Scratch(grant, 1024), value.ir().number);
        } catch (RecordError invalid) {
            throw position.error(value.literal() + " is compared with a " + (temporal ? type.asText() : "number")
                    + ", but is not one; correct it, or cast the other side to a string");
        }
    }

    private static @Nullable Scalar toText(Scalar value, Position position) {
        FieldType type = value.type();
        InputField field = value.field();
        if (type.kind().isNested()) return null;
        if (field != null && type.kind() == Kind.DECIMAL && type.isPlainText() && !type.has(Trait.IMPLIED_POINT)) {
            return value.map(
                    FieldType.STRING,
                    word -> Ir.sequence(word, Ir.call(StringFunctions.class, "stringLrtrim", field.stored())));
        }
        int scale = type.kind() == Kind.DECIMAL ? type.scale() : FieldType.ANY_SCALE;
        FieldType spelling = type.kind().isTemporal()
                ? type.asText()
                : new FieldType(Kind.DECIMAL, FieldType.VARIABLE, "", scale, Set.of(), null, null);
        return assign(value, spelling, false, position)
                .map(FieldType.STRING, word -> Ir.call(Codec.of(spelling), "encode", word));
    }

    /** 1, 0 or NULL. */
    @SuppressWarnings("ReferenceEquality")
    static Scalar toTruth(Scalar value, Position position) {
        if (value.type() == TRUTH || value.kind() == Kind.NULL) return value.as(TRUTH);
        if (!value.kind().isNumeric())
            throw position.error(
                    "a condition is a number, but this is a " + value.kind() + "; compare it with something");
        return value.map(
                TRUTH,
                word -> value.kind() == Kind.REAL
                        ? Ir.ifEqual(word, Ir.constant(0), Ir.FALSE, Ir.TRUE)
                        : Ir.call(Operators.class, "isNonZero", word));
    }

    static Ir toLong(Ir number) {
        return Ir.call(Decimals.class, "toLong", number);
    }

    static Ir ofLong(Ir value) {
        return Ir.call(Decimals.class, "ofLong", value);
    }

    /** The type in which two values can be compared, or chosen between. */
    @SuppressWarnings("ReferenceEquality")
    static FieldType common(FieldType left, FieldType right, Position position) {
        Kind a = left.kind();
        Kind b = right.kind();
        if (a == Kind.NULL || b == Kind.NULL) return a == Kind.NULL ? right : left;
        if (a == b && a.isNested()) return Structures.common(left, right, position);
        if (a == b) return left == right || (left.storesLike(right) && a != Kind.INTEGER) ? left : left.widest();
        if (a.isNumeric() && b.isNumeric())
            return a == Kind.REAL || b == Kind.REAL ? FieldType.REAL : FieldType.DECIMAL;
        if (a.isTemporal() && b.isTemporal()) return FieldType.DATETIME;
        if ((a == Kind.STRING || b == Kind.STRING) && !a.isNested() && !b.isNested()) {
            FieldType other = a == Kind.STRING ? right : left;
            return other.kind().isExact() ? FieldType.DECIMAL : other;
        }
        if ((a == Kind.DATE && b == Kind.INTEGER) || (a == Kind.INTEGER && b == Kind.DATE)) return FieldType.DATE;
        throw position.error("a " + a + " and a " + b + " do not go together; cast one of them");
    }

    /** One of several values, as {@code pick} decides. Text among numbers or dates makes the result text. */
    static Scalar choose(List<Scalar> options, boolean nullable, Function<List<Ir>, Ir> pick, Position position) {
        FieldType type = FieldType.NULL;
        for (Scalar option : options) type = common(type, option.type(), position);
        for (Scalar option : options) {
            if (option.kind() == Kind.STRING
                    && type.kind() != Kind.STRING
                    && toKind(option, type, position).ir().op != Ir.Op.CONSTANT) type = FieldType.STRING;
        }
        List<Ir> words = new ArrayList<>();
        for (Scalar option : options) words.add(toKind(option, type, position).ir());
        return new Scalar(type, pick.apply(words), nullable, null, null, new Scalar.Choice(options, pick));
    }

    /** The first of several values that is not NULL. */
    static Scalar firstDefined(List<Scalar> options, Position position) {
        List<Scalar> reached = new ArrayList<>();
        for (Scalar option : options) {
            if (reached.isEmpty() || reached.getLast().nullable()) reached.add(option);
        }
        if (reached.size() <= 1) return reached.isEmpty() ? Scalar.NULL : reached.getFirst();
        return choose(reached, reached.getLast().nullable(), Conversions::firstDefined, position);
    }

    static Ir firstDefined(List<Ir> words) {
        Ir result = words.getLast();
        for (int i = words.size() - 2; i >= 0; i--) result = Ir.orElse(words.get(i), result);
        return result;
    }
}
