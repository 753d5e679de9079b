package dev.abovo.components.continuous;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.group.Rollup;
import dev.abovo.runtime.Blueprint;

/** A {@link Rollup}, under the name that says what it does in a continuous job: it emits its groups at each compute point. */
final class ContinuousRollup implements Component {
    private final Rollup rollup = new Rollup();

    @Override
    public Declaration declaration() {
        Declaration plain = rollup.declaration();
        return new Declaration("continuous-rollup", plain.inputs(), plain.role(), plain.keys());
    }

    @Override
    public Blueprint plan(Definition definition) {
        return rollup.plan(definition);
    }
}
