package dev.abovo.components.transform;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;

/** Sends the records for which a condition holds to {@code out}, and the others to {@code deselect}. */
public final class FilterByExpression implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("filter-by-expression", Inputs.ONE, Node.Role.STREAMS, "select", "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        definition.port("deselect", definition.input());
        Threshold threshold = definition.rejects(definition.inputs());
        Routine select =
                requireNonNull(definition.expression(definition.required("select"), 0, DmlCompiler.Wanted.TRUTH));
        return wiring -> new Divisible() {
            private final Evaluator evaluator = new Evaluator(wiring, definition.compiler(), threshold);
            private final Port out = wiring.port("out");
            private final Port deselect = wiring.port("deselect");

            @Override
            public Demand demand(int input) {
                return evaluator.demand("reject", select).add(out.demand()).add(deselect.demand());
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
                Rejects rejects = evaluator.begin(worker, batch);
                Subset tested = rejects.test(select, Subset.all(batch), false);
                rejects.judge(true);
                tested = rejects.survivors(tested);
                Batch selected = Columns.where(tested.batch(), tested.columns()[0], Operators.TRUE);
                out.push(worker, selected);
                if (deselect.wantsRecords()) {
                    deselect.push(worker, Columns.where(tested.batch(), tested.columns()[0], Operators.FALSE));
                } else {
                    deselect.discard(tested.size() - selected.size());
                }
                rejects.finish();
            }
        };
    }
}
