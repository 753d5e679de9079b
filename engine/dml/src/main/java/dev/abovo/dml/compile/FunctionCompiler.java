package dev.abovo.dml.compile;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compiles one call of a user's function: its parameters, then its statements, and last its rules. */
final class FunctionCompiler {
    /** One rule's offer for one field. A rule among the statements has made its offer already. */
    private record Offer(String field, int priority, boolean wildcard, Scalar value, Position position) {}

    private final Context context;
    private final UserFunction function;
    private final Scope scope = new Scope(null);
    private final List<Ir> steps = new ArrayList<>();
    private final List<Offer> offers = new ArrayList<>();
    private final Set<String> failedFields = new HashSet<>();
    private @Nullable RecordType result;
    private @Nullable FieldAssigner assigner;

    FunctionCompiler(Context context, UserFunction function, List<Value> arguments, Position call) {
        this.context = context;
        this.function = function;
        int count = function.parameters().size();
        Builtins.checkCount(function.name(), arguments.size(), count, count, call);
        for (int i = 0; i < count; i++) {
            UserFunction.Parameter parameter = function.parameters().get(i);
            if (arguments.get(i) instanceof Scalar argument) {
                steps.add(declare(
                        scope,
                        parameter.name(),
                        parameter.type() instanceof FieldType type
                                ? expressions(scope).assign(argument, type, call)
                                : argument,
                        parameter.type() != null));
            } else {
                scope.declare(parameter.name(), arguments.get(i));
            }
        }
    }

    private ExpressionCompiler expressions(Scope inScope) {
        return new ExpressionCompiler(context, inScope);
    }

    /** A variable with no declared type is never narrower than its kind. */
    private static Ir declare(Scope inScope, String name, Scalar value, boolean typed) {
        Ir.Variable variable = new Ir.Variable();
        FieldType type =
                typed || value.kind().isTemporal() ? value.type() : value.type().widest();
        inScope.declare(name, new Value.Assignable(type, variable.get(), variable::set));
        return variable.set(value.ir());
    }

    Scalar scalarResult() {
        if (function.result().type() instanceof RecordType)
            throw function.position().error("Abovo does not support functions that give a record");
        compileBody(_ -> true);
        if (offers.isEmpty() && failedFields.isEmpty())
            throw function.position()
                    .error(function.name() + " has no rule for '"
                            + function.result().name() + "'");
        List<Scalar> options = new ArrayList<>();
        for (Offer offer : ordered(offers)) {
            options.add(
                    function.result().type() instanceof FieldType type
                            ? expressions(scope).assign(offer.value(), type, offer.position())
                            : offer.value());
        }
        Scalar value = Conversions.firstDefined(options, function.position());
        steps.add(value.ir());
        return new Scalar(value.type(), Ir.sequence(steps), value.nullable());
    }

    /** Compiles the function for a record result, and hands the values offered for each field to the assigner. */
    Ir recordResult(RecordType type, FieldAssigner fields) {
        result = type;
        assigner = fields;
        compileBody(_ -> true);
        Map<String, List<Scalar>> byField = new HashMap<>();
        Map<String, Position> positions = new HashMap<>();
        for (Offer offer : ordered(offers)) {
            byField.computeIfAbsent(offer.field(), _ -> new ArrayList<>()).add(offer.value());
            positions.putIfAbsent(offer.field(), offer.position());
        }
        for (int i = 0; i < type.size() && !failedFields.contains("*"); i++) {
            int index = i;
            String name = type.field(i).name();
            if (failedFields.contains(name)) continue;
            context.mistakes()
                    .check(() -> steps.add(fields.assign(
                            index,
                            byField.getOrDefault(name, List.of()),
                            positions.getOrDefault(name, function.position()))));
        }
        return Ir.sequence(steps);
    }

    /** The code of the chosen statements, after which {@link #expression} sees their variables. */
    Ir statementsOnly(Predicate<Statement> chosen) {
        compileBody(statement -> !(statement instanceof Statement.Rule) && chosen.test(statement));
        return Ir.sequence(steps);
    }

    Value expression(Expr expression) {
        return expressions(scope).value(expression);
    }

    private static List<Offer> ordered(List<Offer> some) {
        List<Offer> sorted = new ArrayList<>(some);
        sorted.sort((a, b) -> a.wildcard() != b.wildcard()
                ? Boolean.compare(a.wildcard(), b.wildcard())
                : Integer.compare(a.priority(), b.priority()));
        return sorted;
    }

    private void compileBody(Predicate<Statement> chosen) {
        for (Statement statement : function.body()) {
            if (!(statement instanceof Statement.Rule) && chosen.test(statement))
                steps.add(statement(statement, scope));
        }
        for (Statement statement : function.body()) {
            if (statement instanceof Statement.Rule rule && chosen.test(statement))
                offers.addAll(offersOf(rule, scope));
        }
    }

    private Ir statement(Statement statement, Scope inScope) {
        ExpressionCompiler expressions = expressions(inScope);
        try {
            return switch (statement) {
                case Statement.Assign assign -> {
                    if (!(expressions.resolve(assign.name(), assign.position()) instanceof Value.Assignable variable))
                        throw assign.position().error("'" + assign.name() + "' is not a variable");
                    yield variable.set()
                            .apply(expressions
                                    .assign(expressions.scalar(assign.value()), variable.type(), assign.position())
                                    .ir());
                }
                case Statement.If choice ->
                    Ir.ifEqual(
                            expressions.condition(choice.condition()),
                            Ir.TRUE,
                            statement(choice.then(), inScope),
                            statement(choice.otherwise(), inScope));
                case Statement.While loop ->
                    Ir.loop(expressions.condition(loop.condition()), statement(loop.body(), inScope));
                case Statement.Block block -> {
                    Scope inner = new Scope(inScope);
                    List<Ir> code = new ArrayList<>();
                    for (Statement each : block.statements()) code.add(statement(each, inner));
                    yield Ir.sequence(code);
                }
                case Statement.Evaluate evaluate ->
                    expressions.scalar(evaluate.call()).ir();
                case Statement.Rule rule -> nestedRule(rule, inScope);
                case Statement.Let let -> let(let, inScope);
            };
        } catch (PlanError error) {
            context.mistakes().add(error);
            return Ir.NOTHING;
        }
    }

    /** A variable whose value is wrong is still declared, so that its uses add no errors of their own. */
    private Ir let(Statement.Let let, Scope inScope) {
        try {
            return declare(inScope, let.name(), expressions(inScope).firstValue(let), let.type() != null);
        } catch (PlanError error) {
            declare(inScope, let.name(), Scalar.NULL.as(Objects.requireNonNullElse(let.type(), FieldType.NULL)), true);
            throw error;
        }
    }

    /** Evaluates the rule where it stands, into a variable that is NULL if it is not reached. */
    private Ir nestedRule(Statement.Rule rule, Scope inScope) {
        List<Ir> code = new ArrayList<>();
        for (Offer offer : offersOf(rule, inScope)) {
            Ir.Variable variable = new Ir.Variable();
            steps.add(variable.set(Ir.NULL));
            Scalar value = result == null || assigner == null
                    ? offer.value()
                    : assigner.early(result.indexOf(offer.field()), offer.value(), offer.position());
            code.add(variable.set(value.ir()));
            offers.add(new Offer(
                    offer.field(),
                    offer.priority(),
                    offer.wildcard(),
                    new Scalar(value.type(), variable.get(), true),
                    offer.position()));
        }
        return Ir.sequence(code);
    }

    private List<Offer> offersOf(Statement.Rule rule, Scope inScope) {
        try {
            return checkedOffers(rule, expressions(inScope));
        } catch (PlanError error) {
            context.mistakes().add(error);
            failedFields.add(result != null && result.indexOf(rule.field()) >= 0 ? rule.field() : "*");
            return List.of();
        }
    }

    private List<Offer> checkedOffers(Statement.Rule rule, ExpressionCompiler expressions) {
        Position position = rule.position();
        String name = function.result().name();
        if (!rule.result().equals(name))
            throw position.error(
                    "the result of " + function.name() + " is named '" + name + "', not '" + rule.result() + "'");
        if (result == null && !rule.field().isEmpty())
            throw position.error(function.name() + " must give one value: write " + name + " :: ...");
        if (result == null || !(rule.field().isEmpty() || rule.field().equals("*"))) {
            if (result != null) result.indexOf(rule.field(), position);
            return List.of(new Offer(rule.field(), rule.priority(), false, expressions.scalar(rule.value()), position));
        }
        if (!(expressions.value(rule.value()) instanceof Value.Fields source))
            throw position.error("this rule takes a whole record, such as in.*");
        List<Offer> matched = new ArrayList<>();
        for (Field field : result.fields()) {
            int index = source.type().indexOf(field.name());
            if (index >= 0)
                matched.add(new Offer(
                        field.name(), rule.priority(), true, source.field().apply(index), position));
        }
        return matched;
    }
}
