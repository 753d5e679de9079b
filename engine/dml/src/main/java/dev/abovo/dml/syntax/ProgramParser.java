package dev.abovo.dml.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses declarations, functions and statements into a {@link Program}. */
final class ProgramParser {
    private static final Statement NOTHING = new Statement.Block(List.of());

    private final SourceText source;
    private final Program program;
    private final Tokens tokens;
    private final TypeParser types;
    private final ExpressionParser expressions;

    ProgramParser(SourceText source, Program program) {
        this.source = source;
        this.program = program;
        tokens = new Tokens(source);
        types = new TypeParser(tokens, program);
        expressions = new ExpressionParser(tokens, types);
    }

    void parse() {
        while (!tokens.atEnd()) {
            if (!tokens.accept(";")) declaration();
        }
    }

    private void declaration() {
        Position position = tokens.position();
        if (tokens.accept("include")) {
            String name = new String(
                    tokens.expect(Token.Sort.STRING, "a file name in quotes").getBytes(ISO_8859_1), UTF_8);
            SourceText included = source.includes().load(name, position);
            if (program.included.add(included.start().file())) new ProgramParser(included, program).parse();
        } else if (tokens.at("type") || tokens.at("metadata")) {
            typeDeclaration();
        } else if (tokens.at("let") || tokens.at("constant")) {
            boolean constant = tokens.next().is("constant");
            for (Statement.Let global : variables()) {
                if (program.globals.put(global.name(), global) != null)
                    throw global.position().error("'" + global.name() + "' is declared twice");
                if (constant) program.constants.add(global.name());
            }
        } else {
            DmlType type = tokens.peek(1).is("::") ? null : types.type();
            if (type != null && (tokens.atEnd() || tokens.at(";"))) {
                program.format = type;
            } else {
                function(type);
            }
        }
    }

    private void typeDeclaration() {
        boolean isFormat = tokens.accept("metadata");
        tokens.expect("type");
        String name = isFormat && tokens.at("=") ? null : tokens.name("a name for the type");
        tokens.expect("=");
        DmlType type = types.type();
        if (name != null) program.types.put(name, type);
        if (isFormat) program.format = type;
    }

    private void function(@Nullable DmlType resultType) {
        UserFunction.Parameter result = new UserFunction.Parameter(
                tokens.name("a function, such as out :: reformat(in) = begin ... end"), resultType);
        tokens.expect("::");
        Position position = tokens.position();
        String name = tokens.name("the function's name");
        List<UserFunction.Parameter> parameters = new ArrayList<>();
        tokens.expect("(");
        while (!tokens.accept(")")) {
            if (!parameters.isEmpty()) tokens.expect(",");
            DmlType type = types.startsType(0) ? types.type() : null;
            parameters.add(new UserFunction.Parameter(tokens.name("a parameter"), type));
        }
        tokens.expect("=");
        tokens.expect("begin");
        if (program.functions.put(name, new UserFunction(position, name, result, parameters, statementsToEnd()))
                != null) {
            throw position.error("there are two functions named '" + name + "'");
        }
    }

    private List<Statement> statementsToEnd() {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.accept("end")) {
            if (tokens.atEnd()) throw tokens.expected("a statement or 'end'");
            if (tokens.accept("let")) {
                statements.addAll(variables());
            } else {
                statements.add(statement());
            }
        }
        return statements;
    }

    private List<Statement.Let> variables() {
        FieldType type = types.fieldType();
        List<Statement.Let> variables = new ArrayList<>();
        do {
            Position position = tokens.position();
            String name = tokens.name("a variable name");
            variables.add(
                    new Statement.Let(position, type, name, tokens.accept("=") ? expressions.expression() : null));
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
            statement = new Statement.Block(statementsToEnd());
            if (tokens.at(";") && tokens.peek(1).is("else")) tokens.next();
        } else if (tokens.accept("if")) {
            statement = new Statement.If(
                    expressions.parenthesised(), statement(), tokens.accept("else") ? statement() : NOTHING);
        } else if (tokens.accept("while")) {
            statement = new Statement.While(expressions.parenthesised(), statement());
        } else if (tokens.accept("for")) {
            statement = forLoop();
        } else if (tokens.accept("switch")) {
            statement = switchStatement(position);
        } else {
            statement = tokens.peek(1).is("(")
                    ? new Statement.Evaluate(expressions.expression())
                    : assignmentOrRule(position);
            tokens.expect(";");
        }
        tokens.leave(outer);
        return statement;
    }

    private Statement forLoop() {
        tokens.expect("(");
        FieldType type = tokens.accept("let") ? types.fieldType() : null;
        Position position = tokens.position();
        String name = tokens.name("the loop's variable");
        program.assigned.add(name);
        tokens.expect(",");
        Expr condition = expressions.expression();
        tokens.expect(")");
        Expr zero = new Expr.Constant(position, new Literal(Kind.INTEGER, "0"));
        Expr next = new Expr.Call(
                position,
                "+",
                List.of(new Expr.Name(position, name), new Expr.Constant(position, new Literal(Kind.INTEGER, "1"))));
        return new Statement.Block(List.of(
                type == null
                        ? new Statement.Assign(position, name, zero)
                        : new Statement.Let(position, type, name, zero),
                new Statement.While(
                        condition,
                        new Statement.Block(List.of(statement(), new Statement.Assign(position, name, next))))));
    }

    private Statement switchStatement(Position position) {
        Expr subject = expressions.parenthesised();
        Statement result = NOTHING;
        for (ExpressionParser.Case<Statement> each :
                expressions.cases(this::statement).reversed()) {
            result = each.test() == null ? each.body() : new Statement.If(each.test(), each.body(), result);
        }
        return new Statement.Block(
                List.of(new Statement.Let(position, null, ExpressionParser.Case.SUBJECT, subject), result));
    }

    private Statement assignmentOrRule(Position start) {
        String name = tokens.name("a statement or a rule");
        if (tokens.accept("=")) {
            program.assigned.add(name);
            return new Statement.Assign(start, name, expressions.expression());
        }
        boolean hasField = tokens.accept(".");
        Position position = tokens.position();
        String field = !hasField ? "" : tokens.accept("*") ? "*" : tokens.name("a field name");
        if (tokens.at("=")) throw tokens.position().error("a rule is written with ::, not =");
        int priority = Statement.Rule.LAST;
        if (!tokens.accept("::")) {
            if (!tokens.accept(":") || !tokens.peek().text().matches("\\d{1,9}"))
                throw tokens.expected("'::', or a priority such as :1:");
            priority = Integer.parseInt(tokens.next().text());
            tokens.expect(":");
        }
        return new Statement.Rule(hasField ? position : start, name, field, priority, expressions.expression());
    }
}
