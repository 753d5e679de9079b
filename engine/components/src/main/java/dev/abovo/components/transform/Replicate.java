package dev.abovo.components.transform;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;

/** Passes its records on unchanged, to any number of consumers. */
public final class Replicate implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("replicate", Inputs.ONE, Node.Role.STREAMS);
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");

            @Override
            public Demand demand(int input) {
                return out.demand();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                out.push(worker, batch);
            }
        };
    }
}
