package dev.abovo.compiler.lineage;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows causes through the functions of one program, by reading them. The order of statements is ignored: a variable has
 * the causes of all that is ever assigned to it, and of the conditions under which that happens.
 */
final class FunctionTracer {
    /** Built-in functions that give one of their arguments, or an item of it, and so keep its fields apart. */
    private static final Set<String> CHOOSERS = Set.of("[]", "[vector]", "first_defined", "first", "last");

    private record Call(String function, List<Map<String, Set<Cause>>> arguments, Set<Cause> conditions) {}

    private final Program program;
    private final Map<String, Lookup> lookups;
    private final Map<String, Causes> globals = new HashMap<>();
    private final Map<Call, Causes> results = new HashMap<>();
    private final Set<String> running = new HashSet<>();

    /** @param lookups those that the component uses, by label */
    FunctionTracer(Program program, Map<String, Lookup> lookups) {
        this.program = program;
        this.lookups = lookups;
        program.globals().keySet().forEach(name -> globals.put(name, new Causes()));
    }

    /** How much is known of the globals. While that grows, each entry point must be traced again. */
    int progress() {
        return globals.values().stream().mapToInt(Causes::size).sum();
    }

    Causes enter(UserFunction function, List<Causes> arguments) {
        results.clear();
        Body top = new Body(null);
        program.globals().forEach((name, global) -> {
            if (global.value() != null)
                requireNonNull(globals.get(name)).add(top.value(global.value(), globals, Set.of()));
        });
        return call(function, arguments, Set.of());
    }

    private Causes call(UserFunction function, List<Causes> arguments, Set<Cause> conditions) {
        Call call = new Call(
                function.name(), arguments.stream().map(Causes::snapshot).toList(), conditions);
        Causes known = results.get(call);
        if (known != null) return known;
        if (!running.add(function.name())) return mixed(arguments);
        Map<String, Causes> scope = new HashMap<>(globals);
        for (int i = 0; i < Math.min(arguments.size(), function.parameters().size()); i++)
            scope.put(function.parameters().get(i).name(), new Causes().add(arguments.get(i)));
        Body body = new Body(function.name().isEmpty() ? arguments.getFirst() : null);
        int before;
        do {
            before = body.progress(scope);
            body.run(new Statement.Block(function.body()), scope, conditions);
        } while (body.progress(scope) > before);
        running.remove(function.name());
        results.put(call, body.result);
        return body.result;
    }

    private static Causes mixed(List<Causes> parts) {
        Causes all = new Causes();
        for (Causes part : parts) all.add(part.all());
        return all;
    }

    private static Set<Cause> union(Set<Cause> some, Set<Cause> more) {
        Set<Cause> both = new LinkedHashSet<>(some);
        both.addAll(more);
        return both;
    }

    private static Map<String, Causes> with(Map<String, Causes> scope, String name, Causes value) {
        Map<String, Causes> inner = new HashMap<>(scope);
        inner.put(name, value);
        return inner;
    }

    /** One call of a function. */
    private final class Body {
        final Causes result = new Causes();
        private final IdentityHashMap<Statement.Let, Causes> variables = new IdentityHashMap<>();
        private final @Nullable Causes bareFields;

        /** @param bareFields the record whose fields a lone expression names */
        Body(@Nullable Causes bareFields) {
            this.bareFields = bareFields;
        }

        int progress(Map<String, Causes> scope) {
            return Stream.concat(variables.values().stream(), scope.values().stream())
                    .mapToInt(Causes::size)
                    .sum();
        }

        void run(Statement statement, Map<String, Causes> scope, Set<Cause> conditions) {
            switch (statement) {
                case Statement.Block block -> {
                    Map<String, Causes> inner = new HashMap<>(scope);
                    for (Statement each : block.statements()) {
                        if (!(each instanceof Statement.Rule)) run(each, inner, conditions);
                    }
                    for (Statement each : block.statements()) {
                        if (each instanceof Statement.Rule) run(each, inner, conditions);
                    }
                }
                case Statement.Let let -> {
                    Causes variable = variables.computeIfAbsent(let, _ -> new Causes());
                    if (let.value() != null) variable.add(value(let.value(), scope, conditions));
                    scope.put(let.name(), variable);
                }
                case Statement.Assign assign ->
                    scope.getOrDefault(assign.name(), new Causes())
                            .add(value(assign.value(), scope, conditions))
                            .add(conditions);
                case Statement.If choice -> {
                    Set<Cause> inner = union(
                            conditions,
                            value(choice.condition(), scope, conditions).all());
                    run(choice.then(), scope, inner);
                    run(choice.otherwise(), scope, inner);
                }
                case Statement.While loop ->
                    run(
                            loop.body(),
                            scope,
                            union(
                                    conditions,
                                    value(loop.condition(), scope, conditions).all()));
                case Statement.Evaluate evaluate -> value(evaluate.call(), scope, conditions);
                case Statement.Rule rule -> apply(rule, value(rule.value(), scope, conditions), conditions);
            }
        }

        private void apply(Statement.Rule rule, Causes value, Set<Cause> conditions) {
            Expr source = rule.value() instanceof Expr.Member member ? member.record() : rule.value();
            String target = rule.field().isEmpty() ? rule.result() : rule.result() + "." + rule.field();
            boolean copies = source instanceof Expr.Name && conditions.isEmpty();
            Set<Cause> more =
                    union(conditions, Set.of(new Cause.Rule(rule.position(), target, rule.priority(), copies)));
            if (rule.field().isEmpty() || rule.field().equals("*")) {
                result.addFields(value, more);
            } else {
                result.add(rule.field().replaceFirst("\\..*", ""), union(value.all(), more));
            }
        }

        Causes value(Expr expression, Map<String, Causes> scope, Set<Cause> conditions) {
            Function<Expr, Causes> of = part -> value(part, scope, conditions);
            return switch (expression) {
                case Expr.Name name -> named(name.name(), scope);
                case Expr.Member member ->
                    member.field().equals("*")
                            ? of.apply(member.record())
                            : Causes.of(of.apply(member.record()).field(member.field()));
                case Expr.With with ->
                    new Causes()
                            .add(of.apply(with.record()))
                            .add(with.field(), of.apply(with.value()).all());
                case Expr.Fields fields -> {
                    Causes record = new Causes();
                    for (int i = 0; i < fields.names().size(); i++)
                        record.add(
                                fields.names().get(i),
                                of.apply(fields.parts().get(i)).all());
                    yield record;
                }
                case Expr.If choice -> {
                    Set<Cause> test = of.apply(choice.condition()).all();
                    Set<Cause> inner = union(conditions, test);
                    yield Causes.of(test)
                            .add(value(choice.then(), scope, inner))
                            .add(value(choice.otherwise(), scope, inner));
                }
                case Expr.Bind bind -> value(bind.body(), with(scope, bind.name(), of.apply(bind.value())), conditions);
                case Expr.For loop -> {
                    Map<String, Causes> inner = with(scope, loop.counter(), new Causes());
                    yield Causes.of(value(loop.condition(), inner, conditions).all())
                            .add(value(loop.item(), inner, conditions));
                }
                case Expr.Call call ->
                    called(call, call.parts().stream().map(of).toList(), conditions);
                default -> mixed(expression.parts().stream().map(of).toList());
            };
        }

        private Causes named(String name, Map<String, Causes> scope) {
            Causes known = scope.get(name);
            return known != null ? known : Causes.of(bareFields == null ? Set.of() : bareFields.field(name));
        }

        private Causes called(Expr.Call call, List<Causes> arguments, Set<Cause> conditions) {
            UserFunction function = program.functions().get(call.name());
            if (function != null) return call(function, arguments, conditions);
            if (call.name().startsWith("lookup")) return searched(call).add(mixed(arguments));
            if (!CHOOSERS.contains(call.name())) return mixed(arguments);
            Causes chosen = new Causes();
            arguments.forEach(chosen::add);
            return chosen;
        }

        /** A lookup in a subgraph has the subgraph's label before the name that the call gives. */
        private Causes searched(Expr.Call call) {
            boolean givesRecords =
                    !call.name().contains("_match") && !call.name().contains("_count");
            Causes found = new Causes();
            lookups.forEach((label, lookup) -> {
                if (call.parts().stream()
                        .noneMatch(part -> part instanceof Expr.Constant name
                                && ("/" + label).endsWith("/" + name.literal().text()))) return;
                found.add(Set.of(new Cause.Looked(label, Cause.Looked.KEY)));
                if (givesRecords)
                    found.add(Causes.ofRecord(lookup.format(), field -> Set.of(new Cause.Looked(label, field))));
            });
            return found;
        }
    }
}
