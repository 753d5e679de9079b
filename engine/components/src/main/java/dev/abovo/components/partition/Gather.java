package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Operator;

/** Mixes its partitions and flows in any order. Each keeps its own. */
public final class Gather extends Departitioner {
    public Gather() {
        super("gather");
    }

    @Override
    public Blueprint plan(Definition definition) {
        boolean free = definition.inputs().stream().allMatch(input -> input.order() == Flow.Order.FREE);
        definition.port("out", serial(definition.inputs()).withOrder(free ? Flow.Order.FREE : Flow.Order.GATHERED));
        return wiring -> passing(wiring, Operator.Turns.DO_NOT_MATTER);
    }
}
