package dev.abovo.components.group;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;

/** Makes one record from each group. */
public final class Rollup implements Component {
    @Override
    public Declaration declaration() {
        return GroupRules.declaration("rollup");
    }

    @Override
    public Blueprint plan(Definition definition) {
        return of(GroupRules.plan(definition, "rollup"));
    }

    static Blueprint of(GroupRules rules) {
        return wiring -> {
            GroupStages stages = new GroupStages(wiring, rules);
            if (rules.sorted()) return new SortedRollup(stages);
            return rules.fold().isCommutative() ? new ParallelRollup(stages) : new OrderedHashGroups(stages, false);
        };
    }
}
