package dev.abovo.dml.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Formula;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Size;
import dev.abovo.memory.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses types, and the literals and formulas within them. */
final class TypeParser {
    /** The deepest that records and vectors lie within each other. */
    static final int MAX_DEPTH = 64;

    static final int MAX_ITEMS = 16_000_000;

    private static final Map<String, Integer> INTEGER_WIDTHS =
            Map.of("char", 1, "short", 2, "int", 4, "long", 8, "lookup_identifier_type", 8);
    private static final List<String> SIZED =
            List.of("string", "decimal", "integer", "real", "date", "datetime", "void");
    private static final List<String> UNSIZED =
            List.of("record", "union", "char", "short", "int", "long", "float", "double", "lookup_identifier_type");

    private final Tokens tokens;
    private final Program program;
    private int depth;

    TypeParser(Tokens tokens, Program program) {
        this.tokens = tokens;
        this.program = program;
    }

    Program program() {
        return program;
    }

    boolean startsType(int ahead) {
        Token token = tokens.peek(ahead);
        if (token.sort() != Token.Sort.NAME) return false;
        Token next = tokens.peek(ahead + 1);
        if (token.is("charset")) return next.is("(");
        if (Prefixes.isPrefix(token))
            return next.sort() == Token.Sort.NAME
                    && (SIZED.contains(next.text())
                            || UNSIZED.contains(next.text())
                            || Prefixes.isPrefix(next)
                            || next.is("endian"));
        return SIZED.contains(token.text())
                ? next.is("(")
                : UNSIZED.contains(token.text()) || program.types.containsKey(token.text());
    }

    /** A type that stands outside any record. */
    DmlType type() {
        DmlType type = type(Prefixes.NONE);
        if (type instanceof FieldType field) requireOwnSize(field);
        return type;
    }

    FieldType fieldType() {
        return FieldType.of(type());
    }

    /** As {@link #fieldType}, but a vector's size may be any expression. */
    FieldType variableType() {
        FieldType type = FieldType.of(type(Prefixes.NONE));
        if (type.kind() != Kind.VECTOR) requireOwnSize(type);
        return type;
    }

    private static void requireOwnSize(FieldType type) {
        if (type.size() instanceof Size.Computed(Formula size))
            throw size.expression()
                    .position()
                    .error(
                            "expected a number, a delimiter in quotes or a type; only a field itself takes its size from earlier fields");
    }

    DmlType type(Prefixes inherited) {
        Position position = tokens.position();
        if (++depth > MAX_DEPTH) throw tooDeep(position);
        Prefixes prefixes = inherited.read(tokens);
        DmlType type = base(prefixes);
        if (tokens.at("[")) type = vector(FieldType.of(type), prefixes);
        if (FieldType.of(type).depth() > MAX_DEPTH) throw tooDeep(position);
        depth--;
        return type;
    }

    private static PlanError tooDeep(Position position) {
        return position.error("records and vectors nest " + MAX_DEPTH + " deep at most");
    }

    private DmlType base(Prefixes prefixes) {
        Position position = tokens.position();
        String name = tokens.name("a type");
        DmlType named = program.types.get(name);
        if (named != null) return named;
        ScalarTypeParser scalar = new ScalarTypeParser(tokens, this, prefixes);
        Integer width = INTEGER_WIDTHS.get(name);
        if (width != null) return scalar.binary(Kind.INTEGER, width);
        return switch (name) {
            case "record" -> new FieldsParser(tokens, this, prefixes, false).parse(position);
            case "union" ->
                FieldType.of(new FieldsParser(tokens, this, prefixes, true).parse(position))
                        .in(prefixes.fieldCharset());
            case "string", "void", "decimal" -> scalar.text(name);
            case "date" -> scalar.date(Kind.DATE);
            case "datetime" -> scalar.date(Kind.DATETIME);
            case "integer" -> scalar.binary(Kind.INTEGER);
            case "real" -> scalar.binary(Kind.REAL);
            case "float", "double" -> scalar.binary(Kind.REAL, name.equals("float") ? 4 : 8);
            default -> {
                List<String> known = new ArrayList<>(SIZED);
                known.addAll(UNSIZED);
                known.addAll(program.types.keySet());
                throw position.error(Spelling.unknown("type", name, known));
            }
        };
    }

    /** As in C, the first of several brackets is the outermost. */
    private FieldType vector(FieldType innermost, Prefixes prefixes) {
        Position position = tokens.position();
        if (++depth > MAX_DEPTH) throw tooDeep(position);
        tokens.expect("[");
        Size size = tokens.at("]") ? null : count(prefixes);
        boolean nullItems = tokens.accept(",");
        if (nullItems) tokens.expect("NULL");
        tokens.expect("]");
        FieldType item = tokens.at("[") ? vector(innermost, prefixes) : innermost;
        requireOwnSize(item);
        FieldType vector = size == null ? FieldType.vectorOf(item) : FieldType.vectorOf(item, size);
        if (vector.width() > Text.MAX_LENGTH) throw position.error("a vector takes 256 MiB at most");
        depth--;
        return nullItems ? vector.withNullItems() : vector;
    }

    private Size count(Prefixes prefixes) {
        Position position = tokens.position();
        if (atLoneLiteral())
            return new Size.Fixed(ScalarTypeParser.count(position, literal().text(), "a vector's size", 1, MAX_ITEMS));
        if (!tokens.at("delimiter")
                || !(tokens.peek(1).is("==") || tokens.peek(1).is("="))) return size(prefixes);
        tokens.next();
        tokens.next();
        String text = tokens.expect(Token.Sort.STRING, "a delimiter in quotes");
        byte[] bytes =
                FieldType.STRING.withDelimiter(text).in(prefixes.fieldCharset()).terminator();
        return new Size.Terminated(new String(bytes, ISO_8859_1));
    }

    /** The type of a prefix, or else a formula. */
    Size size(Prefixes prefixes) {
        if (!startsType(0)) return new Size.Computed(formula());
        Position position = tokens.position();
        FieldType prefix = FieldType.of(type(prefixes));
        if (!prefix.kind().isExact() || prefix.scale() > 0 || prefix.size() != null)
            throw position.error("a size is an integer or a decimal with no places");
        return new Size.Prefix(prefix);
    }

    /** An expression on the fields of the record that is being parsed. */
    Formula formula() {
        int mark = tokens.mark();
        Expr expression = new ExpressionParser(tokens, this).expression();
        StringBuilder text = new StringBuilder();
        boolean needsProgram = false;
        String before = "(";
        for (Token token : tokens.since(mark)) {
            Literal literal = token.sort() == Token.Sort.STRING
                    ? new Literal(Kind.STRING, token.text())
                    : before.equals(".") ? null : constant(token);
            needsProgram |= literal == null
                    && (program.functions.containsKey(token.text()) || program.globals.containsKey(token.text()));
            String word = literal == null
                    ? token.text()
                    : literal.kind() == Kind.STRING ? Quoting.whole(literal.bytes()) : literal.text();
            text.append("(.[".contains(before) || ").],".contains(word) ? "" : " ")
                    .append(word);
            before = word;
        }
        return new Formula(
                expression, program, needsProgram ? text + " /* " + program.position() + " */" : text.toString());
    }

    private @Nullable Literal constant(Token token) {
        Statement.Let global = token.sort() == Token.Sort.NAME ? program.globals.get(token.text()) : null;
        return global != null && global.value() instanceof Expr.Constant value ? value.literal() : null;
    }

    /** Whether a {@link #literal} comes next that is not the start of a longer expression. */
    boolean atLoneLiteral() {
        Token token = tokens.peek();
        Token next = tokens.peek(1);
        if (token.sort() == Token.Sort.STRING || (token.is("-") && next.sort() == Token.Sort.NUMBER)) return true;
        return (token.sort() == Token.Sort.NUMBER || constant(token) != null)
                && (next.sort() != Token.Sort.SYMBOL || !"+-*/%".contains(next.text()));
    }

    /** A number, a string, or a constant that is one. */
    Literal literal() {
        Literal constant = constant(tokens.peek());
        if (constant != null) {
            tokens.next();
            return constant;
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
}
