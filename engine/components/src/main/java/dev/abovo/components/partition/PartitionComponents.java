package dev.abovo.components.partition;

import dev.abovo.components.Component;
import java.util.List;

/** The components of this package. */
public final class PartitionComponents {
    private PartitionComponents() {}

    public static List<Component> all() {
        return List.of(
                new PartitionByKey(),
                new PartitionByKeyAndSort(),
                new PartitionByExpression(),
                new PartitionByRange(),
                new PartitionByPercentage(),
                new PartitionByRoundRobin(),
                new PartitionWithLoadBalance(),
                new Broadcast(),
                new FindSplitters(),
                new Gather(),
                new Concatenate(),
                new Interleave(),
                new Merge());
    }
}
