package dev.abovo.components.transform;

import dev.abovo.components.Component;
import dev.abovo.components.closure.TransitiveClosure;
import dev.abovo.components.files.ReadMultipleFiles;
import dev.abovo.components.files.WriteMultipleFiles;
import dev.abovo.components.generate.CreateData;
import dev.abovo.components.generate.GenerateRandomBytes;
import dev.abovo.components.generate.GenerateRecords;
import dev.abovo.components.group.Aggregation;
import dev.abovo.components.group.DenormalizeSorted;
import dev.abovo.components.group.Rollup;
import dev.abovo.components.group.Scan;
import dev.abovo.components.join.AssignKeys;
import dev.abovo.components.join.Fuse;
import dev.abovo.components.join.Join;
import dev.abovo.components.normalize.Normalize;
import dev.abovo.components.validate.CompareRecords;
import dev.abovo.components.validate.ComputeChecksum;
import dev.abovo.components.validate.ValidateRecords;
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
                new Aggregation(),
                new Normalize(),
                new DenormalizeSorted(),
                new Fuse(false),
                new Fuse(true),
                new AssignKeys(),
                new RedefineFormat(),
                new MetaPivot(),
                new TransitiveClosure(),
                new ValidateRecords(),
                new CompareRecords(false),
                new CompareRecords(true),
                new ComputeChecksum(),
                new ReadMultipleFiles(),
                new WriteMultipleFiles(),
                new CreateData(),
                new GenerateRecords(),
                new GenerateRandomBytes());
    }
}
