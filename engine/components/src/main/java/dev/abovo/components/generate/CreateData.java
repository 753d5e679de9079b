package dev.abovo.components.generate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.dml.compile.Argument;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.FieldType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.List;

/** Makes so many records, each by a function of its index. */
public final class CreateData implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "create-data",
                Inputs.NONE,
                Node.Role.READS,
                "records",
                "format",
                "transform",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        return Counting.plan(definition, format -> {
            List<Argument> index = List.of(new Argument.Extra(0, FieldType.INTEGER));
            Transform transform = definition
                    .compiler()
                    .transform(
                            Definition.program(definition.required("transform")), "create", List.of(), index, format);
            return (rejects, indexes, _, shape) -> rejects.transform(
                    transform, shape, indexes, new long[] {indexes.batch().values(0)}, null);
        });
    }
}
