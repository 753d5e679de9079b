package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Compression;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes records to a file or multifile, which changes only if the job succeeds. As {@code intermediate-file} it also
 * passes them on.
 */
public final class OutputFile implements Component {
    private final boolean passesOn;

    public OutputFile(boolean passesOn) {
        this.passesOn = passesOn;
    }

    @Override
    public Declaration declaration() {
        return new Declaration(
                passesOn ? "intermediate-file" : "output-file",
                Inputs.ONE,
                Node.Role.WRITES,
                FileKinds.keys("path", "format", "as", "codec", "append", "multiline", "select", "reject-threshold")
                        .stream()
                        .filter(key -> !Mainframe.INPUT_KEYS.contains(key))
                        .toList());
    }

    @Override
    public int statedDepth(Map<String, Setting> settings) {
        return Datasets.depthOf(settings.get("path"));
    }

    @Override
    public Blueprint plan(Definition definition) {
        Setting given = definition.required("path");
        String path = Datasets.path(given);
        FileKind.Writing writing =
                FileKinds.checked(definition, List.of("select")).writing(definition);
        RecordType format = writing.format();
        Flow input = definition.input();
        Routine select = definition.select();
        Transform conversion = format.sameAs(input.format())
                ? null
                : definition
                        .compiler()
                        .assignment(List.of(input.format()), new BitSet(), format, definition.position());
        Flow written = conversion == null ? input : input.transformed(format, field -> conversion.copyOf(0, field));
        if (passesOn) definition.port("out", written);
        Threshold threshold = definition.rejects(List.of(input));
        Multifile multifile = Datasets.multifile(given);
        requireDepth(given, multifile, input.depth());
        Layout layout =
                definition.compiler().readsPartition() ? written.layout().withoutBroadcast() : written.layout();
        Destination destination = new Destination(
                path,
                multifile,
                StoredLayouts.describe(layout, format),
                new Output.Mode(definition.flag("append", false), input.diagnostic()),
                Objects.requireNonNullElse(FileKinds.codec(definition), Compression.ofPath(path)));
        return wiring -> new FileWriting(
                wiring,
                new Evaluator(wiring, definition.compiler(), threshold),
                destination,
                writing,
                select,
                conversion);
    }

    private static void requireDepth(Setting path, @Nullable Multifile multifile, int depth) {
        if (multifile == null && depth > 1)
            throw path.position()
                    .error(
                            path.text() + " is a serial file, but its flow has " + depth
                                    + " partitions; put a gather, concatenate, interleave or merge before it, or write to a multifile");
        if (multifile != null && multifile.depth() != depth)
            throw path.position()
                    .error(path.text() + " has " + multifile.depth() + " partitions, but its flow has " + depth
                            + "; put a partitioner before it, such as partition-by-key or partition-by-round-robin");
    }
}
