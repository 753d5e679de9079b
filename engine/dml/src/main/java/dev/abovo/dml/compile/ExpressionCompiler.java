package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.FieldType;
import java.util.ArrayList;
import java.util.List;

/** Checks and compiles the expressions of one scope. */
record ExpressionCompiler(Context context, Scope scope) {
    Scalar scalar(Expr expression) {
        return scalar(value(expression), expression.position());
    }

    static Scalar scalar(Value value, Position position) {
        if (value instanceof Scalar scalar) return scalar;
        throw position.error("this is a whole record; name one of its fields");
    }

    /** 1 where the condition holds. */
    Ir condition(Expr expression) {
        return Conversions.toTruth(scalar(expression), expression.position()).ir();
    }

    /** A scalar or a record. */
    Value value(Expr expression) {
        Position position = expression.position();
        return switch (expression) {
            case Expr.Constant constant -> Conversions.literal(constant.literal(), position);
            case Expr.Name name -> {
                Value value = resolve(name.name(), position);
                yield value instanceof Value.Assignable variable
                        ? new Scalar(variable.type(), variable.get(), true)
                        : value;
            }
            case Expr.Member member -> {
                if (!(value(member.record()) instanceof Value.Fields record))
                    throw position.error("only a record has fields");
                yield member.field().equals("*")
                        ? record
                        : record.field().apply(record.type().indexOf(member.field(), position));
            }
            case Expr.Cast cast -> Conversions.assign(scalar(cast.operand()), cast.type(), true, position);
            case Expr.If choice -> {
                Ir condition = condition(choice.condition());
                Scalar then = scalar(choice.then());
                Scalar otherwise = scalar(choice.otherwise());
                yield Conversions.choose(
                        List.of(then, otherwise),
                        then.nullable() || otherwise.nullable(),
                        words -> Ir.ifEqual(condition, Ir.TRUE, words.get(0), words.get(1)),
                        position);
            }
            case Expr.Bind bind -> bind(bind);
            case Expr.Call call -> call(call);
        };
    }

    private Scalar bind(Expr.Bind bind) {
        Scalar value = scalar(bind.value());
        Ir.Variable variable = new Ir.Variable();
        Scope inner = new Scope(scope);
        inner.declare(bind.name(), new Scalar(value.type(), variable.get(), value.nullable()));
        Scalar body = new ExpressionCompiler(context, inner).scalar(bind.body());
        Scalar.Choice choice =
                new Scalar.Choice(List.of(body), words -> Ir.sequence(variable.set(value.ir()), words.getFirst()));
        return new Scalar(body.type(), choice.pick().apply(List.of(body.ir())), body.nullable(), null, null, choice);
    }

    Value resolve(String name, Position position) {
        Value local = scope.find(name);
        if (local != null) return local;
        Statement.Let global = context.program().globals().get(name);
        if (global != null) {
            if (!context.program().isConstant(global)) return context.global(global);
            return context.inline(
                    name, position, () -> new ExpressionCompiler(context, new Scope(null)).firstValue(global));
        }
        String qualified = scope.qualified(name);
        if (qualified != null) throw position.error("unknown name '" + name + "'; did you mean '" + qualified + "'?");
        List<String> known = scope.names();
        known.addAll(context.program().globals().keySet());
        throw position.error(Spelling.unknown("name", name, known));
    }

    /** What a variable holds when it is declared. */
    Scalar firstValue(Statement.Let variable) {
        FieldType type = variable.type();
        Expr value = variable.value();
        if (value == null) return new Scalar(requireNonNull(type), Conversions.zero(type, variable.position()), false);
        return type == null ? scalar(value) : assign(scalar(value), type, value.position());
    }

    Scalar assign(Scalar value, FieldType type, Position position) {
        return Conversions.assign(value, type, context.truncatesStrings(), position);
    }

    private Scalar call(Expr.Call call) {
        String name = call.name();
        Position position = call.position();
        UserFunction function = context.program().functions().get(name);
        if (function == null
                && !OperatorRules.isOperator(name)
                && !Aggregate.NAMES.contains(name)
                && !SpecialForms.NAMES.contains(name)
                && !Builtins.names().contains(name)) {
            List<String> known = new ArrayList<>(context.program().functions().keySet());
            known.addAll(DmlCompiler.functionNames());
            throw position.error(Spelling.unknown("function", name, known));
        }
        List<Value> values = new ArrayList<>();
        for (Expr argument : call.parts()) values.add(value(argument));
        if (function != null)
            return context.inline(
                    name, position, () -> new FunctionCompiler(context, function, values, position).scalarResult());
        if (SpecialForms.NAMES.contains(name)) return SpecialForms.call(name, values, context, position);
        List<Scalar> arguments = new ArrayList<>();
        for (Value value : values)
            arguments.add(
                    name.equals("count") && value instanceof Value.Fields
                            ? Scalar.truth(Ir.TRUE, false)
                            : scalar(value, position));
        if (OperatorRules.isOperator(name)) return OperatorRules.apply(name, arguments, position);
        if (!Aggregate.NAMES.contains(name)) return Builtins.call(name, arguments, position);
        Context.Aggregates aggregates = context.aggregates();
        if (aggregates == null) throw position.error(name + " is an aggregate; it belongs in rollup(in) or scan(in)");
        return aggregates.call(call, arguments);
    }
}
