package dev.abovo.dml.compile;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compiles one call of a user's function: its parameters, then its statements, and last its rules. */
final class FunctionCompiler {
    private final Context context;
    private final UserFunction function;
    private final Scope scope = new Scope(null);
    private final List<Ir> steps = new ArrayList<>();
    private final List<Offers.Offer> offers = new ArrayList<>();
    private final Offers resolver;
    private final Set<String> failedFields = new HashSet<>();
    private @Nullable FieldType result;
    private @Nullable FieldAssigner assigner;

    FunctionCompiler(Context context, UserFunction function, List<Value> arguments, Position call) {
        this.context = context;
        this.function = function;
        resolver = new Offers(context, steps);
        int count = function.parameters().size();
        Builtins.checkCount(function.name(), arguments.size(), count, count, call);
        for (int i = 0; i < count; i++) {
            String name = function.parameters().get(i).name();
            DmlType type = function.parameters().get(i).type();
            if (arguments.get(i) instanceof Value.Fields record
                    && !context.program().isAssigned(name)) {
                scope.declare(name, record);
            } else if (type == null
                    && arguments.get(i) instanceof Scalar named
                    && named.field() != null
                    && !assigns(function.body(), name)) {
                // The parameter is the field itself, with its stored bytes.
                steps.add(named.ir());
                scope.declare(name, named);
            } else {
                Scalar argument = ExpressionCompiler.scalar(arguments.get(i), call);
                steps.add(declare(
                        scope,
                        name,
                        type == null ? argument : expressions(scope).assign(argument, FieldType.of(type), call),
                        type != null));
            }
        }
    }

    private ExpressionCompiler expressions(Scope inScope) {
        return new ExpressionCompiler(context, inScope);
    }

    private static boolean assigns(List<Statement> statements, String name) {
        for (Statement statement : statements) {
            boolean found = switch (statement) {
                case Statement.Assign assign -> assign.name().equals(name);
                case Statement.If choice -> assigns(List.of(choice.then(), choice.otherwise()), name);
                case Statement.While loop -> assigns(List.of(loop.body()), name);
                case Statement.Block block -> assigns(block.statements(), name);
                default -> false;
            };
            if (found) return true;
        }
        return false;
    }

    /** The type of a variable that declares none: the widest of its kind, unless it only ever holds text of one character set. */
    static FieldType undeclaredType(UserFunction function, String name, Scalar value) {
        boolean recoded = value.kind() == Kind.STRING && value.type().charset() != null;
        return value.kind().isTemporal() || (recoded && !assigns(function.body(), name))
                ? value.type()
                : value.type().widest();
    }

    private Ir declare(Scope inScope, String name, Scalar value, boolean typed) {
        Ir.Variable variable = new Ir.Variable();
        FieldType type = typed ? value.type() : undeclaredType(function, name, value);
        inScope.declare(name, new Value.Assignable(type, variable.get(), variable::set));
        return variable.set(value.ir());
    }

    /** The result as one value. Without a declared type, a record has the fields that its rules name. */
    Scalar valueResult() {
        DmlType declared = function.result().type();
        return valueResult(declared == null ? null : FieldType.of(declared));
    }

    Scalar valueResult(@Nullable FieldType type) {
        result = type;
        compileBody(_ -> true);
        String name = function.result().name();
        if (offers.isEmpty() && failedFields.isEmpty() && (type == null || type.kind() != Kind.RECORD))
            throw function.position().error(function.name() + " has no rule for '" + name + "'");
        if (!failedFields.isEmpty()) return Scalar.NULL.as(type == null ? FieldType.NULL : type);
        List<Scalar> options = new ArrayList<>();
        for (Scalar option : resolver.options(offers, type, name))
            options.add(type == null ? option : expressions(scope).assign(option, type, function.position()));
        Scalar value = options.isEmpty() && type != null
                ? Structures.zero(type, function.position())
                : Conversions.firstDefined(options, function.position());
        steps.add(value.ir());
        return new Scalar(value.type(), Ir.sequence(steps), value.nullable());
    }

    /** Compiles the function for a record result, and hands the values offered for each field to the assigner. */
    Ir recordResult(RecordType type, FieldAssigner fields) {
        result = FieldType.of(type);
        assigner = fields;
        compileBody(_ -> true);
        Map<String, List<Offers.Offer>> byField = Offers.byField(offers);
        for (int i = 0; i < type.size() && !failedFields.contains("*"); i++) {
            int index = i;
            Field field = type.field(i);
            if (failedFields.contains(field.name())) continue;
            List<Offers.Offer> own = Offers.ordered(byField.getOrDefault(field.name(), List.of()));
            context.mistakes().check(() -> {
                List<Scalar> options =
                        resolver.options(own, field.type(), function.result().name() + "." + field.name());
                steps.add(fields.assign(
                        index,
                        options,
                        own.isEmpty() ? function.position() : own.getFirst().position()));
            });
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

    private void compileBody(Predicate<Statement> chosen) {
        for (Statement statement : function.body()) {
            if (!(statement instanceof Statement.Rule) && chosen.test(statement))
                steps.add(statement(statement, scope));
        }
        for (Statement statement : function.body()) {
            if (statement instanceof Statement.Rule rule && chosen.test(statement))
                offers.addAll(offersOf(rule, scope, resolver));
        }
    }

    private Ir statement(Statement statement, Scope inScope) {
        ExpressionCompiler expressions = expressions(inScope);
        try {
            return switch (statement) {
                case Statement.Assign assign -> assignment(assign, inScope);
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

    private Ir assignment(Statement.Assign assign, Scope inScope) {
        ExpressionCompiler expressions = expressions(inScope);
        if (assign.name().equals(function.result().name())
                && inScope.find(assign.name()) == null
                && !context.program().globals().containsKey(assign.name())) {
            failedFields.add("*");
            throw assign.position().error("a rule is written with ::, not =");
        }
        if (!(expressions.resolve(assign.name(), assign.position()) instanceof Value.Assignable variable))
            throw assign.position().error("'" + assign.name() + "' is not a variable");
        return variable.set()
                .apply(expressions
                        .assign(expressions.scalar(assign.value()), variable.type(), assign.position())
                        .ir());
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
        for (Offers.Offer offer : offersOf(rule, inScope, new Offers(context, code))) {
            Ir.Variable variable = new Ir.Variable();
            steps.add(variable.set(Ir.NULL));
            Scalar value = offer.value();
            if (result != null && assigner != null && offer.path().size() == 1) {
                int field = result.members().indexOf(offer.path().getFirst());
                if (result.members().field(field).type().kind() != Kind.RECORD)
                    value = assigner.early(field, value, offer.position());
            }
            code.add(variable.set(value.ir()));
            offers.add(offer.with(offer.path(), new Scalar(value.type(), variable.get(), true)));
        }
        return Ir.sequence(code);
    }

    private List<Offers.Offer> offersOf(Statement.Rule rule, Scope inScope, Offers spreader) {
        List<String> path = new ArrayList<>(
                rule.field().isEmpty() ? List.of() : List.of(rule.field().split("\\.", -1)));
        try {
            return checkedOffers(rule, path, expressions(inScope), spreader);
        } catch (PlanError error) {
            context.mistakes().add(error);
            boolean named = result != null
                    && result.kind() == Kind.RECORD
                    && !path.isEmpty()
                    && result.members().indexOf(path.getFirst()) >= 0;
            failedFields.add(named ? path.getFirst() : "*");
            return List.of();
        }
    }

    private List<Offers.Offer> checkedOffers(
            Statement.Rule rule, List<String> path, ExpressionCompiler expressions, Offers spreader) {
        Position position = rule.position();
        String name = function.result().name();
        if (!rule.result().equals(name))
            throw position.error(
                    "the result of " + function.name() + " is named '" + name + "', not '" + rule.result() + "'");
        boolean spreads = path.remove("*") || (path.isEmpty() && assigner != null);
        FieldType target = result;
        for (String field : path) {
            if (target == null) break;
            RecordType record = recordOf(target, position);
            target = record.field(record.indexOf(field, position)).type();
        }
        Value value = expressions.value(rule.value());
        if (spreads)
            return spreader.spread(
                    new Offers.Offer(path, rule.priority(), true, Scalar.NULL, position),
                    value,
                    target == null ? null : recordOf(target, position));
        Scalar whole = ExpressionCompiler.scalar(value, position);
        if (target != null && Structures.isAllocation(whole.type()))
            whole = Conversions.toKind(whole, target, position);
        return List.of(new Offers.Offer(path, rule.priority(), false, whole, position));
    }

    private static RecordType recordOf(FieldType type, Position position) {
        if (type.kind() != Kind.RECORD)
            throw position.error("this rule names a field of a " + type.kind() + "; give it one value");
        return type.members();
    }
}
