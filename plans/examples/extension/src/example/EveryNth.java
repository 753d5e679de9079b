package example;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Numbering;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;

/** The component {@code every-nth}, which passes the first of every {@code n} records in each partition. */
public final class EveryNth implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("every-nth", Inputs.ONE, Node.Role.STREAMS, "n");
    }

    /** Runs when the plan is checked. What it returns builds the operator for a run. */
    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        definition.dependsOnOrder("which records are passed");
        long n = definition.required("n").number(1, Long.MAX_VALUE);
        return wiring -> new Choosing(wiring.port("out"), new Numbering(wiring.workers(), definition.input()), n);
    }

    private record Choosing(Port out, Numbering numbering, long n) implements Operator {
        /** It reads no field itself, and so needs only those that its consumers need. */
        @Override
        public Demand demand(int input) {
            return out.demand();
        }

        /** All workers call this at once. The numbering keeps them in record order. */
        @Override
        public void accept(Worker worker, int input, Batch batch) {
            long numbers = numbering.of(worker, batch);
            for (int row = 0; row < batch.size(); row++) Mem.setWord(numbers, row, Mem.word(numbers, row) % n);
            out.push(worker, Columns.where(batch, numbers, 0));
        }
    }
}
