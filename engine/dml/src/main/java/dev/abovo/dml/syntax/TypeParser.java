package dev.abovo.dml.syntax;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.DatePattern;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses field types and records. */
final class TypeParser {
    static final int MAX_FIELDS = 10_000;

    private static final Map<String, Integer> INTEGER_WIDTHS = Map.of("char", 1, "short", 2, "int", 4, "long", 8);
    private static final List<String> BASES = List.of(
            "string",
            "decimal",
            "integer",
            "real",
            "date",
            "datetime",
            "void",
            "record",
            "char",
            "short",
            "int",
            "long",
            "float",
            "double");
    private static final Set<String> PREFIXES = Set.of("signed", "unsigned", "big", "little", "utf8", "ascii", "ieee");
    private static final Set<String> UNSUPPORTED = Set.of(
            "packed", "ebcdic", "unicode", "ibm", "union", "shift_jis", "euc_jis", "iso_8859_1", "iso_latin_1", "if");

    private final Tokens tokens;
    private final Program program;

    TypeParser(Tokens tokens, Program program) {
        this.tokens = tokens;
        this.program = program;
    }

    boolean startsType(int ahead) {
        Token token = tokens.peek(ahead);
        if (token.sort() != Token.Sort.NAME) return false;
        Token next = tokens.peek(ahead + 1);
        String name = token.text();
        if (PREFIXES.contains(name) || (UNSUPPORTED.contains(name) && !name.equals("if")))
            return BASES.contains(next.text()) || PREFIXES.contains(next.text()) || next.is("endian");
        boolean sized = List.of("string", "decimal", "integer", "real", "date", "datetime", "void")
                .contains(name);
        return sized ? next.is("(") : BASES.contains(name) || program.types.containsKey(name);
    }

    DmlType type() {
        return type(EnumSet.noneOf(Trait.class));
    }

    FieldType fieldType() {
        return scalar(tokens.position(), type());
    }

    private FieldType scalar(Position position, DmlType type) {
        if (!(type instanceof FieldType field))
            throw position.error("Abovo does not support records as fields or variables");
        if (tokens.at("[")) throw tokens.position().error("Abovo does not support vectors as fields or variables");
        return field;
    }

    private DmlType type(Set<Trait> inherited) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        traits.addAll(inherited);
        while (PREFIXES.contains(tokens.peek().text())) prefix(traits);
        Position position = tokens.position();
        String name = tokens.name("a type");
        DmlType named = program.types.get(name);
        if (named != null) return named;
        if (UNSUPPORTED.contains(name)) throw position.error("Abovo does not support '" + name + "' in a type");
        return switch (name) {
            case "record" -> record(position, traits);
            case "string", "void", "decimal" -> text(name, traits);
            case "date" -> date(Kind.DATE);
            case "datetime" -> date(Kind.DATETIME);
            case "integer" -> binary(Kind.INTEGER, binaryWidth(List.of(1, 2, 4, 8)), traits);
            case "char", "short", "int", "long" ->
                binary(Kind.INTEGER, requireNonNull(INTEGER_WIDTHS.get(name)), traits);
            case "real" -> binary(Kind.REAL, binaryWidth(List.of(4, 8)), traits);
            case "float", "double" -> binary(Kind.REAL, name.equals("float") ? 4 : 8, traits);
            default -> {
                List<String> known = new ArrayList<>(BASES);
                known.addAll(program.types.keySet());
                throw position.error(Spelling.unknown("type", name, known));
            }
        };
    }

    private void prefix(Set<Trait> traits) {
        String word = tokens.next().text();
        if (word.equals("big") || word.equals("little")) tokens.expect("endian");
        switch (word) {
            case "unsigned" -> traits.add(Trait.UNSIGNED);
            case "signed" -> traits.remove(Trait.UNSIGNED);
            case "big" -> traits.add(Trait.BIG_ENDIAN);
            case "little" -> traits.remove(Trait.BIG_ENDIAN);
            case "utf8" -> traits.add(Trait.CHARACTERS);
            case "ascii" -> traits.remove(Trait.CHARACTERS);
            default -> {}
        }
    }

    private RecordType record(Position start, Set<Trait> traits) {
        int outer = tokens.enter();
        Map<String, Field> fields = new LinkedHashMap<>();
        while (!tokens.accept("end")) {
            if (tokens.atEnd()) throw tokens.expected("a field or 'end'");
            FieldType type = scalar(tokens.position(), type(traits));
            do {
                Position position = tokens.position();
                Field field = field(type, position);
                if (fields.put(field.name(), field) != null)
                    throw position.error("there are two fields named '" + field.name() + "'");
                if (fields.size() > MAX_FIELDS) throw position.error("a record has " + MAX_FIELDS + " fields at most");
            } while (tokens.accept(","));
            tokens.expect(";");
        }
        if (fields.isEmpty()) throw start.error("a record needs at least one field");
        tokens.leave(outer);
        return new RecordType(List.copyOf(fields.values()));
    }

    private Field field(FieldType type, Position position) {
        String name = tokens.name("a field name");
        if (!tokens.accept("=")) return new Field(name, type);
        if (!tokens.accept("NULL")) return new Field(name, type, literal(), false, null);
        if (!tokens.accept("(")) return new Field(name, type, null, true, null);
        Field field = new Field(name, type, null, true, literal());
        tokens.expect(")");
        try {
            return new FieldCodec(new RecordType(List.of(field)), 0).field();
        } catch (RecordError e) {
            throw position.error("the NULL marker does not suit the field: " + e.describe());
        }
    }

    /** A number, a string, or a constant that is one. */
    Literal literal() {
        Statement.Let constant = tokens.peek().sort() == Token.Sort.NAME
                ? program.globals.get(tokens.peek().text())
                : null;
        if (constant != null && constant.value() instanceof Expr.Constant value) {
            tokens.next();
            return value.literal();
        }
        if (tokens.peek().sort() == Token.Sort.STRING)
            return new Literal(Kind.STRING, tokens.next().text());
        String sign = tokens.accept("-") ? "-" : "";
        String text = tokens.expect(Token.Sort.NUMBER, "a number or a string");
        if (text.startsWith("0x") || text.startsWith("0X"))
            return new Literal(Kind.INTEGER, sign + new BigInteger(text.substring(2), 16));
        return new Literal(
                text.contains("e") || text.contains("E") ? Kind.REAL : text.contains(".") ? Kind.DECIMAL : Kind.INTEGER,
                sign + text);
    }

    private static int count(Position position, String text, String what, int least, int most) {
        int value = text.length() <= 9 && text.chars().allMatch(Character::isDigit) && !text.isEmpty()
                ? Integer.parseInt(text)
                : -1;
        if (value < least || value > most)
            throw position.error(what + " must be a whole number from " + least + " to " + most);
        return value;
    }

    private FieldType text(String name, Set<Trait> inherited) {
        boolean decimal = name.equals("decimal");
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (name.equals("void")) traits.add(Trait.VOID);
        tokens.expect("(");
        Position position = tokens.position();
        Literal size = literal();
        boolean delimited = size.kind() == Kind.STRING;
        String[] parts = delimited ? new String[] {""} : size.text().split("\\.", 2);
        int width = delimited
                ? FieldType.VARIABLE
                : count(position, parts[0], "a width", 1, decimal ? 1000 : Text.MAX_LENGTH / 4);
        if (decimal && inherited.contains(Trait.UNSIGNED)) traits.add(Trait.UNSIGNED);
        if (name.equals("string") && !delimited && inherited.contains(Trait.CHARACTERS)) traits.add(Trait.CHARACTERS);
        String places = parts.length > 1 ? parts[1] : null;
        if (places == null
                && (tokens.at(".") || (tokens.at(",") && tokens.peek(1).sort() == Token.Sort.NUMBER))) {
            if (tokens.next().is(",")) traits.add(Trait.IMPLIED_POINT);
            places = tokens.expect(Token.Sort.NUMBER, "the number of decimal places");
        }
        if (places != null && !decimal) throw position.error("only a decimal has decimal places");
        int scale = places == null
                ? FieldType.ANY_SCALE
                : count(position, places, "the number of decimal places", 0, Decimals.MAX_DIGITS);
        attributes(traits);
        return new FieldType(
                decimal ? Kind.DECIMAL : Kind.STRING, width, delimited ? size.text() : "", scale, traits, null, null);
    }

    /** Reads up to the closing parenthesis, and returns the century. Attributes that change no bytes are ignored. */
    private int attributes(Set<Trait> traits) {
        int century = DatePattern.CENTURY;
        while (tokens.accept(",")) {
            Position position = tokens.position();
            String name = tokens.name("an attribute such as zerofill");
            String value = !tokens.accept("=")
                    ? ""
                    : tokens.peek().sort() == Token.Sort.NAME
                            ? tokens.next().text()
                            : literal().text();
            switch (name) {
                case "zerofill", "zero_fill" -> traits.add(Trait.ZEROFILL);
                case "sign_reserved" -> traits.add(Trait.SIGN_RESERVED);
                case "sign_explicit" -> traits.add(Trait.SIGN_EXPLICIT);
                case "century" -> century = count(position, value, "a century", 1, 9900);
                case "zoned", "stripped", "charset" ->
                    throw position.error("Abovo does not support '" + name + "' in a type");
                default -> {}
            }
        }
        tokens.expect(")");
        return century;
    }

    private FieldType date(Kind kind) {
        tokens.expect("(");
        Position position = tokens.position();
        String text = literal().text();
        int century = attributes(EnumSet.noneOf(Trait.class));
        String delimiter = null;
        if (tokens.at("(") && tokens.peek(1).sort() == Token.Sort.STRING) {
            tokens.next();
            delimiter = tokens.next().text();
            attributes(EnumSet.noneOf(Trait.class));
        } else if (text.chars().noneMatch(Character::isLetter)) {
            delimiter = text;
            text = kind == Kind.DATE ? "YYYY-MM-DD" : "YYYY-MM-DD HH24:MI:SS";
        }
        try {
            DatePattern pattern = new DatePattern(text, century);
            return new FieldType(
                    kind,
                    delimiter == null ? pattern.width() : FieldType.VARIABLE,
                    delimiter == null ? "" : delimiter,
                    FieldType.ANY_SCALE,
                    Set.of(),
                    pattern,
                    null);
        } catch (IllegalArgumentException e) {
            throw position.error("bad date pattern \"" + text + "\": " + e.getMessage());
        }
    }

    private int binaryWidth(List<Integer> widths) {
        tokens.expect("(");
        Position position = tokens.position();
        Literal size = literal();
        int width = size.kind() == Kind.INTEGER && size.text().length() == 1 ? Integer.parseInt(size.text()) : 0;
        if (!widths.contains(width))
            throw position.error(
                    "this type is binary, with a width in " + widths + "; a number written as text is a decimal");
        tokens.expect(")");
        return width;
    }

    private static FieldType binary(Kind kind, int width, Set<Trait> traits) {
        traits.remove(Trait.CHARACTERS);
        return new FieldType(kind, width, "", FieldType.ANY_SCALE, traits, null, null);
    }
}
