package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.value.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses expressions, by precedence climbing. */
final class ExpressionParser {
    /** Binary operators, loosest first. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("||", "or"),
            List.of("&&", "and"),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("==", "!="),
            List.of("<", "<=", ">", ">=", "member"),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "%"));

    private static final Set<String> RESERVED = Set.of("begin", "end", "else", "case", "default", "let", "and", "or");

    private final Tokens tokens;
    private final TypeParser types;

    ExpressionParser(Tokens tokens, TypeParser types) {
        this.tokens = tokens;
        this.types = types;
    }

    static Expr nothing(Position position) {
        return new Expr.Constant(position, new Literal(Kind.NULL, "NULL"));
    }

    Expr expression() {
        int outer = tokens.enter();
        Expr result = binary(0);
        Position position = tokens.position();
        if (tokens.accept("?")) {
            Expr then = expression();
            tokens.expect(":");
            result = new Expr.If(position, result, then, expression());
        }
        tokens.leave(outer);
        return result;
    }

    Expr parenthesised() {
        tokens.expect("(");
        Expr inner = expression();
        if (tokens.at("=")) throw tokens.position().error("'=' assigns; to compare, write ==");
        tokens.expect(")");
        return inner;
    }

    private int levelOfNext() {
        Token token = tokens.peek();
        for (int level = 0; token.sort() != Token.Sort.STRING && level < LEVELS.size(); level++) {
            if (LEVELS.get(level).contains(token.text())) return level;
        }
        return -1;
    }

    private Expr binary(int loosest) {
        Expr left = unary();
        for (int level; (level = levelOfNext()) >= loosest; ) {
            tokens.enter();
            Token operator = tokens.next();
            String name = level < 2 ? LEVELS.get(level).getFirst() : operator.text();
            left = new Expr.Call(operator.position(), name, List.of(left, binary(level + 1)));
        }
        return left;
    }

    private Expr unary() {
        int outer = tokens.enter();
        Position position = tokens.position();
        Expr result;
        if (tokens.at("-") && tokens.peek(1).sort() == Token.Sort.NUMBER) {
            result = new Expr.Constant(position, types.literal());
        } else if (tokens.at("-") || tokens.at("+") || tokens.at("!") || tokens.at("~") || tokens.at("not")) {
            String operator = tokens.next().text();
            result = new Expr.Call(position, operator.equals("not") ? "!" : operator, List.of(unary()));
        } else if (tokens.at("(") && types.startsType(1)) {
            tokens.next();
            FieldType type = types.fieldType();
            tokens.expect(")");
            result = new Expr.Cast(position, type, unary());
        } else {
            result = postfix(primary());
        }
        tokens.leave(outer);
        return result;
    }

    private Expr postfix(Expr primary) {
        Expr result = primary;
        while (tokens.at(".") || tokens.at("[")) {
            tokens.enter();
            boolean member = tokens.next().is(".");
            Position position = tokens.position();
            if (member) {
                result = new Expr.Member(position, result, tokens.accept("*") ? "*" : tokens.name("a field name"));
                if (tokens.at("(") && tokens.peek(1).is(")")) {
                    tokens.next();
                    tokens.next();
                }
            } else {
                result = new Expr.Call(position, "[]", List.of(result, expression()));
                tokens.expect("]");
            }
        }
        return result;
    }

    private Expr primary() {
        Position position = tokens.position();
        Token.Sort sort = tokens.peek().sort();
        if (sort == Token.Sort.NUMBER || sort == Token.Sort.STRING) return new Expr.Constant(position, types.literal());
        if (tokens.at("(")) return parenthesised();
        if (tokens.accept("NULL")) return nothing(position);
        if (tokens.accept("[")) {
            if (tokens.accept("record")) return recordLiteral(position);
            if (!tokens.accept("vector")) throw tokens.expected("'vector' or 'record'");
            return new Expr.Call(position, "[vector]", list("]"));
        }
        if (tokens.accept("if")) {
            Expr condition = parenthesised();
            Expr then = expression();
            return new Expr.If(position, condition, then, tokens.accept("else") ? expression() : nothing(position));
        }
        if (tokens.accept("switch")) return switchExpression(position);
        if (tokens.accept("for")) return forExpression(position);
        if (tokens.accept("{")) return key(position);
        if (RESERVED.contains(tokens.peek().text())) throw tokens.expected("an expression");
        String name = tokens.name("an expression");
        if (!tokens.accept("(")) return new Expr.Name(position, name);
        types.program().called.add(name);
        return name.equals("reinterpret_as") ? reinterpretation(position) : new Expr.Call(position, name, list(")"));
    }

    private Expr reinterpretation(Position position) {
        FieldType type = types.fieldType();
        tokens.expect(",");
        Expr operand = expression();
        tokens.expect(")");
        return new Expr.Reinterpret(position, type, operand);
    }

    private Expr recordLiteral(Position position) {
        List<String> names = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        do {
            Position at = tokens.position();
            String name = tokens.name("a field name, or ']'");
            if (names.contains(name)) throw at.error("there are two fields named '" + name + "'");
            names.add(name);
            values.add(expression());
            tokens.accept(",");
        } while (!tokens.accept("]"));
        return new Expr.Fields(position, names, values);
    }

    private Expr forExpression(Position position) {
        tokens.expect("(");
        if (tokens.accept("let")) types.fieldType();
        String counter = tokens.name("the loop's variable");
        tokens.expect(",");
        Expr condition = expression();
        tokens.expect(")");
        tokens.expect(":");
        return new Expr.For(position, counter, condition, expression());
    }

    /** Such as <code>{a; b.c descending}</code>, or <code>{descending}</code> for items that are not records. */
    private Expr key(Position position) {
        List<Ordering.Part> order = new ArrayList<>();
        while (!tokens.accept("}")) {
            List<String> path = new ArrayList<>();
            if (!tokens.at("descending") && !tokens.at("ascending")) {
                do {
                    path.add(tokens.name("a field name, or '}'"));
                } while (tokens.accept("."));
            }
            order.add(new Ordering.Part(path, !tokens.accept("ascending") && tokens.accept("descending")));
            if (!tokens.accept(";") && !tokens.at("}")) throw tokens.expected("'descending', ';' or '}'");
        }
        return new Expr.Key(position, order);
    }

    private List<Expr> list(String close) {
        List<Expr> items = new ArrayList<>();
        while (!tokens.accept(close)) {
            if (!items.isEmpty() && !tokens.accept(",")) throw tokens.expected("',' or '" + close + "'");
            items.add(expression());
        }
        return items;
    }

    private Expr switchExpression(Position position) {
        Expr subject = parenthesised();
        List<Case<Expr>> cases = cases(() -> {
            Expr value = expression();
            tokens.expect(";");
            return value;
        });
        Expr result = nothing(position);
        for (Case<Expr> each : cases.reversed()) {
            result = each.test() == null
                    ? each.body()
                    : new Expr.If(each.test().position(), each.test(), each.body(), result);
        }
        return new Expr.Bind(position, Case.SUBJECT, subject, result);
    }

    /** @param test null for the default */
    record Case<T>(@Nullable Expr test, T body) {
        /** A name that no user can write. */
        static final String SUBJECT = "switch subject";
    }

    /** The cases of a switch up to its end, with the default last. */
    <T> List<Case<T>> cases(Supplier<T> body) {
        List<Case<T>> cases = new ArrayList<>();
        List<Case<T>> defaults = new ArrayList<>();
        while (!tokens.accept("end")) {
            tokens.enter();
            Position position = tokens.position();
            Expr test = null;
            if (!tokens.accept("default")) {
                if (!tokens.accept("case")) throw tokens.expected("'case', 'default' or 'end'");
                do {
                    Expr equal =
                            new Expr.Call(position, "==", List.of(new Expr.Name(position, Case.SUBJECT), binary(0)));
                    test = test == null ? equal : new Expr.Call(position, "||", List.of(test, equal));
                } while (tokens.accept(","));
            }
            tokens.expect(":");
            (test == null ? defaults : cases).add(new Case<>(test, body.get()));
        }
        if (tokens.at("switch") && !tokens.peek(1).is("(")) tokens.next();
        cases.addAll(defaults);
        return cases;
    }
}
