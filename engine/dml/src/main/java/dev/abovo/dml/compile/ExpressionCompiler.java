package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Extensions;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks and compiles the expressions of one scope. */
record ExpressionCompiler(Context context, Scope scope) {
    private static final int MAX_COMPARISONS = 100;

    Scalar scalar(Expr expression) {
        return scalar(value(expression), expression.position());
    }

    static Scalar scalar(Value value, Position position) {
        if (value instanceof Scalar scalar) return scalar;
        if (value instanceof Value.Fields record) return Structures.scalar(record);
        throw position.error("a key in braces is not a value");
    }

    /** 1 where the condition holds. */
    Ir condition(Expr expression) {
        return Conversions.toTruth(scalar(expression), expression.position()).ir();
    }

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
            case Expr.Member member -> member(member);
            case Expr.Cast cast -> Conversions.assign(scalar(cast.operand()), cast.type(), true, position);
            case Expr.Reinterpret cast -> ByteForms.reinterpret(scalar(cast.operand()), cast.type());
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
            case Expr.Fields literal ->
                Structures.record(
                        literal.names(),
                        literal.parts().stream().map(this::scalar).toList());
            case Expr.With with -> with(with);
            case Expr.For loop -> collect(loop);
            case Expr.Key key -> new Value.Key(key.order());
        };
    }

    private Value member(Expr.Member member) {
        Value whole = value(member.record());
        if (whole instanceof Scalar nothing && nothing.kind() == Kind.NULL) return nothing;
        Scalar found = context.lookups().member(whole, member.field());
        if (found != null) return found;
        Value.Fields record = Structures.fields(whole);
        if (record == null) throw member.position().error("only a record has fields");
        if (member.field().equals("*")) return whole;
        RecordType.Computed computed = record.type().computed(member.field());
        if (computed == null) return record.field().apply(record.type().indexOf(member.field(), member.position()));
        List<Ir> steps = new ArrayList<>();
        Scalar value = computed(context, requireNonNull(Structures.fieldsOnce(whole, steps)), computed);
        steps.add(value.ir());
        return new Scalar(value.type(), Ir.sequence(steps), value.nullable());
    }

    static Scalar computed(Context context, Value.Fields record, RecordType.Computed field) {
        Expr formula = field.formula().expression();
        ExpressionCompiler fields = new ExpressionCompiler(context, Scope.ofFields(record));
        Scalar value = context.functions()
                .definition(
                        field.name() + " at " + formula.position(),
                        formula.position(),
                        () -> context.within(
                                field.formula().program(),
                                () -> fields.assign(fields.scalar(formula), field.type(), formula.position())));
        Ir presence = record.presence();
        return presence == null
                ? value
                : new Scalar(value.type(), Ir.ifEqual(presence, Ir.NULL, Ir.NULL, value.ir()), true);
    }

    private Scalar with(Expr.With with) {
        Scalar whole = scalar(with.record());
        RecordType record = whole.type().record();
        if (record == null) throw with.position().error("only a record has fields");
        int index = record.indexOf(with.field(), with.position());
        Scalar value = assign(scalar(with.value()), record.field(index).type(), with.position());
        return record.isUnion()
                ? Structures.overlay(whole.type(), index, value)
                : Structures.with(whole, Ir.constant(index), value);
    }

    private Scalar collect(Expr.For loop) {
        Ir.Variable counter = new Ir.Variable();
        Scope inner = new Scope(scope);
        inner.declare(loop.counter(), new Scalar(FieldType.INTEGER, counter.get(), false));
        ExpressionCompiler body = new ExpressionCompiler(context, inner);
        return Structures.collect(counter, body.condition(loop.condition()), body.scalar(loop.item()));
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
        Value.Fields record = scope.bareFields();
        RecordType.Computed computed = record == null ? null : record.type().computed(name);
        if (record != null && computed != null) return computed(context, record, computed);
        Statement.Let global = context.program().globals().get(name);
        if (global != null) {
            if (!context.program().isConstant(global)) return context.global(global);
            return context.functions()
                    .definition(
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

    private Value call(Expr.Call call) {
        String name = call.name();
        Position position = call.position();
        UserFunction function = context.program().functions().get(name);
        Value.Fields record = scope.bareFields();
        if (record != null && call.parts().isEmpty() && record.type().computed(name) != null)
            return resolve(name, position);
        DmlFunction external = function != null || OperatorRules.isOperator(name) || DmlCompiler.isBuiltIn(name)
                ? null
                : external(name, position);
        context.calls(name, external != null);
        if (name.equals("member")
                && call.parts().getLast() instanceof Expr.Call vector
                && isShortListOfLiterals(vector)) {
            return OperatorRules.equalsAny(
                    scalar(call.parts().getFirst()),
                    vector.parts().stream().map(this::scalar).toList(),
                    position);
        }
        List<Value> values = new ArrayList<>();
        for (Expr argument : call.parts()) values.add(value(argument));
        if (function != null) return context.functions().call(function, values, position);
        if (SpecialForms.NAMES.contains(name)) return SpecialForms.call(name, values, context, position);
        if (VectorForms.NAMES.contains(name)) return VectorForms.call(name, values, position);
        if (ByteForms.NAMES.contains(name)) return ByteForms.call(name, values, position);
        List<Scalar> arguments = new ArrayList<>();
        for (Value value : values)
            arguments.add(
                    name.equals("count") && value instanceof Value.Fields
                            ? Scalar.truth(Ir.TRUE, false)
                            : scalar(value, position));
        if (external != null) return ExternalCall.compile(external, arguments, position);
        if (LookupCalls.NAMES.contains(name)) return context.lookups().call(name, arguments, position);
        if (name.equals("[]=")) return withItem(arguments, position);
        if (OperatorRules.isOperator(name)) return OperatorRules.apply(name, arguments, position);
        if (!Aggregate.NAMES.contains(name)) return Builtins.call(name, arguments, position);
        Context.Aggregates aggregates = context.aggregates();
        if (aggregates == null) throw position.error(name + " is an aggregate; it belongs in rollup(in) or scan(in)");
        return aggregates.call(call, arguments);
    }

    /** Whether it is a vector of a few literals of one kind, which need not be built to be searched. */
    private static boolean isShortListOfLiterals(Expr.Call vector) {
        if (!vector.name().equals("[vector]") || vector.parts().size() > MAX_COMPARISONS) return false;
        Set<Kind> kinds = new HashSet<>();
        for (Expr item : vector.parts())
            kinds.add(
                    item instanceof Expr.Constant constant ? constant.literal().kind() : Kind.NULL);
        return kinds.size() == 1 && !kinds.contains(Kind.NULL);
    }

    private Scalar withItem(List<Scalar> arguments, Position position) {
        Scalar vector = arguments.getFirst();
        if (vector.kind() != Kind.VECTOR) throw position.error("only a vector has items");
        return Structures.with(
                vector,
                Structures.plain(arguments.get(1), position).ir(),
                assign(arguments.get(2), vector.type().items(), position));
    }

    private DmlFunction external(String name, Position position) {
        List<String> known = new ArrayList<>(context.program().functions().keySet());
        for (DmlFunction function : Extensions.load(DmlFunction.class)) {
            if (function.name().equals(name)) return function;
            known.add(function.name());
        }
        known.addAll(DmlCompiler.functionNames());
        throw position.error(Spelling.unknown("function", name, known));
    }
}
