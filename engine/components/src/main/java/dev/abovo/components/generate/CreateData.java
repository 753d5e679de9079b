package dev.abovo.components.generate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.dml.compile.IndexedRules;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.syntax.UserFunction;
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
            Program program = Definition.program(definition.required("transform"));
            UserFunction create = program.functions().get("create");
            if (create == null) throw program.position().error("the transform has no function named 'create'");
            Transform transform = IndexedRules.transform(definition.compiler(), program, create, List.of(), format);
            return (rejects, indexes, _, shape) -> rejects.transform(
                    transform, shape, indexes, new long[] {0, indexes.batch().values(0)}, null);
        });
    }
}
