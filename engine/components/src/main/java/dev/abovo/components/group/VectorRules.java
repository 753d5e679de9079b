package dev.abovo.components.group;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.dml.compile.Argument;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.syntax.Mentions;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.Statement;
import dev.abovo.dml.syntax.UserFunction;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Size;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The compiled functions of a denormalize. Their extra columns are the temporary, the vector and the count.
 *
 * @param start if there is one, gives the first elements of each group's vector
 * @param filler gives an element that no record has set
 * @param denormalize gives a record of an index, an element and whether to update
 */
record VectorRules(
        FieldType vector,
        @Nullable Routine start,
        Routine filler,
        @Nullable Routine initialize,
        @Nullable Routine rollup,
        Routine denormalize,
        boolean readsVector,
        Transform finish) {
    static final int INDEX = 0;
    static final int ELEMENT = 1;
    static final int UPDATE = 2;

    private static final String START = "initial_denormalization";

    static VectorRules plan(Definition definition, Program program, RecordType out) {
        DmlCompiler compiler = definition.compiler();
        List<RecordType> in = List.of(definition.input().format());
        if (!(program.type("denormalization_type") instanceof FieldType vector) || vector.kind() != Kind.VECTOR)
            throw program.position()
                    .error("the transform needs a vector type, such as: type denormalization_type = element_type[10];");
        FieldType element = requireNonNull(vector.element());
        FieldType temporary =
                program.type("temporary_type") instanceof RecordType declared ? FieldType.of(declared) : null;
        Argument record = new Argument.Input(0);
        List<Argument> arguments = new ArrayList<>(
                List.of(new Argument.Extra(1, vector), record, new Argument.Extra(2, FieldType.INTEGER)));
        if (temporary != null) arguments.addFirst(new Argument.Extra(0, temporary));
        FieldType result = FieldType.of(new RecordType(List.of(
                new Field("index", FieldType.INTEGER),
                new Field("elt", element),
                new Field("update", FieldType.INTEGER, new Literal(Kind.INTEGER, "1"), false, null))));
        Routine denormalize = compiler.call(program, "denormalize", in, arguments, result);
        UserFunction main = requireNonNull(program.functions().get("denormalize"));
        Routine start = null;
        Routine filler = compiler.initial(element);
        if (program.functions().containsKey(START)) {
            try {
                filler = compiler.call(program, START, in, List.of(), element);
            } catch (PlanError notAnElement) {
                start = compiler.call(program, START, in, List.of(), vector);
            }
        }
        return new VectorRules(
                vector,
                start,
                filler,
                temporary == null
                        ? null
                        : program.functions().containsKey("initialize")
                                ? compiler.call(program, "initialize", in, List.of(record), temporary)
                                : compiler.initial(temporary),
                temporary == null
                        ? null
                        : compiler.call(program, "rollup", in, List.of(arguments.getFirst(), record), temporary),
                denormalize,
                new Mentions(main.parameters().get(arguments.size() - 3).name()).in(new Statement.Block(main.body())),
                compiler.transform(program, "finalize", in, arguments.subList(0, arguments.size() - 1), out));
    }

    Word elementWord() {
        return requireNonNull(vector.element()).kind().word();
    }

    /** The vector's length; negative if it is as long as its last element that was set. */
    int fixedLength() {
        return vector.size() instanceof Size.Fixed fixed ? fixed.count() : -1;
    }

    Demand demand() {
        Demand demand = denormalize.demand(0);
        for (Routine routine : Arrays.asList(initialize, rollup)) {
            if (routine != null) demand.add(routine.demand(0));
        }
        return demand;
    }
}
