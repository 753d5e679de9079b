package dev.abovo.components.group;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;

/** Makes one record from each record, with the running state of its group. Records keep their order. */
public final class Scan implements Component {
    @Override
    public Declaration declaration() {
        return GroupRules.declaration("scan");
    }

    @Override
    public Blueprint plan(Definition definition) {
        GroupRules rules = GroupRules.plan(definition, "scan");
        return wiring -> {
            GroupStages stages = new GroupStages(wiring, rules);
            return rules.sorted() ? new SortedGroups(stages, true) : new OrderedHashGroups(stages, true);
        };
    }
}
