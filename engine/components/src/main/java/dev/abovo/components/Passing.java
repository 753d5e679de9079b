package dev.abovo.components;

import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.util.function.UnaryOperator;

/** An operator that sends each batch of any input on at once, after a change that reads none of its fields. */
public record Passing(Port out, Operator.Turns turns, UnaryOperator<Batch> change) implements Divisible {
    @Override
    public Division division() {
        return Division.ANYWHERE;
    }

    @Override
    public Demand demand(int input) {
        return out.demand();
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        out.push(worker, change.apply(batch));
    }
}
