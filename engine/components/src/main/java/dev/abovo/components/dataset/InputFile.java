package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads records from files, multifiles, pipes or standard input. */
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
                "partitioned",
                "skip",
                "allow-missing",
                "multiline",
                "reject-threshold");
    }

    @Override
    public int statedDepth(Map<String, Setting> settings) {
        return Datasets.depthOf(settings.get("path"));
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType format = Datasets.storableFormat(definition);
        List<String> paths = new ArrayList<>();
        for (Setting item : definition.required("path").list()) paths.add(Datasets.path(definition, item));
        InputFiles files =
                new InputFiles(paths, definition.flag("partitioned", false), definition.flag("allow-missing", false));
        InputFiles.Found found;
        try {
            found = files.find(false);
        } catch (JobFailure failure) {
            throw definition.required("path").position().error(String.valueOf(failure.getMessage()));
        }
        long bytes = found.parts().isEmpty() ? UNKNOWN_BYTES : 0;
        for (InputFiles.Part part : found.parts()) {
            Path path = Path.of(part.path());
            bytes += Files.isRegularFile(path) ? path.toFile().length() : UNKNOWN_BYTES;
        }
        Layout layout = StoredLayouts.restore(found.depth(), found.partitioning(), format);
        definition.port("out", new Flow(format, layout, Flow.Order.FIXED, true, false, bytes));
        Threshold threshold =
                definition.rejects(List.of(Flow.of(RecordType.ofLines("line")).withLayout(layout.undealt())));
        long skip = definition.number("skip", 0, 0);
        return wiring ->
                new FileScan(wiring, new Evaluator(wiring, definition.compiler(), threshold), files, found, skip);
    }
}
