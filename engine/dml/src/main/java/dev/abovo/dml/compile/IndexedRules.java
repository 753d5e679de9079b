package dev.abovo.dml.compile;

import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.List;

/** Compiles the functions whose last parameter is an index. It is their routines' extra column {@link #INDEX}. */
public final class IndexedRules {
    /** The column before it is that of the temporaries' states, where there are any. */
    public static final int INDEX = 1;

    private IndexedRules() {}

    /** A function of some records and the index, which makes a record. */
    public static Transform transform(
            DmlCompiler compiler, Program program, UserFunction function, List<RecordType> inputs, RecordType out) {
        return DmlCompiler.transform(new Context(compiler, program), function, arguments(inputs), Ir.NOTHING, out);
    }

    private static List<Value> arguments(List<RecordType> inputs) {
        List<Value> arguments = new ArrayList<>();
        for (RecordType input : inputs) arguments.add(Value.Fields.ofInput(input, arguments.size(), null));
        arguments.add(new Scalar(FieldType.INTEGER, Slot.extra(INDEX), false));
        return arguments;
    }
}
