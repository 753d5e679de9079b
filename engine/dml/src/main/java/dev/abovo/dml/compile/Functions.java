package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.FieldType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Compiles the calls of users' functions. A function goes into its caller, for its caller's types, unless it turns out
 * to call itself: it then becomes one method for each list of argument types.
 */
final class Functions {
    private static final int MAX_CALLS = 20_000;
    private static final int MAX_DEPTH = 100;
    private static final int MAX_PASSES = 4;

    /** Unwinds to the outer call of a function that has met itself. */
    private static final class Recursion extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final String function;

        Recursion(String function) {
            super(null, null, false, false);
            this.function = function;
        }
    }

    private record Method(List<Ir.Variable> arguments, Ir code, FieldType result) {}

    private final Context context;
    private final Deque<String> calling = new ArrayDeque<>();
    private final Set<String> recursive = new HashSet<>();
    private Map<String, Method> methods = new HashMap<>();
    private int calls;

    Functions(Context context) {
        this.context = context;
    }

    /** Compiles a constant or a computed field, which may not refer to itself. */
    <T> T definition(String name, Position position, Supplier<T> body) {
        if (calling.contains("value of " + name)) throw position.error("'" + name + "' refers to itself");
        return enter("value of " + name, position, body);
    }

    private <T> T enter(String name, Position position, Supplier<T> body) {
        if (++calls > MAX_CALLS)
            throw context.position()
                    .error("this transform makes more than " + MAX_CALLS + " calls of its functions; split it up");
        if (calling.size() == MAX_DEPTH)
            throw position.error("functions call one another more than " + MAX_DEPTH + " deep");
        calling.push(name);
        try {
            return body.get();
        } finally {
            calling.pop();
        }
    }

    Scalar call(UserFunction function, List<Value> arguments, Position position) {
        String name = function.name();
        if (!recursive.contains(name)) {
            if (calling.contains(name)) throw new Recursion(name);
            try {
                return compile(function, arguments, position);
            } catch (Recursion met) {
                if (!met.function.equals(name)) throw met;
                recursive.add(name);
            }
        }
        return callMethod(function, arguments, position);
    }

    private Scalar compile(UserFunction function, List<Value> arguments, Position position) {
        return enter(
                function.name(),
                position,
                () -> new FunctionCompiler(context, function, arguments, position).valueResult());
    }

    private Scalar callMethod(UserFunction function, List<Value> arguments, Position position) {
        Builtins.checkCount(
                function.name(),
                arguments.size(),
                function.parameters().size(),
                function.parameters().size(),
                position);
        List<FieldType> types = new ArrayList<>();
        List<Ir.Variable> waiting = new ArrayList<>();
        List<Ir> steps = new ArrayList<>();
        for (Value argument : arguments) {
            Scalar value = ExpressionCompiler.scalar(argument, position);
            DmlType declared = function.parameters().get(types.size()).type();
            if (declared != null)
                value = Conversions.assign(value, FieldType.of(declared), context.truncatesStrings(), position);
            types.add(
                    declared != null
                            ? value.type()
                            : FunctionCompiler.undeclaredType(
                                    function,
                                    function.parameters().get(types.size()).name(),
                                    value));
            waiting.add(new Ir.Variable());
            steps.add(waiting.getLast().set(value.ir()));
        }
        Method method = method(function, types, position);
        for (int i = 0; i < waiting.size(); i++)
            steps.add(method.arguments().get(i).set(waiting.get(i).get()));
        steps.add(method.code());
        return new Scalar(method.result(), Ir.sequence(steps), true);
    }

    /** Without a declared result, it is compiled on the guess of NULL, then on the type that gave, until the two agree. */
    private Method method(UserFunction function, List<FieldType> types, Position position) {
        String key = function.name() + types;
        Map<String, Method> before = methods;
        Method known = before.get(key);
        if (known != null) return known;
        DmlType declared = function.result().type();
        FieldType guess = declared == null ? FieldType.NULL : FieldType.of(declared);
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            Method method = new Method(new ArrayList<>(), Ir.reentrant(), guess);
            List<Value> parameters = new ArrayList<>();
            for (FieldType type : types) {
                method.arguments().add(new Ir.Variable());
                parameters.add(new Scalar(type, method.arguments().getLast().get(), true));
            }
            methods = new HashMap<>(before);
            methods.put(key, method);
            Scalar body;
            try {
                body = compile(function, parameters, position);
            } catch (RuntimeException abandoned) {
                methods = before;
                throw abandoned;
            }
            FieldType result = declared != null ? guess : Conversions.common(guess, body.type(), position);
            if (result.storesLike(guess)) {
                method.code().define(Conversions.toKind(body, guess, position).ir());
                return method;
            }
            guess = result;
        }
        throw function.position().error(function.name() + " calls itself, so give its result a type");
    }
}
