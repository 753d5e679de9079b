package dev.abovo.components.group;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;

/** The rollup of older graphs, whose main function may be named {@code aggregate}. */
public final class Aggregation implements Component {
    @Override
    public Declaration declaration() {
        return GroupRules.declaration("aggregate");
    }

    @Override
    public Blueprint plan(Definition definition) {
        boolean named =
                Definition.program(definition.required("transform")).functions().containsKey("aggregate");
        return Rollup.of(GroupRules.plan(definition, named ? "aggregate" : "rollup"));
    }
}
