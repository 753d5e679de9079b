package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that a component calls, kept so that fields can be traced through it.
 *
 * @param out the format that it makes, if its purpose is {@link Purpose#RECORD}
 */
public record EntryPoint(
        Purpose purpose,
        Program program,
        UserFunction function,
        List<RecordType> inputs,
        List<Argument> arguments,
        @Nullable RecordType out) {
    public enum Purpose {
        /** It makes an output record. */
        RECORD,
        /** Its result comes back to the component's functions as an extra argument. */
        STATE,
        /** It decides which records go where, or how many. */
        CHOICE
    }

    /** The one parameter of a lone expression, whose fields it may also name bare. */
    public static final String LONE = "in";

    static EntryPoint ofTransform(Program program, UserFunction function, List<RecordType> inputs, RecordType out) {
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) arguments.add(new Argument.Input(i));
        return new EntryPoint(Purpose.RECORD, program, function, inputs, arguments, out);
    }

    static EntryPoint ofExpression(Expr expression, RecordType in) {
        Position position = expression.position();
        UserFunction function = new UserFunction(
                position,
                "",
                new UserFunction.Parameter("", null),
                List.of(new UserFunction.Parameter(LONE, null)),
                List.of(new Statement.Rule(position, "", "", Statement.Rule.LAST, expression)));
        return new EntryPoint(
                Purpose.CHOICE, new Program(position), function, List.of(in), List.of(new Argument.Input(0)), null);
    }

    static List<EntryPoint> ofGrouping(
            Program program, String prefix, UserFunction main, RecordType in, RecordType out) {
        List<RecordType> inputs = List.of(in);
        UserFunction finalize = program.functions().get(prefix + "finalize");
        if (main.parameters().size() == 1
                || finalize == null
                || !(program.type(prefix + "temporary_type") instanceof RecordType temporary))
            return List.of(ofTransform(program, main, inputs, out));
        List<Argument> both = List.of(new Argument.Extra(0, FieldType.of(temporary)), new Argument.Input(0));
        List<EntryPoint> all = new ArrayList<>();
        all.add(new EntryPoint(Purpose.STATE, program, main, inputs, both, null));
        all.add(new EntryPoint(Purpose.RECORD, program, finalize, inputs, both, out));
        UserFunction initialize = program.functions().get(prefix + "initialize");
        if (initialize != null)
            all.add(new EntryPoint(Purpose.STATE, program, initialize, inputs, both.subList(1, 2), null));
        return all;
    }
}
