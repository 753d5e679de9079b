package dev.abovo.components.transform;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a record from each input record, on one or several ports. A record that fails on any port reaches none. */
public final class Reformat implements Component {
    /** @param transform null if the records pass unchanged */
    private record Target(String port, @Nullable Transform transform) {}

    /** Chooses the ports of each record: one by its number, or with {@code several} a vector of them. */
    private record Routing(Routine routine, boolean several) {}

    @Override
    public Declaration declaration() {
        return new Declaration(
                "reformat",
                Inputs.ONE,
                Node.Role.STREAMS,
                "transform",
                "format",
                "select",
                "outputs",
                "output-index",
                "output-indexes",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Threshold threshold = definition.rejects(definition.inputs());
        Mistakes mistakes = new Mistakes();
        List<Target> targets = new ArrayList<>();
        Setting outputs = definition.optional("outputs");
        if (outputs == null) {
            mistakes.check(() -> targets.add(
                    target(definition, "out", definition.optional("format"), definition.optional("transform"))));
        } else {
            if (definition.optional("transform") != null || definition.optional("format") != null)
                throw outputs.position().error("with 'outputs', each transform and format goes in its own entry");
            for (int i = 0; i < outputs.list().size(); i++) {
                Map<String, Setting> output = outputs.list().get(i).map(List.of("transform", "format"));
                String port = "out" + i;
                mistakes.check(
                        () -> targets.add(target(definition, port, output.get("format"), output.get("transform"))));
            }
        }
        Routine select = mistakes.checked(definition::select);
        Routing routing = mistakes.checked(() -> routing(definition));
        mistakes.throwIfAny();
        return wiring -> new Reformatting(
                wiring, new Evaluator(wiring, definition.compiler(), threshold), select, routing, targets);
    }

    private static Target target(
            Definition definition, String port, @Nullable Setting formatSetting, @Nullable Setting transform) {
        Flow input = definition.input();
        RecordType format = definition.format(formatSetting);
        boolean unchanged = transform == null && format.sameAs(input.format());
        definition.port(port, unchanged ? input : input.reformatted(format));
        if (unchanged) return new Target(port, null);
        List<RecordType> inputs = List.of(input.format());
        Transform compiled = transform == null
                ? definition.compiler().assignment(inputs, new BitSet(), format, definition.position())
                : definition
                        .compiler()
                        .transform(program(definition, transform), "reformat", inputs, new BitSet(), format);
        definition.port(port, input.transformed(format, field -> compiled.copyOf(0, field)));
        return new Target(port, compiled);
    }

    /** To pass over a routing function in it would send every record to every port. */
    private static Program program(Definition definition, Setting transform) {
        Program program = Definition.program(transform);
        if (definition.optional("output-index") != null || definition.optional("output-indexes") != null)
            return program;
        for (String function : List.of("output_index", "output_indexes")) {
            if (program.functions().containsKey(function))
                throw transform
                        .position()
                        .error("this transform has the function " + function
                                + ", which routes nothing here; give it to the key '" + function.replace('_', '-')
                                + "' too, or remove that function");
        }
        return program;
    }

    private static @Nullable Routing routing(Definition definition) {
        Setting one = definition.optional("output-index");
        Setting several = definition.optional("output-indexes");
        if (one != null && several != null)
            throw several.position().error("give output-index or output-indexes, not both");
        Setting setting = one != null ? one : several;
        if (setting == null) return null;
        DmlCompiler.Wanted wanted = one != null ? DmlCompiler.Wanted.INTEGER : DmlCompiler.Wanted.NUMBERS;
        if (!setting.dmlOrFile(".xfr").text().contains("::"))
            return new Routing(requireNonNull(definition.expression(setting, 0, wanted)), one == null);
        String name = one != null ? "output_index" : "output_indexes";
        Routine routine = definition
                .compiler()
                .function(
                        Definition.program(setting),
                        name,
                        List.of(definition.input().format()),
                        wanted);
        if (routine == null) throw setting.position().error("expected an expression, or a function named " + name);
        return new Routing(routine, one == null);
    }

    private record Reformatting(
            Wiring wiring,
            Evaluator evaluator,
            @Nullable Routine select,
            @Nullable Routing routing,
            List<Target> targets)
            implements Divisible {
        @Override
        public Demand demand(int input) {
            Demand demand = evaluator.demand("reject", select, routing == null ? null : routing.routine());
            for (Target target : targets) {
                Demand wanted = wiring.port(target.port()).demand();
                demand.add(
                        target.transform() == null ? wanted : target.transform().demand(0, wanted));
            }
            return demand;
        }

        @Override
        public Division division() {
            return evaluator.division(Division.ANYWHERE);
        }

        @Override
        public Turns turns() {
            return evaluator.turns(Turns.PASS_ON);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            evaluator.inSteps(batch, step -> reformat(worker, step));
        }

        private void reformat(Worker worker, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            Subset selected = rejects.filter(select, Subset.all(batch), true);
            if (routing != null)
                selected = route(rejects, rejects.evaluate(routing.routine(), selected), routing.several());
            List<Subset> results = new ArrayList<>();
            for (int i = 0; i < targets.size(); i++) {
                Target target = targets.get(i);
                Subset rows = rejects.survivors(
                        routing == null ? selected : selected.carrying().where(selected.columns()[i], Operators.TRUE));
                results.add(
                        target.transform() == null
                                ? rows
                                : rejects.transform(
                                        target.transform(),
                                        wiring.port(target.port()).codec(),
                                        rows,
                                        new long[0],
                                        null));
            }
            rejects.judge(true);
            for (int i = 0; i < targets.size(); i++)
                wiring.port(targets.get(i).port())
                        .push(worker, rejects.survivors(results.get(i)).batch());
            rejects.finish();
        }

        /** Turns each row's index or indexes into a column per port, which is true where the row goes there. */
        private Subset route(Rejects rejects, Subset rows, boolean several) {
            Scratch scratch = rows.batch().scratch();
            long[] chosen = new long[targets.size()];
            for (int i = 0; i < chosen.length; i++) chosen[i] = scratch.zeroed(8L * rows.size());
            for (int row = 0; row < rows.size(); row++) {
                long word = Mem.word(rows.columns()[0], row);
                boolean vector = several && word != Word.NULL;
                for (int i = 0; i < (vector ? Text.length(word) >> 3 : 1); i++) {
                    long index = vector ? Mem.word(Text.address(word), i) : word;
                    int port = rejects.index(rows, row, index, chosen.length, "output index");
                    if (port >= 0) Mem.setWord(chosen[port], row, Operators.TRUE);
                }
            }
            return rows.carrying(chosen);
        }
    }
}
