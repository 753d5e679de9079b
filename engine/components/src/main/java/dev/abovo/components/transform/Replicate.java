package dev.abovo.components.transform;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Passing;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import java.util.function.UnaryOperator;

/** Passes its records on unchanged, to any number of consumers. */
public final class Replicate implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("replicate", Inputs.ONE, Node.Role.STREAMS);
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        return wiring -> new Passing(wiring.port("out"), Operator.Turns.PASS_ON, UnaryOperator.identity());
    }
}
