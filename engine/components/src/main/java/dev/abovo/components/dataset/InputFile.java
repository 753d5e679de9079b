package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads records from files, pipes or standard input, one after another. */
public final class InputFile implements Component {
    /** What a pipe, or a file that is not there yet, is taken to hold. */
    private static final long UNKNOWN_BYTES = 1L << 40;

    @Override
    public Declaration declaration() {
        return new Declaration(
                "input-file",
                Inputs.NONE,
                Node.Role.READS,
                "path",
                "format",
                "as",
                "skip",
                "allow-missing",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType format = Datasets.storableFormat(definition);
        List<String> paths = new ArrayList<>();
        long bytes = 0;
        for (Setting item : definition.required("path").list()) {
            paths.add(Datasets.path(definition, item));
            Path path = Path.of(paths.getLast());
            bytes += Files.isRegularFile(path) ? path.toFile().length() : UNKNOWN_BYTES;
        }
        definition.port("out", new Flow(format, Flow.Order.FIXED, true, false, bytes));
        Threshold threshold =
                definition.rejects(List.of(Flow.ofDiagnostics(RecordType.ofLines("line"), Flow.Order.FIXED)));
        long skip = definition.number("skip", 0, 0);
        boolean allowMissing = definition.flag("allow-missing", false);
        return wiring -> new FileScan(
                wiring, new Evaluator(wiring, definition.compiler(), threshold), paths, skip, allowMissing);
    }
}
