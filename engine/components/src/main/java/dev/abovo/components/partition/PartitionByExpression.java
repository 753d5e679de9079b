package dev.abovo.components.partition;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Worker;

/** Deals each record to the target whose number an expression gives. */
public final class PartitionByExpression extends Partitioner {
    public PartitionByExpression() {
        super("partition-by-expression", "expression", "reject-threshold");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        int depth = definition.depth();
        definition.compiler().runsIn(depth, targets.separate() ? depth : targets.count());
        Routine expression =
                requireNonNull(definition.expression(definition.required("expression"), 0, DmlCompiler.Wanted.INTEGER));
        return Dealing.plan(definition, targets, Dealing.AT_ONCE, _ -> new Dealer() {
            @Override
            public Demand demand(int input) {
                return expression.demand(0);
            }

            @Override
            public boolean isStateless() {
                return true;
            }

            @Override
            public Subset deal(Worker worker, Rejects rejects, Subset rows) {
                Subset evaluated = rejects.evaluate(expression, rows);
                long numbers = evaluated.columns()[0];
                for (int row = 0; row < evaluated.size(); row++)
                    Mem.setWord(
                            numbers,
                            row,
                            rejects.index(evaluated, row, Mem.word(numbers, row), targets.count(), "partition number"));
                return evaluated;
            }
        });
    }
}
