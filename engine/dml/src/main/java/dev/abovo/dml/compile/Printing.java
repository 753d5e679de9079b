package dev.abovo.dml.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Items;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The function {@code printf}. Its directives are C's, and exact numbers are rounded exactly. */
final class Printing {
    private static final Pattern DIRECTIVE =
            Pattern.compile("%([-+ 0#]*)(\\d{0,6})(?:\\.(\\d{0,3}))?[hlL]{0,2}(.?)", Pattern.DOTALL);

    private static final String CONVERSIONS = "diuxXocsfeEgG";

    /** Literal text, one byte per char, and then a directive unless the conversion is empty. */
    private record Piece(String text, String flags, int width, int precision, String conversion) {}

    private record Format(String text, List<Piece> pieces) {}

    private final List<Kind> kinds = new ArrayList<>();

    private volatile Format latest = new Format("", List.of());

    static Scalar compile(Scalar format, List<Value> values, Position position) {
        Printing printing = new Printing();
        List<Scalar> operands = new ArrayList<>(List.of(Conversions.toKind(format, FieldType.STRING, position)));
        for (Value value : values) {
            Scalar argument = ExpressionCompiler.scalar(value, position);
            operands.add(
                    argument.kind().isNumeric() ? argument : Conversions.toKind(argument, FieldType.STRING, position));
            printing.kinds.add(operands.getLast().kind());
        }
        Literal given = format.literal();
        try {
            if (given != null) printing.pieces(given.text());
        } catch (RecordError error) {
            throw position.error(error.describe());
        }
        return Scalar.strict(FieldType.STRING, operands, words -> {
            Ir.Variable column = new Ir.Variable();
            List<Ir> steps =
                    new ArrayList<>(List.of(column.set(Ir.call(Items.class, "column", Ir.constant(words.size())))));
            for (int i = 0; i < words.size(); i++)
                steps.add(Ir.call(Items.class, "put", column.get(), Ir.constant(i), words.get(i)));
            steps.add(Ir.call(Printing.class, printing, "print", column.get()));
            return Ir.sequence(steps);
        });
    }

    private List<Piece> pieces(String text) {
        Format known = latest;
        if (known.text().equals(text) && !text.isEmpty()) return known.pieces();
        List<Piece> pieces = new ArrayList<>();
        Matcher directive = DIRECTIVE.matcher(text);
        int from = 0;
        int taken = 0;
        for (; directive.find(); from = directive.end()) {
            String before = text.substring(from, directive.start());
            String conversion = directive.group(4);
            if (conversion.isEmpty() || !(conversion.equals("%") || CONVERSIONS.contains(conversion)))
                throw new RecordError(
                        Quoting.quote(directive.group().getBytes(ISO_8859_1)),
                        "not a directive of printf; its letters are " + CONVERSIONS);
            if (conversion.equals("%")) {
                pieces.add(new Piece(before + "%", "", 0, -1, ""));
            } else {
                int precision = directive.group(3) == null ? -1 : Integer.parseInt("0" + directive.group(3));
                pieces.add(new Piece(
                        before, directive.group(1), Integer.parseInt("0" + directive.group(2)), precision, conversion));
                taken++;
            }
        }
        pieces.add(new Piece(text.substring(from), "", 0, -1, ""));
        if (taken != kinds.size())
            throw new RecordError("the format of printf takes " + taken + " values, but has " + kinds.size());
        latest = new Format(text, pieces);
        return pieces;
    }

    /** The column holds the format, and then the values. */
    long print(Scratch scratch, long column) {
        StringBuilder bytes = new StringBuilder();
        int argument = 0;
        for (Piece piece : pieces(new String(Text.bytes(Mem.word(column, 0)), ISO_8859_1))) {
            bytes.append(piece.text());
            if (piece.conversion().isEmpty()) continue;
            Kind kind = kinds.get(argument++);
            long word = Mem.word(column, argument);
            bytes.append(
                    "sc".contains(piece.conversion())
                            ? text(scratch, piece, kind, word)
                            : number(piece, exact(scratch, kind, word)));
        }
        return Text.of(scratch, bytes.toString().getBytes(ISO_8859_1));
    }

    private static BigDecimal exact(Scratch scratch, Kind kind, long word) {
        if (kind == Kind.STRING) return Numbers.big(Codec.of(FieldType.DECIMAL).parse(scratch, word));
        if (kind != Kind.REAL) return Numbers.big(word);
        if (!Double.isFinite(Reals.value(word)))
            throw new RecordError(Double.toString(Reals.value(word)), "not a finite real");
        return BigDecimal.valueOf(Reals.value(word));
    }

    private static String text(Scratch scratch, Piece piece, Kind kind, long word) {
        long text = word;
        if (kind != Kind.STRING) {
            BigDecimal number = exact(scratch, kind, word);
            text = piece.conversion().equals("c")
                    ? StringFunctions.charString(scratch, number.longValue())
                    : Text.of(scratch, number.toPlainString());
        }
        if (piece.precision() >= 0) text = StringFunctions.stringPrefix(scratch, text, piece.precision());
        return padded(
                piece, new String(Text.bytes(text), ISO_8859_1), (int) StringFunctions.stringLength(scratch, text));
    }

    private static String padded(Piece piece, String text, int characters) {
        String blanks = " ".repeat(Math.max(0, piece.width() - characters));
        return piece.flags().contains("-") ? text + blanks : blanks + text;
    }

    private static String number(Piece piece, BigDecimal value) {
        int places = piece.precision() < 0 ? 6 : piece.precision();
        char conversion = Character.toLowerCase(piece.conversion().charAt(0));
        BigDecimal shown = switch (conversion) {
            case 'f' -> value.setScale(places, RoundingMode.HALF_UP);
            case 'e' -> value;
            case 'g' -> value.round(new MathContext(Math.max(1, places))).stripTrailingZeros();
            default -> value.setScale(0, RoundingMode.DOWN);
        };
        int exponent = shown.precision() - shown.scale() - 1;
        String digits = switch (conversion) {
            case 'e' -> scientific(shown, places);
            case 'g' ->
                exponent < -4 || exponent >= Math.max(1, places)
                        ? scientific(shown, shown.precision() - 1)
                        : shown.abs().toPlainString();
            case 'f' -> shown.abs().toPlainString();
            default ->
                zeroFilled(
                        shown.toBigInteger().abs().toString(conversion == 'x' ? 16 : conversion == 'o' ? 8 : 10),
                        piece.precision());
        };
        String flags = piece.flags();
        String sign = shown.signum() < 0 ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        String text = sign
                + (flags.contains("0") && !flags.contains("-")
                        ? zeroFilled(digits, piece.width() - sign.length())
                        : digits);
        return padded(
                piece,
                Character.isUpperCase(piece.conversion().charAt(0)) ? text.toUpperCase(Locale.ROOT) : text,
                text.length());
    }

    private static String scientific(BigDecimal value, int places) {
        return String.format(Locale.ROOT, "%." + places + "e", value.signum() == 0 ? BigDecimal.ZERO : value.abs());
    }

    private static String zeroFilled(String digits, int width) {
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
