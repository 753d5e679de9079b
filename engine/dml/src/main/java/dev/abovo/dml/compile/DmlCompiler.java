package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.DateFunctions;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Word;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles the DML of one component, whose routines share one set of {@link Globals}. Errors are {@link PlanError}s. */
public final class DmlCompiler {
    private static final List<String> UNREPEATABLE =
            List.of("random", "now", "now1", "local_now", "utc_now", "today", "today1");

    /** What an operator wants an expression to give, in the routine's one output column. */
    public enum Wanted {
        /** 1, 0 or NULL. */
        TRUTH,
        INTEGER,
        /** A column of whole numbers, viewed as a text. */
        NUMBERS,
        /** A vector or a record is spelt as its literal. */
        TEXT
    }

    private final boolean truncatesStrings;
    private final IdentityHashMap<Object, Integer> globalOffsets = new IdentityHashMap<>();
    private final List<EntryPoint> entryPoints = new ArrayList<>();
    private Lookup.Finder lookups = (_, position) -> {
        throw position.error("lookups work only in a plan's components");
    };
    private long startTime;
    private int statefulRoutines;
    private int depth = 1;
    private int reportedDepth = 1;
    private boolean readsPartition;
    private boolean repeatable = true;

    public DmlCompiler(boolean truncatesStrings) {
        this.truncatesStrings = truncatesStrings;
    }

    /** Call it before compiling. */
    public void findsLookupsIn(Lookup.Finder finder) {
        lookups = finder;
    }

    Lookup.Finder lookups() {
        return lookups;
    }

    public static List<String> functionNames() {
        List<String> names = new ArrayList<>(Builtins.names());
        names.addAll(SpecialForms.NAMES);
        names.addAll(VectorForms.NAMES);
        names.addAll(ByteForms.NAMES);
        names.addAll(Aggregate.NAMES);
        names.addAll(LookupCalls.NAMES);
        return names;
    }

    static boolean isBuiltIn(String name) {
        return Builtins.names().contains(name) || functionNames().contains(name);
    }

    /** A lone expression on the fields of a record. */
    public Routine expression(Expr expression, RecordType in, Wanted wanted) {
        entryPoints.add(EntryPoint.ofExpression(expression, in));
        Context context = new Context(this, new Program(expression.position()));
        Scalar value =
                new ExpressionCompiler(context, Scope.ofFields(Value.Fields.ofInput(in, 0, null))).scalar(expression);
        return context.finish(Slot.output(0, convert(value, wanted, expression.position())), 1);
    }

    /** A function of records that gives one value; null if the program has none of that name. */
    public @Nullable Routine function(Program program, String name, List<RecordType> inputs, Wanted wanted) {
        if (!program.functions().containsKey(name)) return null;
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) arguments.add(new Argument.Input(i));
        return call(program, name, inputs, arguments, wanted);
    }

    /** A function of records and extra columns that gives one value. */
    public Routine call(
            Program program, String name, List<RecordType> inputs, List<Argument> arguments, Wanted wanted) {
        Context context = new Context(this, program);
        UserFunction function = required(program, name);
        entryPoints.add(new EntryPoint(EntryPoint.Purpose.CHOICE, program, function, inputs, arguments, null));
        Scalar value =
                new FunctionCompiler(context, function, values(inputs, arguments), function.position()).valueResult();
        return context.finish(Slot.output(0, convert(value, wanted, function.position())), 1);
    }

    /** The same for a value that is assigned to a type. */
    public Routine call(
            Program program, String name, List<RecordType> inputs, List<Argument> arguments, FieldType result) {
        Context context = new Context(this, program);
        UserFunction function = required(program, name);
        entryPoints.add(new EntryPoint(EntryPoint.Purpose.STATE, program, function, inputs, arguments, null));
        return context.finish(
                Slot.output(
                        0,
                        new FunctionCompiler(context, function, values(inputs, arguments), function.position())
                                .valueResult(result)),
                1);
    }

    /** Gives what a variable of this type starts as. */
    public Routine initial(FieldType type) {
        Position nowhere = new Position("", 0, 0);
        return new Context(this, new Program(nowhere))
                .finish(Slot.output(0, type.kind().word(), Conversions.zero(type, nowhere)), 1);
    }

    private static List<Value> values(List<RecordType> inputs, List<Argument> arguments) {
        List<Value> values = new ArrayList<>();
        for (Argument argument : arguments) {
            values.add(
                    switch (argument) {
                        case Argument.Input(int index) -> Value.Fields.ofInput(inputs.get(index), index, null);
                        case Argument.Extra(int index, FieldType type) -> new Scalar(type, Slot.extra(index), true);
                    });
        }
        return values;
    }

    static Scalar convert(Scalar value, Wanted wanted, Position position) {
        return switch (wanted) {
            case TRUTH -> Conversions.toTruth(value, position);
            case INTEGER -> Conversions.toKind(value, FieldType.INTEGER, position);
            case NUMBERS ->
                Conversions.toKind(value, FieldType.vectorOf(FieldType.INTEGER), position)
                        .map(FieldType.BYTES, word -> Ir.call(Structures.vectors(FieldType.INTEGER), "words", word));
            case TEXT -> Display.of(value, position);
        };
    }

    /** A function of records and extra columns that makes a record. */
    public Transform transform(
            Program program, String name, List<RecordType> inputs, List<Argument> arguments, RecordType out) {
        entryPoints.add(
                new EntryPoint(EntryPoint.Purpose.RECORD, program, required(program, name), inputs, arguments, out));
        return transform(
                new Context(this, program), required(program, name), values(inputs, arguments), Ir.NOTHING, out);
    }

    /** For each input that is {@code optional}, the extra column of its number is NULL where the record is absent. */
    public Transform transform(Program program, String name, List<RecordType> inputs, BitSet optional, RecordType out) {
        entryPoints.add(EntryPoint.ofTransform(program, required(program, name), inputs, out));
        return transform(
                new Context(this, program), required(program, name), records(inputs, optional), Ir.NOTHING, out);
    }

    /** Default record assignment: each output field from the first input that has its name, or else its default. */
    public Transform assignment(List<RecordType> inputs, BitSet optional, RecordType out, Position position) {
        List<UserFunction.Parameter> parameters = new ArrayList<>();
        List<Statement> rules = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            parameters.add(new UserFunction.Parameter("in" + i, null));
            rules.add(new Statement.Rule(position, "out", "*", i, new Expr.Name(position, "in" + i)));
        }
        UserFunction function =
                new UserFunction(position, "assignment", new UserFunction.Parameter("out", null), parameters, rules);
        entryPoints.add(EntryPoint.ofTransform(new Program(position), function, inputs, out));
        return transform(
                new Context(this, new Program(position)), function, records(inputs, optional), Ir.NOTHING, out);
    }

    static Transform transform(
            Context context, UserFunction function, List<Value> arguments, Ir before, RecordType out) {
        RecordAssigner assigner = new RecordAssigner(context, out);
        Ir rules = new FunctionCompiler(context, function, arguments, function.position()).recordResult(out, assigner);
        return new Transform(
                context.finish(Ir.sequence(before, context.place(""), assigner.prologue(), rules), out.size()),
                assigner.sources());
    }

    /** The transform of a rollup, or with {@code perRecord} of a scan, whose main function has the given name. */
    public Grouping grouping(Program program, String name, boolean perRecord, RecordType in, RecordType out) {
        return grouping(program, "", name, perRecord, in, out);
    }

    /** The same, where the names of the functions and of the temporary's type all start with a prefix. */
    public Grouping grouping(
            Program program, String prefix, String name, boolean perRecord, RecordType in, RecordType out) {
        UserFunction main = required(program, prefix + name);
        entryPoints.addAll(EntryPoint.ofGrouping(program, prefix, main, in, out));
        if (main.parameters().size() == 1) return new TemplateCompiler().compile(this, program, main, in, out);
        if (!(program.type(prefix + "temporary_type") instanceof RecordType temporary)) {
            throw main.position().error(name + "(temp, in) needs a declaration: type temporary_type = record ... end;");
        }
        List<Word> words = List.of(temporary.words());
        List<Value> arguments = List.of(TemporaryAssigner.current(temporary), Value.Fields.ofInput(in, 0, null));
        Context context = new Context(this, program);
        Ir step = step(context, prefix, main, temporary, arguments);
        UserFunction finalize = required(program, prefix + "finalize");
        if (perRecord) return new Grouping.Expanded(words, null, transform(context, finalize, arguments, step, out));
        return new Grouping.Expanded(
                words,
                context.finish(step, 0),
                transform(new Context(this, program), finalize, arguments, Ir.NOTHING, out));
    }

    private static Ir step(
            Context context, String prefix, UserFunction main, RecordType temporary, List<Value> arguments) {
        UserFunction initialize = context.program()
                .functions()
                .getOrDefault(
                        prefix + "initialize",
                        new UserFunction(
                                main.position(),
                                "initialize",
                                main.result(),
                                main.parameters().subList(1, 2),
                                List.of()));
        TemporaryAssigner starting = new TemporaryAssigner(context, temporary, true);
        Ir start = new FunctionCompiler(context, initialize, arguments.subList(1, 2), initialize.position())
                .recordResult(temporary, starting);
        TemporaryAssigner folding = new TemporaryAssigner(context, temporary, false);
        Ir fold = new FunctionCompiler(context, main, arguments, main.position()).recordResult(temporary, folding);
        Value.Assignable started = TemporaryAssigner.started();
        return Ir.sequence(
                context.place(""),
                Ir.ifEqual(started.get(), Ir.NOTHING, Ir.sequence(start, starting.commit()), Ir.NOTHING),
                fold,
                folding.commit(),
                started.set().apply(Ir.TRUE));
    }

    private static UserFunction required(Program program, String name) {
        UserFunction function = program.functions().get(name);
        if (function != null) return function;
        String found = program.functions().isEmpty()
                ? ""
                : "; it has " + String.join(", ", program.functions().keySet());
        throw program.position().error("the transform has no function named '" + name + "'" + found);
    }

    private static List<Value> records(List<RecordType> inputs, BitSet optional) {
        List<Value> records = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++)
            records.add(Value.Fields.ofInput(inputs.get(i), i, optional.get(i) ? Slot.extra(i) : null));
        return records;
    }

    /** All that it has compiled, for lineage. */
    public List<EntryPoint> entryPoints() {
        return entryPoints;
    }

    /** How many of the routines compiled so far use globals or {@code next_in_sequence}. */
    public int statefulRoutines() {
        return statefulRoutines;
    }

    /** Sets the partitions that the records are in, and what {@code number_of_partitions} gives. Call it before compiling. */
    public void runsIn(int partitions, int reported) {
        depth = partitions;
        reportedDepth = reported;
    }

    int reportedDepth() {
        return reportedDepth;
    }

    int depth() {
        return depth;
    }

    /** Whether any routine so far can treat the same record otherwise in another partition. */
    public boolean readsPartition() {
        return readsPartition;
    }

    /** A set of globals for each partition. */
    public Globals newGlobals(Grant grant, int partitions) {
        long bytes = 8L * (globalOffsets.size() + 1);
        return new Globals(
                grant.allocate(bytes * partitions).zeroed().address(), partitions > 1 ? bytes : 0, new Cells(grant));
    }

    Routine compiled(Routine routine) {
        if (routine.isStateful()) statefulRoutines++;
        readsPartition |= routine.readsPartition();
        return routine;
    }

    int globalOffset(Object key) {
        globalOffsets.putIfAbsent(key, 8 * (globalOffsets.size() + 1));
        return requireNonNull(globalOffsets.get(key));
    }

    boolean truncatesStrings() {
        return truncatesStrings;
    }

    /** Whether its rules give the same on any host at any time: they use no clock, no chance and no user's Java. */
    public boolean isRepeatable() {
        return repeatable;
    }

    void calls(String function, boolean external) {
        repeatable &= !external && !UNREPEATABLE.contains(function);
    }

    long startTime() {
        if (startTime == 0) startTime = DateFunctions.micros(LocalDateTime.now(ZoneId.systemDefault()));
        return startTime;
    }
}
