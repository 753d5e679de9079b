package dev.abovo.dml.compile;

import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles conditions on the records of several inputs. */
public final class Predicates {

    private Predicates() {}

    /** Each input's extra column is NULL where its record is absent. Null if the program has no such function. */
    public static @Nullable Routine ofOptionalRecords(
            DmlCompiler compiler, Program program, String name, List<RecordType> inputs) {
        UserFunction function = program.functions().get(name);
        if (function == null) return null;
        List<Value> records = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) records.add(Value.Fields.ofInput(inputs.get(i), i, Slot.extra(i)));
        Context context = new Context(compiler, program);
        Scalar value = new FunctionCompiler(context, function, records, function.position()).valueResult();
        return context.finish(Slot.output(0, Conversions.toTruth(value, function.position())), 1);
    }
}
