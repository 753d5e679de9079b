package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.mfs.Partitioning;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The files that a definition's {@code path} names, planned for reading. Any component that reads files can use it. */
public final class FileInput implements FileKind.Sample {
    /** The keys that say what to read and how. */
    public static final List<String> KEYS = FileKinds.keys(
                    "path", "format", "as", "codec", "partitioned", "allow-missing", "multiline", "reject-threshold")
            .stream()
            .filter(key -> !key.equals("key") && !key.equals("secondary-keys"))
            .toList();

    /** What a pipe, or a file that is not there yet, is taken to hold. */
    private static final long UNKNOWN_BYTES = 1L << 40;

    private final Position position;
    private final InputFiles files;
    private final InputFiles.Found found;

    private FileInput(Definition definition) {
        position = definition.required("path").position();
        List<String> paths = new ArrayList<>();
        for (Setting item : definition.required("path").list()) paths.add(Datasets.path(item));
        files = new InputFiles(
                paths,
                paths.stream().anyMatch(Datasets::isGlob) ? definition.earlierOutputs() : List.of(),
                definition.flag("partitioned", false),
                definition.flag("allow-missing", false),
                FileKinds.codec(definition));
        try {
            found = files.find(false);
        } catch (JobFailure failure) {
            throw position.error(String.valueOf(failure.getMessage()));
        }
    }

    /** Declares the ports {@code out}, {@code reject} and {@code error}, and returns the source that feeds them. */
    public static Blueprint plan(Definition definition) {
        FileInput input = new FileInput(definition);
        FileKind.Reading reading =
                FileKinds.checked(definition, List.of("key", "secondary-keys")).reading(definition, input);
        // An earlier phase may yet rewrite a multifile.
        Partitioning partitioning = definition.phase() > 0 ? Partitioning.UNKNOWN : input.found.partitioning();
        for (String path : input.files.paths()) {
            if (Datasets.isGlob(path))
                definition.uses(
                        "the set of files that match " + path,
                        input.found.parts().toString());
        }
        Layout layout = StoredLayouts.restore(input.found.depth(), partitioning, reading.format());
        definition.port(
                "out", new Flow(reading.format(), layout, Flow.Order.FIXED, reading.intact(), false, input.bytes()));
        Threshold threshold =
                definition.rejects(List.of(Flow.of(RecordType.ofLines("line")).withLayout(layout.undealt())));
        return wiring -> new FileScan(
                wiring, new Evaluator(wiring, definition.compiler(), threshold), input.files, input.found, reading);
    }

    /** The files that a definition's {@code path} matches now. Throws {@link JobFailure}. */
    public static List<Path> files(Definition definition) {
        return new FileInput(definition)
                .files.find(true).parts().stream()
                        .map(part -> Path.of(part.path()))
                        .toList();
    }

    private long bytes() {
        long bytes = found.parts().isEmpty() ? UNKNOWN_BYTES : 0;
        for (InputFiles.Part part : found.parts()) {
            Path path = Path.of(part.path());
            bytes += Files.isRegularFile(path) ? path.toFile().length() : UNKNOWN_BYTES;
        }
        return bytes;
    }

    @Override
    public boolean exists() {
        return sample().isPresent();
    }

    /** The first file, other than one that an earlier phase has yet to write. */
    private Optional<String> sample() {
        return found.parts().stream()
                .map(part -> Path.of(part.path()))
                .filter(path -> Files.exists(path)
                        || !files.coming().contains(path.toAbsolutePath().normalize()))
                .findFirst()
                .filter(Files::isRegularFile)
                .map(Path::toString);
    }

    @Override
    public <T> T look(Look<T> look) {
        if (!exists())
            throw position.error("there is no file " + String.join(", ", files.paths())
                    + " to take the fields from; if it is a pipe, or will come later, give a 'format'");
        String path = sample().orElseThrow();
        Deque<Runnable> releases = new ArrayDeque<>();
        try (Ledger ledger = new Ledger(0);
                Grant grant = ledger.grant(0)) {
            OpenInput input = new OpenInput(path, files.codec(), grant, releases::push);
            try {
                return look.into(input);
            } finally {
                input.closeStream();
                releases.forEach(Runnable::run);
            }
        } catch (IOException e) {
            throw new JobFailure("read " + path, e);
        }
    }
}
