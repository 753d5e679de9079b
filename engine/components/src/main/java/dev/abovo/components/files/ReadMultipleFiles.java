package dev.abovo.components.files;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.components.WholeRecords;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the file that each input record names. Its records may be combined with the one that named it. */
public final class ReadMultipleFiles implements Component {
    static final String FILE_REJECT = "file-reject";

    /** @param transform takes a file's record and the input record; null if the first passes as it is */
    record Rules(
            @Nullable Routine select,
            FileNames names,
            RecordCodec codec,
            @Nullable Transform transform,
            long skip,
            boolean allowsMissing) {}

    @Override
    public Declaration declaration() {
        return new Declaration(
                "read-multiple-files",
                Inputs.ONE,
                Node.Role.HOLDS,
                "path",
                "filename",
                "as",
                "transform",
                "file-format",
                "format",
                "skip",
                "allow-missing",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Flow input = definition.input();
        Setting stored = definition.optional("file-format");
        RecordType read = WholeRecords.requireBytes(
                definition.format(stored != null ? stored : definition.required("format")), definition.position());
        RecordType format = definition.optional("format") == null ? read : definition.format();
        definition.port("out", input.reformatted(format).withBytes(1L << 40));
        definition.port(
                FILE_REJECT,
                input.reformatted(read.isLines() ? RecordType.ofLines("line") : read)
                        .asDiagnostic());
        Threshold threshold = definition.rejects(definition.inputs());
        Setting given = definition.optional("transform");
        Program program = given == null ? null : Definition.program(given);
        Rules rules = new Rules(
                definition.select(),
                FileNames.plan(definition, program, false),
                new RecordCodec(read),
                Reformatting.plan(definition, program, List.of(read, input.format()), format),
                definition.number("skip", 0, 0),
                definition.flag("allow-missing", false));
        return wiring -> new NamedFileScan(wiring, new Evaluator(wiring, definition.compiler(), threshold), rules);
    }
}
