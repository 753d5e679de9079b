package dev.abovo.dml.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which lookups a program walks with {@code lookup_next}. A walk that surely starts in its own function needs no state
 * between records, and so can run on all workers.
 */
final class LookupCursors {
    /** Stands for a label that is not a literal. */
    private static final String ANY = "";

    private final Set<String> walked = new HashSet<>();
    private final Set<String> carried = new HashSet<>();

    LookupCursors(Program program) {
        if (program.calledNames().stream().noneMatch(name -> name.startsWith("lookup_next"))) return;
        for (UserFunction function : program.functions().values()) {
            Set<String> started = new HashSet<>();
            for (Statement statement : function.body()) {
                if (!(statement instanceof Statement.Rule)) visit(statement, started);
            }
            for (Statement statement : function.body()) {
                if (statement instanceof Statement.Rule) visit(statement, started);
            }
        }
    }

    boolean isWalked(String label) {
        return walked.contains(label) || walked.contains(ANY);
    }

    /** Whether the place in its matches must last from one routine or record to the next. */
    boolean isCarried(String label) {
        return carried.contains(label) || carried.contains(ANY);
    }

    /** Adds the lookups that are surely searched to {@code started}. */
    private void visit(Statement statement, Set<String> started) {
        switch (statement) {
            case Statement.Let let -> {
                if (let.value() != null) visit(let.value(), started);
            }
            case Statement.Assign assign -> visit(assign.value(), started);
            case Statement.Evaluate evaluate -> visit(evaluate.call(), started);
            case Statement.Block block -> block.statements().forEach(each -> visit(each, started));
            case Statement.Rule rule -> visit(rule.value(), new HashSet<>(started));
            case Statement.If choice -> {
                visit(choice.condition(), started);
                visit(choice.then(), new HashSet<>(started));
                visit(choice.otherwise(), new HashSet<>(started));
            }
            case Statement.While loop -> {
                visit(loop.condition(), started);
                visit(loop.body(), new HashSet<>(started));
            }
        }
    }

    /** Only the first part of an expression is sure to be evaluated. */
    private void visit(Expr expression, Set<String> started) {
        List<Expr> parts = expression.parts();
        if (!parts.isEmpty()) visit(parts.getFirst(), started);
        Set<String> later = new HashSet<>(started);
        for (int i = 1; i < parts.size(); i++)
            visit(parts.get(i), expression instanceof Expr.If ? new HashSet<>(started) : later);
        if (!(expression instanceof Expr.Call call) || !LookupCalls.searches(call.name())) return;
        String label = labelOf(parts);
        if (!call.name().startsWith("lookup_next")) {
            if (!label.equals(ANY)) started.add(label);
            return;
        }
        walked.add(label);
        if (!started.contains(label)) carried.add(label);
    }

    private static String labelOf(List<Expr> arguments) {
        for (Expr argument : arguments.subList(0, Math.min(2, arguments.size()))) {
            if (argument instanceof Expr.Constant constant && constant.literal().kind() == Kind.STRING)
                return new String(constant.literal().bytes(), UTF_8);
        }
        return ANY;
    }
}
