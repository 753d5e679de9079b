package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.Items;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordWalker;
import dev.abovo.dml.value.Vectors;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The tree between checked DML and bytecode. Every node gives one word. A part that grows heavy is moved to a method of
 * its own as the tree is built, so that no method passes what the JIT will compile and inline.
 */
final class Ir {
    enum Op {
        CONSTANT,
        /** The number of a column in the kernel's table. */
        SLOT,
        GET,
        SET,
        CALL,
        /** If the first two parts are equal, the third; else the fourth. */
        IF,
        SEQUENCE,
        /** The second part, while the first is true. */
        LOOP,
        /** A method of its own that gives BAD on a {@link RecordError}. */
        TRY,
        OUTLINED,
        /** A method that may be entered again while it runs, and so puts its variables back as it found them. */
        REENTRANT
    }

    /** A method on longs. Its first parameter is the scratch, unless it is the kernel's own. */
    record Method(Class<?> owner, String name, @Nullable Object receiver) {}

    /** A place for one word, which keeps it until it is set again. */
    static final class Variable {
        Ir get() {
            return new Ir(Op.GET, 0, this, List.of());
        }

        Ir set(Ir value) {
            return new Ir(Op.SET, 0, this, List.of(value));
        }
    }

    static final Ir NULL = constant(Word.NULL);
    static final Ir BAD = constant(Word.BAD);
    static final Ir TRUE = constant(Operators.TRUE);
    static final Ir FALSE = constant(Operators.FALSE);
    static final Ir NOTHING = constant(0);

    private static final int MAX_WEIGHT = 64;

    final Op op;
    final long number;
    final @Nullable Object payload;
    final List<Ir> parts;
    private final int weight;

    private Ir(Op op, long number, @Nullable Object payload, List<Ir> parts) {
        this.op = op;
        this.number = number;
        this.payload = payload;
        this.parts = new ArrayList<>(parts.size());
        int total = op == Op.CALL || op == Op.IF ? 1 : 0;
        for (Ir part : parts) {
            Ir kept = part.weight > MAX_WEIGHT ? outlined(part) : part;
            this.parts.add(kept);
            total += kept.weight;
        }
        weight = total;
    }

    private Ir(Op op, Ir body) {
        this.op = op;
        number = 0;
        payload = null;
        parts = new ArrayList<>(List.of(body));
        weight = 1;
    }

    /** A method of its own, whose code is there only once however many places use the node. */
    static Ir outlined(Ir body) {
        return new Ir(Op.OUTLINED, body);
    }

    /** A method whose body, which may use the node itself, is given later by {@link #define}. */
    static Ir reentrant() {
        return new Ir(Op.REENTRANT, NOTHING);
    }

    void define(Ir body) {
        parts.set(0, body);
    }

    /** The variables that a method sets, other than in the reentrant methods that it calls. */
    List<Ir> assignments() {
        Map<Object, Ir> found = new LinkedHashMap<>();
        Set<Ir> seen = new HashSet<>();
        Deque<Ir> waiting = new ArrayDeque<>(parts);
        while (!waiting.isEmpty()) {
            Ir node = waiting.pop();
            if (node.op == Op.SET) found.put(requireNonNull(node.payload), node);
            if (node.op != Op.REENTRANT && seen.add(node)) waiting.addAll(node.parts);
        }
        return List.copyOf(found.values());
    }

    static Ir attempt(Ir body) {
        return new Ir(Op.TRY, body);
    }

    static Ir constant(long word) {
        return constant(word, null);
    }

    /** A word that points into {@code owner}, which the compiled class keeps alive. */
    static Ir constant(long word, @Nullable PinnedText owner) {
        return new Ir(Op.CONSTANT, word, owner, List.of());
    }

    static Ir slot(Slot slot) {
        return new Ir(Op.SLOT, 0, slot, List.of());
    }

    static Ir call(Class<?> owner, String name, Ir... arguments) {
        return new Ir(Op.CALL, 0, new Method(owner, name, null), List.of(arguments));
    }

    static Ir kernel(String name, Ir... arguments) {
        return call(Kernel.class, name, arguments);
    }

    /** Calls a method of an object, which becomes a constant of the compiled class. */
    static Ir call(Class<?> owner, Object receiver, String name, Ir... arguments) {
        return new Ir(Op.CALL, 0, new Method(owner, name, receiver), List.of(arguments));
    }

    static Ir call(Codec codec, String name, Ir... arguments) {
        return call(Codec.class, codec, name, arguments);
    }

    static Ir call(FieldCodec codec, String name, Ir... arguments) {
        return call(FieldCodec.class, codec, name, arguments);
    }

    static Ir call(Items items, String name, Ir... arguments) {
        return call(Items.class, items, name, arguments);
    }

    static Ir call(Vectors vectors, String name, Ir... arguments) {
        return call(Vectors.class, vectors, name, arguments);
    }

    static Ir call(RecordWalker walker, String name, Ir... arguments) {
        return call(RecordWalker.class, walker, name, arguments);
    }

    static Ir ifEqual(Ir left, Ir right, Ir then, Ir otherwise) {
        return new Ir(Op.IF, 0, null, List.of(left, right, then, otherwise));
    }

    static Ir loop(Ir condition, Ir body) {
        return new Ir(Op.LOOP, 0, null, List.of(condition, body));
    }

    static Ir sequence(Ir... steps) {
        return sequence(List.of(steps));
    }

    /** Runs the steps in order, and gives the word of the last. */
    static Ir sequence(List<Ir> steps) {
        if (steps.size() <= 1) return steps.isEmpty() ? NOTHING : steps.getFirst();
        List<Ir> groups = new ArrayList<>();
        int start = 0;
        int weight = 0;
        for (int i = 0; i < steps.size(); i++) {
            int more = Math.max(1, steps.get(i).weight);
            if (weight + more > MAX_WEIGHT && i > start + 1) {
                groups.add(outlined(new Ir(Op.SEQUENCE, 0, null, steps.subList(start, i))));
                start = i;
                weight = 0;
            }
            weight += more;
        }
        Ir rest = new Ir(Op.SEQUENCE, 0, null, steps.subList(start, steps.size()));
        if (groups.isEmpty()) return rest;
        groups.add(rest);
        return sequence(groups);
    }

    /** Evaluates a value once for a body that uses it several times. */
    static Ir let(Ir value, UnaryOperator<Ir> body) {
        if (value.op == Op.CONSTANT || value.op == Op.GET) return body.apply(value);
        Variable variable = new Variable();
        return sequence(variable.set(value), body.apply(variable.get()));
    }

    /** The first word unless it is NULL, and only then the second. */
    static Ir orElse(Ir first, Ir second) {
        return let(first, word -> ifEqual(word, NULL, second, word));
    }

    /** A node that computes the value only when it is first reached after the steps, to which it adds one. */
    static Ir once(Ir value, List<Ir> steps) {
        Variable variable = new Variable();
        steps.add(variable.set(BAD));
        return outlined(ifEqual(variable.get(), BAD, variable.set(value), variable.get()));
    }

    /** A text that is the same for equal arithmetic on constants and input fields; null for any other code. */
    @Nullable
    String formula() {
        if (op == Op.CONSTANT) return Long.toString(number);
        if (payload instanceof Slot slot) return slot.identity();
        if (!(payload instanceof Method method)
                || (method.owner() != Decimals.class && !calls(Kernel.class, "loadValid"))) return null;
        StringJoiner formula = new StringJoiner(",", method.name() + "(", ")");
        for (Ir part : parts) {
            String inner = part.formula();
            if (inner == null) return null;
            formula.add(inner);
        }
        return formula.toString();
    }

    boolean calls(Class<?> owner, String name) {
        return payload instanceof Method method
                && method.owner() == owner
                && method.name().equals(name);
    }
}
