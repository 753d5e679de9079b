package dev.abovo.components.normalize;

import dev.abovo.components.Definition;
import dev.abovo.components.Selects;
import dev.abovo.dml.compile.Argument;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.DmlType;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The compiled functions of a normalize. Their extra columns are the temporary and the index.
 *
 * @param length null if {@code finished} says when to stop
 * @param initialize with {@code step}, null unless there is a temporary
 */
record NormalizeRules(
        List<Routine> selects,
        @Nullable Routine length,
        @Nullable Routine finished,
        @Nullable Routine initialize,
        @Nullable Routine step,
        Transform output,
        @Nullable Routine outputSelect) {
    private static final int TEMPORARY = 0;
    private static final int INDEX = 1;

    static NormalizeRules plan(Definition definition, RecordType out) {
        Program program = Definition.program(definition.required("transform"));
        DmlCompiler compiler = definition.compiler();
        List<RecordType> in = List.of(definition.input().format());
        boolean counted = program.functions().containsKey("length");
        if (counted == program.functions().containsKey("finished"))
            throw program.position().error("a normalize needs one of the functions length(in) and finished(in, index)");
        DmlType declared = program.type("temporary_type");
        FieldType temporary = declared == null ? null : FieldType.of(declared);
        if (temporary != null && temporary.kind() != Kind.RECORD)
            throw program.position().error("temporary_type must be a record");
        Argument record = new Argument.Input(0);
        Argument index = new Argument.Extra(INDEX, FieldType.INTEGER);
        List<Argument> arguments = temporary == null
                ? List.of(record, index)
                : List.of(new Argument.Extra(TEMPORARY, temporary), record, index);
        return new NormalizeRules(
                Selects.plan(definition, program),
                compiler.function(program, "length", in, DmlCompiler.Wanted.INTEGER),
                counted ? null : compiler.call(program, "finished", in, arguments, DmlCompiler.Wanted.TRUTH),
                temporary == null
                        ? null
                        : program.functions().containsKey("initialize")
                                ? compiler.call(program, "initialize", in, List.of(record), temporary)
                                : compiler.initial(temporary),
                temporary == null ? null : compiler.call(program, "normalize", in, arguments, temporary),
                temporary == null
                        ? compiler.transform(program, "normalize", in, arguments, out)
                        : compiler.transform(program, "finalize", in, arguments.subList(0, 2), out),
                compiler.function(program, "output_select", List.of(out), DmlCompiler.Wanted.TRUTH));
    }

    /** What is needed of the records that pass the selects, given what is wanted of the output. */
    Demand demand(Demand wanted) {
        Demand demand = output.demand(0, outputSelect == null ? wanted : wanted.add(outputSelect.demand(0)));
        for (Routine routine : Arrays.asList(length, finished, initialize, step)) {
            if (routine != null) demand.add(routine.demand(0));
        }
        return demand;
    }

    /** Decodes what the rules read once for each record, and not again for each of its outputs. */
    void decode(Batch batch) {
        for (Routine routine : Arrays.asList(finished, step, output.routine())) {
            if (routine != null) routine.load(batch);
        }
    }
}
