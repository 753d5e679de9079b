package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.RecordType;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declarations of one DML or XFR text, with those of the files that it includes. */
public final class Program {
    final Map<String, DmlType> types = new LinkedHashMap<>();
    final Map<String, UserFunction> functions = new LinkedHashMap<>();
    final Map<String, Statement.Let> globals = new LinkedHashMap<>();
    final Set<String> constants = new HashSet<>();
    final Set<String> assigned = new HashSet<>();
    final Set<String> included = new HashSet<>();
    final Set<String> called = new HashSet<>();
    private final Position position;

    @Nullable
    DmlType format;

    public Program(Position position) {
        this.position = position;
    }

    public static Program parse(SourceText source) {
        Program program = new Program(source.start());
        new ProgramParser(source, program).parse();
        return program;
    }

    public static Expr parseExpression(SourceText source) {
        Tokens tokens = new Tokens(source);
        Expr expression =
                new ExpressionParser(tokens, new TypeParser(tokens, new Program(source.start()))).expression();
        tokens.accept(";");
        tokens.expectEnd();
        return expression;
    }

    public Position position() {
        return position;
    }

    /** The record format that the text describes. */
    public RecordType format() {
        if (format instanceof RecordType record) return record;
        throw position.error("expected a format: record ... end");
    }

    public @Nullable DmlType type(String name) {
        return types.get(name);
    }

    public Map<String, UserFunction> functions() {
        return Collections.unmodifiableMap(functions);
    }

    /** Global variables and constants, in the order of their declaration. */
    public Map<String, Statement.Let> globals() {
        return Collections.unmodifiableMap(globals);
    }

    /** The name of every function that the text calls. */
    public Set<String> calledNames() {
        return Collections.unmodifiableSet(called);
    }

    /** Whether any statement assigns to something of this name. */
    public boolean isAssigned(String name) {
        return assigned.contains(name);
    }

    /** Whether a global always has its first value, and so needs no state. */
    public boolean isConstant(Statement.Let global) {
        Expr value = global.value();
        return constants.contains(global.name())
                || (!assigned.contains(global.name()) && value != null && isLiteral(value));
    }

    private static boolean isLiteral(Expr expression) {
        boolean builds = expression instanceof Expr.Fields
                || (expression instanceof Expr.Call call && call.name().equals("[vector]"));
        return expression instanceof Expr.Constant
                || (builds && expression.parts().stream().allMatch(Program::isLiteral));
    }
}
