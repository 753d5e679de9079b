package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Splits a template transform in two. Its rules are compiled with each aggregate call standing for that aggregate's
 * result; the operands of those calls are then compiled apart, to run on every record.
 */
final class TemplateCompiler {
    /** @param operand makes what the aggregate takes of the call's first argument */
    private record Use(Expr.Call call, Aggregate aggregate, UnaryOperator<Scalar> operand) {}

    private final List<Use> uses = new ArrayList<>();

    Grouping.Template compile(
            DmlCompiler compiler, Program program, UserFunction function, RecordType in, RecordType out) {
        Context finishing = new Context(compiler, program);
        finishing.allowAggregates(this::result);
        Transform finish =
                DmlCompiler.transform(finishing, function, List.of(Value.Fields.ofInput(in, 0, null)), Ir.NOTHING, out);

        Context lifting = new Context(compiler, program);
        FunctionCompiler scope = new FunctionCompiler(
                lifting, function, List.of(Value.Fields.ofInput(in, 0, null)), function.position());
        List<Ir> steps = new ArrayList<>(List.of(scope.statementsOnly(perRecord(function))));
        List<Aggregate> aggregates = new ArrayList<>();
        for (Use use : uses) {
            int index = aggregates.size();
            lifting.mistakes()
                    .check(() ->
                            steps.add(Slot.output(index, use.aggregate().kind().word(), operand(use, scope))));
            aggregates.add(use.aggregate());
        }
        return new Grouping.Template(aggregates, lifting.finish(Ir.sequence(steps), uses.size()), finish);
    }

    private Scalar result(Expr.Call call, List<Scalar> arguments) {
        String name = call.name();
        Position position = call.position();
        Builtins.checkCount(name, arguments.size(), 1, 2, position);
        Scalar operand = arguments.getFirst();
        boolean nullable = operand.nullable() || arguments.size() > 1;
        if (operand.kind().isNested() && (name.equals("min") || name.equals("max")))
            throw position.error(name + " does not take a " + operand.kind());
        return switch (name) {
            case "accumulation" -> accumulation(call, Structures.unbound(operand.type()));
            case "stdev" -> deviation(call, operand);
            case "count" -> use(call, Aggregate.Operation.COUNT, FieldType.INTEGER, false);
            case "sum" -> sum(call, operand, nullable);
            case "avg" -> {
                Scalar sum = sum(call, operand, nullable);
                yield OperatorRules.arithmetic(
                        "/",
                        sum.kind() == Kind.REAL ? sum : sum.as(FieldType.DECIMAL),
                        use(call, Aggregate.Operation.COUNT, FieldType.INTEGER, false),
                        position);
            }
            case "product" ->
                use(call, Aggregate.Operation.PRODUCT, OperatorRules.numericType(operand, operand, position), nullable);
            case "concatenation" -> use(call, Aggregate.Operation.CONCATENATION, FieldType.STRING, nullable);
            default -> use(call, Aggregate.Operation.valueOf(name.toUpperCase(Locale.ROOT)), operand.type(), nullable);
        };
    }

    /** The items are joined as texts, so that a group holds and spills them as it does a concatenation. */
    private Scalar accumulation(Expr.Call call, FieldType item) {
        Vectors vectors = Structures.vectors(item);
        Scalar pieces = use(
                call,
                Aggregate.Operation.CONCATENATION,
                FieldType.STRING,
                true,
                value -> value.map(FieldType.STRING, word -> Ir.call(vectors, "piece", word)));
        return new Scalar(FieldType.vectorOf(item), Ir.call(vectors, "ofPieces", pieces.ir()), false);
    }

    /** From exact sums, so that the result does not depend on the order of the records. */
    private Scalar deviation(Expr.Call call, Scalar operand) {
        Position position = call.position();
        OperatorRules.numericType(operand, operand, position);
        List<Scalar> sums = List.of(
                use(call, Aggregate.Operation.COUNT, FieldType.INTEGER, false),
                use(call, Aggregate.Operation.SUM, FieldType.DECIMAL, true),
                use(
                        call,
                        Aggregate.Operation.SUM,
                        FieldType.DECIMAL,
                        true,
                        value -> Conversions.toKind(value, FieldType.DECIMAL, position)
                                .map(
                                        FieldType.DECIMAL,
                                        word -> Ir.let(
                                                word, once -> Ir.call(Decimals.class, "multiply", once, once)))));
        return Scalar.strict(
                FieldType.REAL, sums, words -> Ir.call(Reals.class, "deviation", words.toArray(new Ir[0])));
    }

    /** A running sum may pass 38 digits; only its result may not. */
    private Scalar sum(Expr.Call call, Scalar operand, boolean nullable) {
        FieldType type = OperatorRules.numericType(operand, operand, call.position());
        Scalar sum = use(call, Aggregate.Operation.SUM, type, nullable);
        return type.kind() == Kind.REAL ? sum : sum.map(type, word -> Ir.call(Decimals.class, "limit", word));
    }

    private Scalar use(Expr.Call call, Aggregate.Operation operation, FieldType type, boolean nullable) {
        return use(call, operation, type, nullable, value -> value);
    }

    private Scalar use(
            Expr.Call call,
            Aggregate.Operation operation,
            FieldType type,
            boolean nullable,
            UnaryOperator<Scalar> operand) {
        uses.add(new Use(call, new Aggregate(operation, type.kind()), operand));
        Ir result = Slot.extra(uses.size() - 1);
        return new Scalar(
                type,
                operation == Aggregate.Operation.PRODUCT ? Ir.call(Operators.class, "notOverflowed", result) : result,
                nullable);
    }

    private static Ir operand(Use use, FunctionCompiler scope) {
        List<Expr> arguments = use.call().parts();
        Position position = use.call().position();
        boolean counts = use.aggregate().operation() == Aggregate.Operation.COUNT;
        Ir operand = Ir.TRUE;
        Value argument = scope.expression(arguments.getFirst());
        if (!counts || argument instanceof Scalar) {
            Scalar value = use.operand().apply(ExpressionCompiler.scalar(argument, position));
            operand = counts
                    ? Ir.ifEqual(value.ir(), Ir.NULL, Ir.FALSE, Ir.TRUE)
                    : Conversions.toKind(value, widest(use.aggregate().kind(), value), position)
                            .ir();
        }
        if (arguments.size() == 1) return operand;
        Scalar condition =
                Conversions.toTruth(ExpressionCompiler.scalar(scope.expression(arguments.get(1)), position), position);
        return Ir.ifEqual(condition.ir(), Ir.TRUE, operand, counts ? Ir.FALSE : Ir.NULL);
    }

    private static FieldType widest(Kind kind, Scalar operand) {
        return kind == operand.kind() ? operand.type() : kind == Kind.STRING ? FieldType.STRING : FieldType.DECIMAL;
    }

    /** The statements that run on every record: those with no rule, no aggregate and no variable that holds one. */
    private static Predicate<Statement> perRecord(UserFunction function) {
        Set<String> perGroup = new HashSet<>();
        Set<Statement> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Statement statement : function.body()) {
            Set<String> written = new HashSet<>();
            if (statement instanceof Statement.Rule) continue;
            if (needsGroup(statement, perGroup, written)) {
                perGroup.addAll(written);
            } else {
                chosen.add(statement);
            }
        }
        return chosen::contains;
    }

    private static boolean needsGroup(Statement statement, Set<String> perGroup, Set<String> written) {
        return switch (statement) {
            case Statement.Let let -> {
                written.add(let.name());
                yield let.value() != null && needsGroup(let.value(), perGroup);
            }
            case Statement.Assign assign -> {
                written.add(assign.name());
                yield perGroup.contains(assign.name()) || needsGroup(assign.value(), perGroup);
            }
            case Statement.If choice ->
                needsGroup(new Statement.Block(List.of(choice.then(), choice.otherwise())), perGroup, written)
                        || needsGroup(choice.condition(), perGroup);
            case Statement.While loop ->
                needsGroup(loop.body(), perGroup, written) || needsGroup(loop.condition(), perGroup);
            case Statement.Block block -> {
                boolean needs = false;
                for (Statement each : block.statements()) needs |= needsGroup(each, perGroup, written);
                yield needs;
            }
            case Statement.Evaluate evaluate -> needsGroup(evaluate.call(), perGroup);
            case Statement.Rule _ -> true;
        };
    }

    private static boolean needsGroup(Expr expression, Set<String> perGroup) {
        if (expression instanceof Expr.Name name) return perGroup.contains(name.name());
        return (expression instanceof Expr.Call call && Aggregate.NAMES.contains(call.name()))
                || expression.parts().stream().anyMatch(part -> needsGroup(part, perGroup));
    }
}
