package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.sort.Sort;
import dev.abovo.runtime.Blueprint;

/** A {@link PartitionByKey} and a {@link Sort} on one key. */
public final class PartitionByKeyAndSort extends Partitioner {
    public PartitionByKeyAndSort() {
        super("partition-by-key-and-sort", "key");
    }

    /** Separate flows share one sort, by being dealt after it. */
    @Override
    Blueprint plan(Definition definition, Targets targets) {
        Key key = definition.key("key");
        if (targets.separate()) {
            definition.insertBefore(0, "sort", step -> Sort.plan(step, key));
            return PartitionByKey.plan(definition, targets, key, false);
        }
        definition.insertBefore(0, "partition-by-key", step -> PartitionByKey.plan(step, targets, key, false));
        return Sort.plan(definition, key);
    }
}
