package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Formula;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Size;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.StringJoiner;

/** Parses statements and rules. Loops, switches and exits become plainer statements here. */
final class StatementParser {
    private static final Statement NOTHING = new Statement.Block(List.of());

    private final Tokens tokens;
    private final TypeParser types;
    private final ExpressionParser expressions;

    /** The named blocks around this point. */
    private final List<String> blocks = new ArrayList<>();

    /** The block of each {@code exit} so far, until that block ends. */
    private final List<String> exits = new ArrayList<>();

    StatementParser(Tokens tokens, TypeParser types) {
        this.tokens = tokens;
        this.types = types;
        expressions = new ExpressionParser(tokens, types);
    }

    List<Statement> toEnd() {
        List<Statement> statements = new ArrayList<>();
        int earlierExits = exits.size();
        while (!tokens.accept("end")) {
            if (tokens.atEnd()) throw tokens.expected("a statement or 'end'");
            if (exits.size() > earlierExits) {
                tokens.enter();
                statements.add(new Statement.If(
                        staying(earlierExits, number(tokens.position(), 1)), new Statement.Block(toEnd()), NOTHING));
                break;
            }
            if (tokens.accept("let")) {
                statements.addAll(variables());
            } else {
                statements.add(statement());
            }
        }
        return statements;
    }

    /** The condition, unless one of the exits from this number on has been taken. */
    private Expr staying(int firstExit, Expr condition) {
        Expr result = condition;
        Position position = condition.position();
        for (String block : new LinkedHashSet<>(exits.subList(firstExit, exits.size())))
            result = new Expr.If(position, new Expr.Name(position, exitFlag(block)), number(position, 0), result);
        return result;
    }

    /** A name that no user can write. */
    private static String exitFlag(String block) {
        return "exit " + block;
    }

    private static Expr number(Position position, int value) {
        return new Expr.Constant(position, new Literal(Kind.INTEGER, Integer.toString(value)));
    }

    List<Statement.Let> variables() {
        FieldType declared = types.variableType();
        List<Statement.Let> variables = new ArrayList<>();
        do {
            Position position = tokens.position();
            String name = tokens.name("a variable name");
            Expr value = tokens.accept("=") ? expressions.expression() : null;
            if (value == null && declared.size() instanceof Size.Computed(Formula size))
                value = new Expr.Call(
                        position,
                        "make_constant_vector",
                        List.of(size.expression(), new Expr.Call(position, "allocate", List.of())));
            variables.add(new Statement.Let(
                    position, declared.size() instanceof Size.Computed ? declared.widest() : declared, name, value));
        } while (tokens.accept(","));
        tokens.expect(";");
        return variables;
    }

    private Statement statement() {
        int outer = tokens.enter();
        Position position = tokens.position();
        Statement statement;
        if (tokens.accept(";")) {
            statement = NOTHING;
        } else if (tokens.accept("begin")) {
            statement = tokens.at("block") && tokens.peek(1).sort() == Token.Sort.NAME
                    ? namedBlock(position)
                    : new Statement.Block(toEnd());
            if (tokens.at(";") && tokens.peek(1).is("else")) tokens.next();
        } else if (tokens.accept("if")) {
            statement = new Statement.If(
                    expressions.parenthesised(), statement(), tokens.accept("else") ? statement() : NOTHING);
        } else if (tokens.accept("while")) {
            Expr condition = expressions.parenthesised();
            int earlierExits = exits.size();
            Statement body = statement();
            statement = new Statement.While(staying(earlierExits, condition), body);
        } else if (tokens.accept("for")) {
            statement = forLoop();
        } else if (tokens.accept("switch")) {
            statement = switchStatement(position);
        } else {
            statement = tokens.at("exit") && tokens.peek(1).sort() == Token.Sort.NAME
                    ? exit()
                    : tokens.peek(1).is("(")
                            ? new Statement.Evaluate(expressions.expression())
                            : assignmentOrRule(position);
            tokens.expect(";");
        }
        tokens.leave(outer);
        return statement;
    }

    private Statement namedBlock(Position position) {
        tokens.expect("block");
        String name = tokens.name("the block's name");
        if (blocks.contains(name)) throw position.error("this block is within another named '" + name + "'");
        blocks.add(name);
        List<Statement> body = toEnd();
        if (tokens.accept("block")) tokens.accept(name);
        blocks.removeLast();
        exits.removeIf(name::equals);
        body.addFirst(new Statement.Let(position, FieldType.INTEGER, exitFlag(name), null));
        return new Statement.Block(body);
    }

    private Statement exit() {
        tokens.expect("exit");
        Position position = tokens.position();
        String name = tokens.name("a block's name");
        if (!blocks.contains(name)) throw position.error(Spelling.unknown("block", name, blocks));
        exits.add(name);
        return new Statement.Assign(position, exitFlag(name), number(position, 1));
    }

    private Statement forLoop() {
        tokens.expect("(");
        FieldType type = tokens.accept("let") ? types.fieldType() : null;
        Position position = tokens.position();
        String name = tokens.name("the loop's variable");
        types.program().assigned.add(name);
        tokens.expect(",");
        Expr condition = expressions.expression();
        tokens.expect(")");
        int earlierExits = exits.size();
        Statement body = statement();
        Expr next = new Expr.Call(
                position, "+", List.of(new Expr.Name(position, name), staying(earlierExits, number(position, 1))));
        return new Statement.Block(List.of(
                type == null
                        ? new Statement.Assign(position, name, number(position, 0))
                        : new Statement.Let(position, type, name, number(position, 0)),
                new Statement.While(
                        staying(earlierExits, condition),
                        new Statement.Block(List.of(body, new Statement.Assign(position, name, next))))));
    }

    private Statement switchStatement(Position position) {
        Expr subject = expressions.parenthesised();
        Statement result = NOTHING;
        for (ExpressionParser.Case<Statement> each :
                expressions.cases(this::statement).reversed())
            result = each.test() == null ? each.body() : new Statement.If(each.test(), each.body(), result);
        return new Statement.Block(
                List.of(new Statement.Let(position, null, ExpressionParser.Case.SUBJECT, subject), result));
    }

    private Statement assignmentOrRule(Position start) {
        String name = tokens.name("a statement or a rule");
        Expr target = new Expr.Name(start, name);
        StringJoiner path = new StringJoiner(".");
        Position indexed = null;
        while (!(target instanceof Expr.Member member && member.field().equals("*"))
                && (tokens.at(".") || tokens.at("["))) {
            tokens.enter();
            boolean isField = tokens.next().is(".");
            Position position = tokens.position();
            if (isField) {
                String field = tokens.accept("*") ? "*" : tokens.name("a field name");
                path.add(field);
                target = new Expr.Member(position, target, field);
            } else {
                indexed = position;
                target = new Expr.Call(position, "[]", List.of(target, expressions.expression()));
                tokens.expect("]");
            }
        }
        if (tokens.accept("=")) {
            types.program().assigned.add(name);
            return new Statement.Assign(start, name, replaced(target, expressions.expression()));
        }
        int priority = priority();
        if (indexed != null)
            throw indexed.error("a rule gives a whole vector; fill a variable, or write for (i, i < n) : ...");
        return new Statement.Rule(target.position(), name, path.toString(), priority, expressions.expression());
    }

    /** The value of a whole variable once a part of it is replaced. */
    private static Expr replaced(Expr part, Expr value) {
        if (part instanceof Expr.Member member)
            return replaced(member.record(), new Expr.With(member.position(), member.record(), member.field(), value));
        if (!(part instanceof Expr.Call item)) return value;
        return replaced(
                item.parts().getFirst(),
                new Expr.Call(
                        item.position(),
                        "[]=",
                        List.of(item.parts().get(0), item.parts().get(1), value)));
    }

    private int priority() {
        if (tokens.accept("::")) return Statement.Rule.LAST;
        if (!tokens.accept(":") || !tokens.peek().text().matches("\\d{1,9}"))
            throw tokens.expected("'::', '=', or a priority such as :1:");
        int priority = Integer.parseInt(tokens.next().text());
        tokens.expect(":");
        return priority;
    }
}
