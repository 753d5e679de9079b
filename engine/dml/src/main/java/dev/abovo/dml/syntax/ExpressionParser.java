package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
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
            tokens.expect("vector");
            return new Expr.Call(position, "[vector]", list("]"));
        }
        if (tokens.accept("if")) {
            Expr condition = parenthesised();
            Expr then = expression();
            return new Expr.If(position, condition, then, tokens.accept("else") ? expression() : nothing(position));
        }
        if (tokens.accept("switch")) return switchExpression(position);
        if (RESERVED.contains(tokens.peek().text())) throw tokens.expected("an expression");
        String name = tokens.name("an expression");
        return tokens.accept("(") ? new Expr.Call(position, name, list(")")) : new Expr.Name(position, name);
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
