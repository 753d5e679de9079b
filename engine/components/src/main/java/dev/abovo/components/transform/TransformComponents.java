package dev.abovo.components.transform;

import dev.abovo.components.Component;
import dev.abovo.components.generate.CreateData;
import dev.abovo.components.generate.GenerateRandomBytes;
import dev.abovo.components.generate.GenerateRecords;
import dev.abovo.components.group.Rollup;
import dev.abovo.components.group.Scan;
import dev.abovo.components.join.Join;
import java.util.List;

/** The components that make, change, group, match and validate records. */
public final class TransformComponents {
    private TransformComponents() {}

    public static List<Component> all() {
        return List.of(
                new Reformat(),
                new FilterByExpression(),
                new Replicate(),
                new Trash(),
                new Rollup(),
                new Scan(),
                new Join(),
                new CreateData(),
                new GenerateRecords(),
                new GenerateRandomBytes());
    }
}
