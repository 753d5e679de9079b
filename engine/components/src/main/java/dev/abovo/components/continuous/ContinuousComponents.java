package dev.abovo.components.continuous;

import dev.abovo.components.Component;
import dev.abovo.components.group.ContinuousScan;
import java.util.List;

/** The components of this package. */
public final class ContinuousComponents {
    private ContinuousComponents() {}

    public static List<Component> all(PlanLoader plans) {
        return List.of(
                new Publish(),
                new Subscribe(),
                new BatchSubscribe(),
                new ContinuousRollup(),
                new ContinuousScan(),
                new RunMicrograph(plans),
                new MicrographInput(),
                new MicrographOutput());
    }
}
