package dev.abovo.components.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.dataset.FileInput;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Publication;
import dev.abovo.mfs.Refusal;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The file that a lookup's {@code index} names. It is used in place of the data while it was made from just that data. */
final class SavedIndex {
    private static final int VERSION = 1;

    private final Definition definition;
    private final Path path;
    private String source = "";
    private @Nullable ChronicleRows current;

    SavedIndex(Definition definition, Setting path) {
        this.definition = definition;
        this.path = Path.of(path.text());
    }

    /** Has the source of the data run only if the index is missing or stale. */
    Blueprint unlessCurrent(Blueprint reading) {
        return wiring -> new Operator() {
            private final Operator reader = reading.build(wiring);

            @Override
            public void start() {
                try {
                    open(wiring);
                } catch (IOException e) {
                    throw wiring.failure("cannot use " + path + " as an index: " + JobFailure.reason(e));
                }
                if (current == null) reader.start();
            }

            @Override
            public void finish() {
                if (current == null) reader.finish();
            }
        };
    }

    private void open(Wiring wiring) throws IOException {
        source = describeSource(wiring);
        ChronicleRows rows = Files.exists(path) && Files.size(path) > 0 ? ChronicleRows.open(path, source) : null;
        if (rows != null) wiring.job().atEnd(rows::close);
        current = rows;
    }

    /** All that the rows depend on. The time at which a file's inode last changed cannot be set back, as its date can. */
    private String describeSource(Wiring wiring) throws IOException {
        StringJoiner text = new StringJoiner("\n")
                .add("abovo index " + VERSION)
                .add(definition.input().format().toString())
                .add(LookupKey.partsOf(definition.required("key")).toString());
        for (String key : FileInput.KEYS) {
            Setting setting = key.equals("format") ? null : definition.optional(key);
            if (setting != null) text.add(key + " " + spelling(setting));
        }
        for (Path file : FileInput.files(definition)) {
            if (Files.notExists(file)) continue;
            if (!Files.isRegularFile(file))
                throw new IOException(file + " is not a regular file, so nothing shows when it changes");
            wiring.reads(file);
            text.add(new TreeMap<>(Files.readAttributes(file, "unix:size,ino,ctime,lastModifiedTime")).toString());
        }
        return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8)).toString();
    }

    private static String spelling(Setting setting) {
        if (setting.source() != null) return setting.text();
        Collection<Setting> parts = setting.items() != null
                ? setting.items()
                : setting.map(List.of()).values();
        return parts.stream().map(SavedIndex::spelling).toList().toString();
    }

    /** Null if the data must be read. */
    @Nullable
    ChronicleRows current() {
        return current;
    }

    /** An index is no result of the job, so it is published at once, and stays whatever becomes of the phase. */
    void save(Wiring wiring, IcffRows sorted, Grant grant) {
        JobOptions options = wiring.job().options();
        Path built = WorkIndex.newPath(wiring.job());
        try (Publication publication = new Publication(options.disk())) {
            try {
                Output output = publication.open(path.toString(), grant, 1 << 18, Output.Mode.REPLACE);
                ChronicleRows.write(built, source, sorted, grant);
                try (MappedFile bytes = new MappedFile(built)) {
                    output.append(bytes.address(), bytes.size());
                }
                publication.publish(true);
            } finally {
                options.disk().delete(built);
            }
        } catch (Refusal _) {
            // Another job is saving it.
        } catch (IOException e) {
            throw new JobFailure("write " + path, e);
        }
    }
}
