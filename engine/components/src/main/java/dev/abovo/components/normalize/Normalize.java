package dev.abovo.components.normalize;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.stream.Stream;

/** Makes any number of records from each input record. One that fails for any of them gives none. */
public final class Normalize implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "normalize",
                Inputs.ONE,
                Node.Role.HOLDS,
                "transform",
                "format",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType format = definition.format();
        definition.port("out", definition.input().reformatted(format));
        Threshold threshold = definition.rejects(definition.inputs());
        NormalizeRules rules = NormalizeRules.plan(definition, format);
        definition.port(
                "out",
                definition.input().transformed(format, field -> rules.output().copyOf(0, field)));
        return wiring -> new Operator() {
            private final Evaluator evaluator = new Evaluator(wiring, definition.compiler(), threshold);
            private final Grant backlogs = wiring.grant(wiring.memory());
            private final List<Expander> expanders = Stream.generate(
                            () -> new Expander(wiring, evaluator, rules, backlogs))
                    .limit(wiring.workers().count())
                    .toList();

            @Override
            public Demand demand(int input) {
                return evaluator
                        .demand("reject", rules.selects().toArray(Routine[]::new))
                        .add(rules.demand(wiring.port("out").demand()));
            }

            @Override
            public Turns turns() {
                return evaluator.turns(Turns.PASS_ON);
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                evaluator.inSteps(batch, step -> expanders.get(worker.index()).expand(worker, step));
            }
        };
    }
}
