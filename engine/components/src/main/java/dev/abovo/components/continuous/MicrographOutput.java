package dev.abovo.components.continuous;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;

/** Where a micrograph's results leave it. */
final class MicrographOutput implements Component {
    static final String TYPE = "micrograph-output";

    @Override
    public Declaration declaration() {
        return new Declaration(TYPE, Inputs.ONE, Node.Role.CHECKS);
    }

    @Override
    public Blueprint plan(Definition definition) {
        return wiring -> new Operator() {
            @Override
            public Demand demand(int input) {
                return PackedRecords.demand(definition.input().format());
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                MicrographRequest.of(wiring).reply().accept(batch);
            }
        };
    }
}
