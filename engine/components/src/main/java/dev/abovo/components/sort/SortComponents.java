package dev.abovo.components.sort;

import dev.abovo.components.Component;
import java.util.List;

/** The components of this package. */
public final class SortComponents {
    private SortComponents() {}

    public static List<Component> all() {
        return List.of(
                new Sort(),
                new CheckpointedSort(),
                new SortWithinGroups(),
                new DedupSorted(),
                new CheckOrder(),
                new Sample(),
                new LeadingRecords());
    }
}
