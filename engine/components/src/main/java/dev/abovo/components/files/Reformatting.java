package dev.abovo.components.files;

import dev.abovo.components.Definition;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The optional function {@code reformat} beside {@code get_filename}. */
final class Reformatting {
    private Reformatting() {}

    /** Without the function, default assignment; null if even that would leave the first input as it is. */
    static @Nullable Transform plan(
            Definition definition, @Nullable Program program, List<RecordType> inputs, RecordType out) {
        if (program != null && program.functions().containsKey("reformat"))
            return definition.compiler().transform(program, "reformat", inputs, new BitSet(), out);
        return out.sameAs(inputs.getFirst())
                ? null
                : definition.compiler().assignment(inputs, new BitSet(), out, definition.position());
    }
}
