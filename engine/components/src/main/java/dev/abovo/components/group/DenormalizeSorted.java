package dev.abovo.components.group;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;

/** Makes one record from each group of sorted input, with a vector that the group's records fill. */
public final class DenormalizeSorted implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "denormalize-sorted",
                Inputs.ONE,
                Node.Role.STREAMS,
                "key",
                "transform",
                "format",
                "check-sort",
                "per-partition",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        GroupRules rules = GroupRules.plan(
                definition,
                "denormalize",
                true,
                (program, out) -> new VectorFold(VectorRules.plan(definition, program, out)));
        return wiring -> new SortedGroups(new GroupStages(wiring, rules), false);
    }
}
