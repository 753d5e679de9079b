package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.type.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is shared while one routine is compiled: its program, its use of state, and the mistakes found so far. */
final class Context {
    /** Compiles a call of an aggregate function. */
    interface Aggregates {
        Scalar call(Expr.Call call, List<Scalar> arguments);
    }

    private final DmlCompiler owner;
    private final Functions functions = new Functions(this);
    private final LookupCalls lookups;
    private Program program;
    private final Mistakes mistakes = new Mistakes();
    private final List<String> places = new ArrayList<>(List.of(""));

    private @Nullable Aggregates aggregates;
    private boolean usesSequence;
    private boolean usesGlobals;
    private boolean usesPartition;

    Context(DmlCompiler owner, Program program) {
        this.owner = owner;
        lookups = new LookupCalls(this, owner.lookups());
        this.program = program;
    }

    Program program() {
        return program;
    }

    Position position() {
        return program.position();
    }

    Mistakes mistakes() {
        return mistakes;
    }

    boolean truncatesStrings() {
        return owner.truncatesStrings();
    }

    void calls(String function, boolean external) {
        owner.calls(function, external);
    }

    long startTime() {
        return owner.startTime();
    }

    @Nullable
    Aggregates aggregates() {
        return aggregates;
    }

    void allowAggregates(@Nullable Aggregates handler) {
        aggregates = handler;
    }

    List<String> places() {
        return places;
    }

    /** Code that makes errors from here on name this output field. */
    Ir place(String field) {
        places.add(field);
        return Ir.kernel("at", Ir.constant(places.size() - 1));
    }

    LookupCalls lookups() {
        return lookups;
    }

    Functions functions() {
        return functions;
    }

    /** Compiles a part of a record format, which has constants and functions of its own. */
    <T> T within(Program other, Supplier<T> body) {
        Program own = program;
        program = other;
        try {
            return body.get();
        } finally {
            program = own;
        }
    }

    boolean isStateful() {
        return usesSequence || usesGlobals;
    }

    /** Each partition has its own globals. */
    boolean readsPartition() {
        return usesPartition || (isStateful() && owner.depth() > 1);
    }

    Ir thisPartition() {
        usesPartition = true;
        return Conversions.ofLong(Ir.kernel("partition"));
    }

    int depth() {
        return owner.reportedDepth();
    }

    Ir nextInSequence() {
        usesSequence = true;
        return Ir.kernel("nextInSequence");
    }

    Value.Assignable global(Statement.Let global) {
        usesGlobals = true;
        return state(requireNonNull(global.type()), globalAddress(global), true);
    }

    /** The address of a word of state that is no variable's. It starts as zero. */
    Ir globalWord(Object key) {
        usesGlobals = true;
        return globalAddress(key);
    }

    private Ir globalAddress(Object key) {
        return Ir.kernel("offset", Ir.kernel("globalsAddress"), Ir.constant(owner.globalOffset(key)));
    }

    /** A word of state at an address. */
    static Value.Assignable state(FieldType type, Ir address, boolean isGlobal) {
        String word = switch (type.kind().word()) {
            case TEXT -> "Text";
            case NUMBER -> "Number";
            case PLAIN -> "Plain";
        };
        return new Value.Assignable(
                type,
                Ir.kernel("read" + word, address),
                value -> Ir.kernel("write" + word, address, value, Ir.constant(isGlobal ? 1 : 0)));
    }

    /** Compiles the body, after code that gives the globals their first values if that is still to do. */
    Routine finish(Ir body, int outputs) {
        List<Ir> steps = new ArrayList<>();
        if (usesGlobals) {
            Value.Assignable ready = state(FieldType.REAL, globalAddress(program), true);
            for (Statement.Let global : program.globals().values()) {
                if (!program.isConstant(global))
                    mistakes.check(() -> steps.add(global(global)
                            .set()
                            .apply(new ExpressionCompiler(this, new Scope(null))
                                    .firstValue(global)
                                    .ir())));
            }
            steps.add(ready.set().apply(Ir.TRUE));
            Ir initialise = Ir.ifEqual(ready.get(), Ir.TRUE, Ir.NOTHING, Ir.sequence(List.copyOf(steps)));
            steps.clear();
            steps.add(initialise);
        }
        mistakes.throwIfAny();
        steps.add(body);
        return owner.compiled(new Routine(Ir.sequence(steps), outputs, this));
    }
}
