package dev.abovo.dml.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.DatePattern;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Recoding;
import dev.abovo.memory.Text;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses the parentheses of a string, number, date or void type. */
final class ScalarTypeParser {
    private static final int MAX_DECIMAL_WIDTH = 1000;
    private static final List<String> ATTRIBUTES = List.of(
            "zerofill",
            "sign_reserved",
            "sign_explicit",
            "zoned",
            "stripped",
            "sign_leading",
            "sign_separate",
            "ascii_sign",
            "century",
            "maximum_length",
            "charset",
            "unsigned");

    private final Tokens tokens;
    private final TypeParser types;
    private final Set<Trait> attributes = EnumSet.noneOf(Trait.class);
    private Prefixes prefixes;
    private int century = DatePattern.CENTURY;
    private int maximumLength;
    private int zeros;

    /** An instance parses one type. */
    ScalarTypeParser(Tokens tokens, TypeParser types, Prefixes prefixes) {
        this.tokens = tokens;
        this.types = types;
        this.prefixes = prefixes;
    }

    static int count(Position position, String text, String what, int least, int most) {
        int value = text.length() <= 9 && text.chars().allMatch(c -> c >= '0' && c <= '9') && !text.isEmpty()
                ? Integer.parseInt(text)
                : -1;
        if (value < least || value > most)
            throw position.error(what + " must be a whole number from " + least + " to " + most);
        return value;
    }

    /** A string, a decimal or a void. */
    FieldType text(String name) {
        boolean decimal = name.equals("decimal");
        tokens.expect("(");
        Position position = tokens.position();
        Size size = types.atLoneLiteral() ? null : types.size(prefixes);
        if (decimal && size instanceof Size.Computed) throw position.error("expected a width or a delimiter in quotes");
        Literal given = size == null ? types.literal() : new Literal(Kind.STRING, "");
        boolean variable = given.kind() == Kind.STRING;
        String[] parts = variable ? new String[] {""} : given.text().split("\\.", 2);
        int width = variable
                ? FieldType.VARIABLE
                : count(position, parts[0], "a width", 1, decimal ? MAX_DECIMAL_WIDTH : Text.MAX_LENGTH / 4);
        int scale = scale(position, parts);
        if (scale != FieldType.ANY_SCALE && !decimal) throw position.error("only a decimal has decimal places");
        attributes();
        if (decimal && (prefixes.has(Trait.PACKED) || attributes.contains(Trait.ZONED)))
            return digits(position, width, scale).withZeros(zeros);
        if (zeros > 0) throw position.error("only a packed, zoned or binary number has a negative scale");
        if (attributes.contains(Trait.STRIPPED)
                || attributes.contains(Trait.SIGN_LEADING)
                || attributes.contains(Trait.SIGN_SEPARATE)
                || attributes.contains(Trait.ZONED))
            throw position.error("this attribute belongs to a packed or zoned decimal");

        Charset charset = name.equals("void") ? null : prefixes.fieldCharset();
        if (name.equals("void")) attributes.add(Trait.VOID);
        if (decimal) attributes.addAll(prefixes.only(Trait.UNSIGNED));
        if (name.equals("string") && !variable) attributes.addAll(prefixes.only(Trait.CHARACTERS));
        return new FieldType(
                decimal ? Kind.DECIMAL : Kind.STRING,
                variable ? width : width * Recoding.unit(charset),
                variable ? given.text() : "",
                scale,
                attributes,
                null,
                null,
                null,
                size,
                charset,
                maximumLength);
    }

    private int scale(Position position, String[] parts) {
        String places = parts.length > 1 ? parts[1] : null;
        if (places == null && tokens.at(",") && tokens.peek(1).is("-")) {
            tokens.next();
            tokens.next();
            zeros = count(position, tokens.expect(Token.Sort.NUMBER, "a number"), "the number of zeros", 1, 18);
            return 0;
        }
        if (places == null
                && (tokens.at(".") || (tokens.at(",") && tokens.peek(1).sort() == Token.Sort.NUMBER))) {
            if (tokens.next().is(",")) attributes.add(Trait.IMPLIED_POINT);
            places = tokens.expect(Token.Sort.NUMBER, "the number of decimal places");
        }
        return places == null
                ? FieldType.ANY_SCALE
                : count(position, places, "the number of decimal places", 0, Decimals.MAX_DIGITS);
    }

    /** A packed or zoned decimal. */
    private FieldType digits(Position position, int size, int scale) {
        boolean packed = prefixes.has(Trait.PACKED);
        int signs = !packed && attributes.contains(Trait.SIGN_SEPARATE) ? 1 : 0;
        if (size <= signs || size + zeros > Decimals.MAX_DIGITS + signs)
            throw position.error("a packed or zoned decimal has 1 to " + Decimals.MAX_DIGITS + " digits");
        if (!packed && scale > 0 && !attributes.contains(Trait.IMPLIED_POINT))
            throw position.error(
                    "a zoned decimal has no written point; write decimal(" + size + "," + scale + ", zoned)");
        // A packed decimal needs its character set only to tell blanks.
        Charset charset = packed && Recoding.unit(prefixes.fieldCharset()) > 1 ? null : prefixes.fieldCharset();
        if (Recoding.unit(charset) > 1) throw position.error("a zoned decimal is ascii or ebcdic");
        attributes.retainAll(
                packed
                        ? Set.of(Trait.STRIPPED)
                        : Set.of(Trait.ZONED, Trait.SIGN_LEADING, Trait.SIGN_SEPARATE, Trait.ASCII_SIGN));
        attributes.addAll(prefixes.only(Trait.UNSIGNED, Trait.PACKED));
        attributes.add(Trait.IMPLIED_POINT);
        int width = !packed ? size : attributes.contains(Trait.STRIPPED) ? (size + 1) / 2 : size / 2 + 1;
        return new FieldType(
                Kind.DECIMAL,
                width,
                "",
                Math.max(0, scale),
                attributes,
                null,
                null,
                null,
                null,
                charset,
                packed ? size : 0);
    }

    /** Reads up to the closing parenthesis. An unknown attribute is ignored, unless it is nearly a known one. */
    private void attributes() {
        while (tokens.accept(",")) {
            Position position = tokens.position();
            String name = tokens.name("an attribute such as zerofill");
            String value = !tokens.accept("=")
                    ? ""
                    : tokens.peek().sort() == Token.Sort.NAME && !types.atLoneLiteral()
                            ? tokens.next().text()
                            : types.literal().text();
            switch (name) {
                case "zerofill", "zero_fill" -> attributes.add(Trait.ZEROFILL);
                case "sign_reserved",
                        "sign_explicit",
                        "zoned",
                        "stripped",
                        "sign_leading",
                        "sign_separate",
                        "ascii_sign" -> attributes.add(Trait.valueOf(name.toUpperCase(Locale.ROOT)));
                case "century" -> century = count(position, value, "a century", 1, 9900);
                case "maximum_length" -> maximumLength = count(position, value, "a length", 0, Text.MAX_LENGTH);
                case "charset" ->
                    prefixes = new Prefixes(
                            prefixes.only(Trait.UNSIGNED, Trait.PACKED, Trait.BIG_ENDIAN),
                            Prefixes.named(value, position));
                case "unsigned" -> {
                    Set<Trait> traits = EnumSet.of(Trait.UNSIGNED);
                    traits.addAll(prefixes.traits());
                    prefixes = new Prefixes(traits, prefixes.charset());
                }
                default -> refuseNearMiss(name, position);
            }
        }
        tokens.expect(")");
    }

    private static void refuseNearMiss(String name, Position position) {
        for (String known : ATTRIBUTES) {
            if (!name.equals("signed") && Spelling.distance(name.toLowerCase(Locale.ROOT), known) <= 2)
                throw position.error(Spelling.unknown("attribute", name, ATTRIBUTES));
        }
    }

    FieldType date(Kind kind) {
        tokens.expect("(");
        Position position = tokens.position();
        String text = types.literal().text();
        attributes();
        String delimiter = null;
        if (tokens.at("(") && tokens.peek(1).sort() == Token.Sort.STRING) {
            tokens.next();
            delimiter = tokens.next().text();
            attributes();
        } else if (text.chars().noneMatch(Character::isLetter)) {
            delimiter = text;
            text = kind == Kind.DATE ? "YYYY-MM-DD" : "YYYY-MM-DD HH24:MI:SS";
        }
        try {
            DatePattern pattern = new DatePattern(text, century);
            Charset charset = prefixes.fieldCharset();
            if (charset != null && delimiter == null && text.chars().anyMatch(c -> c > 127))
                throw new IllegalArgumentException("outside UTF-8, a date of fixed width is spelt in ASCII");
            int width = delimiter == null ? pattern.width() * Recoding.unit(charset) : FieldType.VARIABLE;
            return new FieldType(
                            kind,
                            width,
                            delimiter == null ? "" : delimiter,
                            FieldType.ANY_SCALE,
                            Set.of(),
                            pattern,
                            null)
                    .in(charset);
        } catch (IllegalArgumentException e) {
            throw position.error(
                    "bad date pattern " + Quoting.quote(text.getBytes(ISO_8859_1)) + ": " + e.getMessage());
        }
    }

    /** The parenthesis after {@code integer} or {@code real}. An integer with implied places is a decimal. */
    FieldType binary(Kind kind) {
        tokens.expect("(");
        Position position = tokens.position();
        Literal size = types.literal();
        int width = size.kind() == Kind.INTEGER && size.text().length() == 1 ? Integer.parseInt(size.text()) : 0;
        if (kind == Kind.REAL ? width != 4 && width != 8 : width < 1 || width > 8) {
            throw position.error("this type is binary, with a width of " + (kind == Kind.REAL ? "4 or 8" : "1 to 8")
                    + " bytes; a number written as text is a decimal");
        }
        int scale = kind == Kind.INTEGER && tokens.at(",") ? scale(position, new String[0]) : FieldType.ANY_SCALE;
        tokens.expect(")");
        if (scale <= 0 && zeros == 0) return binary(kind, width);
        attributes.add(Trait.BINARY);
        attributes.addAll(prefixes.only(Trait.UNSIGNED, Trait.BIG_ENDIAN));
        return new FieldType(Kind.DECIMAL, width, "", scale, attributes, null, null).withZeros(zeros);
    }

    FieldType binary(Kind kind, int width) {
        Set<Trait> traits = kind == Kind.INTEGER
                ? prefixes.only(Trait.UNSIGNED, Trait.BIG_ENDIAN)
                : prefixes.only(prefixes.has(Trait.IBM) ? Trait.IBM : Trait.BIG_ENDIAN);
        return new FieldType(kind, width, "", FieldType.ANY_SCALE, traits, null, null);
    }
}
