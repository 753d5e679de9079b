package dev.abovo.components.transform;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;

/** Discards its records. */
public final class Trash implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("trash", Inputs.ONE, Node.Role.STREAMS);
    }

    @Override
    public Blueprint plan(Definition definition) {
        return _ -> new Divisible() {
            @Override
            public Division division() {
                return Division.ANYWHERE;
            }

            @Override
            public Turns turns() {
                return Turns.DO_NOT_MATTER;
            }
        };
    }
}
