package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.dml.value.Operators;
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

/** Passes the first so many records of each partition; -1 passes all. */
public final class LeadingRecords implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("leading-records", Inputs.ONE, Node.Role.STREAMS, "records");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        definition.dependsOnOrder("which records lead");
        long given = definition.required("records").number(-1, Long.MAX_VALUE);
        long wanted = given < 0 ? Long.MAX_VALUE : given;
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");
            private final Numbering numbering = new Numbering(wiring.workers(), out.flow());

            @Override
            public Demand demand(int input) {
                return out.demand();
            }

            @Override
            public long recordsUsed() {
                return wanted;
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                long numbers = numbering.of(worker, batch);
                for (int row = 0; row < batch.size(); row++)
                    Mem.setWord(numbers, row, Operators.truth(Mem.word(numbers, row) < wanted));
                out.push(worker, Columns.where(batch, numbers, Operators.TRUE));
            }
        };
    }
}
