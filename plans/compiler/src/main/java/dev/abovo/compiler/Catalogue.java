package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Setting;
import dev.abovo.components.dataset.InputFile;
import dev.abovo.components.dataset.OutputFile;
import dev.abovo.components.group.Rollup;
import dev.abovo.components.group.Scan;
import dev.abovo.components.join.Join;
import dev.abovo.components.partition.Broadcast;
import dev.abovo.components.partition.Concatenate;
import dev.abovo.components.partition.FindSplitters;
import dev.abovo.components.partition.Gather;
import dev.abovo.components.partition.Interleave;
import dev.abovo.components.partition.Merge;
import dev.abovo.components.partition.PartitionByExpression;
import dev.abovo.components.partition.PartitionByKey;
import dev.abovo.components.partition.PartitionByKeyAndSort;
import dev.abovo.components.partition.PartitionByPercentage;
import dev.abovo.components.partition.PartitionByRange;
import dev.abovo.components.partition.PartitionByRoundRobin;
import dev.abovo.components.partition.PartitionWithLoadBalance;
import dev.abovo.components.sort.CheckOrder;
import dev.abovo.components.sort.DedupSorted;
import dev.abovo.components.sort.LeadingRecords;
import dev.abovo.components.sort.Sample;
import dev.abovo.components.sort.Sort;
import dev.abovo.components.sort.SortWithinGroups;
import dev.abovo.components.transform.FilterByExpression;
import dev.abovo.components.transform.Reformat;
import dev.abovo.components.transform.Replicate;
import dev.abovo.components.transform.Trash;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every type of component. */
public final class Catalogue {
    private static final Map<String, Component> BY_TYPE = new LinkedHashMap<>();

    static {
        for (Component component : List.of(
                new InputFile(),
                new OutputFile(false),
                new OutputFile(true),
                new Reformat(),
                new FilterByExpression(),
                new Replicate(),
                new Trash(),
                new Sort(),
                new SortWithinGroups(),
                new DedupSorted(),
                new CheckOrder(),
                new Sample(),
                new LeadingRecords(),
                new Rollup(),
                new Scan(),
                new Join(),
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
                new Merge())) {
            BY_TYPE.put(component.declaration().type(), component);
        }
    }

    private Catalogue() {}

    public static Collection<Component> all() {
        return Collections.unmodifiableCollection(BY_TYPE.values());
    }

    static Component named(Setting type) {
        return requireNonNull(BY_TYPE.get(type.choice("component type", List.copyOf(BY_TYPE.keySet()))));
    }
}
