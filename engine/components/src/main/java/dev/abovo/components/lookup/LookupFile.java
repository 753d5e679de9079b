package dev.abovo.components.lookup;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.components.dataset.FileInput;
import dev.abovo.components.dataset.IcffKind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.icff.Icff;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records that rules search by key, from a file, an ICFF or a flow. As {@code lookup-template} it is only a format and a
 * key, for files that rules load.
 */
public final class LookupFile implements Component {
    private final boolean template;

    LookupFile(boolean template) {
        this.template = template;
    }

    @Override
    public Declaration declaration() {
        if (template)
            return new Declaration("lookup-template", Inputs.NONE, Node.Role.HOLDS, "format", "key", "multiline");
        List<String> keys = new ArrayList<>(FileInput.KEYS);
        keys.addAll(List.of("key", "index"));
        return new Declaration("lookup-file", Inputs.OPTIONAL, Node.Role.HOLDS, keys);
    }

    @Override
    public Blueprint plan(Definition definition) {
        if (template) return planTemplate(definition);
        Setting index = definition.optional("index");
        if (!definition.inputs().isEmpty()) {
            for (String key :
                    Stream.concat(FileInput.KEYS.stream(), Stream.of("index")).toList()) {
                if (definition.optional(key) != null
                        && !(key.equals("format")
                                && definition.format().sameAs(definition.input().format())))
                    throw definition
                            .required(key)
                            .position()
                            .error("with 'in', the records and their format are the flow's; leave out '" + key + "'");
            }
            return planLoading(definition, null);
        }
        Blueprint inPlace = index == null && IcffKind.isNamedBy(definition) ? planInPlace(definition) : null;
        if (inPlace != null) return inPlace;
        SavedIndex saved = index == null ? null : new SavedIndex(definition, index);
        definition.insertSource(
                "input-file", step -> saved == null ? FileInput.plan(step) : saved.unlessCurrent(FileInput.plan(step)));
        return planLoading(definition, saved);
    }

    private static LookupTable offer(Definition definition, LookupKey key, boolean hasRecords, boolean saved) {
        LookupTable table = new LookupTable(key, hasRecords, saved);
        definition.offer(table);
        return table;
    }

    private static Blueprint planTemplate(Definition definition) {
        LookupTable table =
                offer(definition, LookupKey.parse(definition.required("key"), definition.format()), false, false);
        return wiring -> new Operator() {
            @Override
            public void start() {
                new LookupRun(wiring, table, false).open(null);
            }
        };
    }

    private static Blueprint planLoading(Definition definition, @Nullable SavedIndex saved) {
        Setting given = definition.required("key");
        LookupKey key = LookupKey.parse(given, definition.input().format());
        if (saved != null && key.test() != null)
            throw given.position().error("a saved index serves no interval or regex; leave out 'index'");
        definition.dependsOnOrder("the order of a key's matches", true);
        LookupTable table = offer(definition, key, true, saved != null);
        return wiring -> new LookupLoading(wiring, table, saved);
    }

    /** Null if the file's own indexes are of no use, so that it must be read like any other. */
    private static @Nullable Blueprint planInPlace(Definition definition) {
        Setting path = definition.required("path");
        if (path.items() != null
                || (Files.notExists(Path.of(path.text())) && path.text().matches(".*[*?\\[{].*"))) return null;
        IcffFormat stored = storedFormat(path);
        if (stored == null && (definition.optional("format") == null || definition.optional("key") == null))
            throw path.position()
                    .error("there is no file " + path.text()
                            + " to take the format and key from; if it will come later, give 'format' and 'key'");
        RecordType format = definition.optional("format") != null
                ? definition.format()
                : requireNonNull(stored).format();
        Setting given = definition.optional("key");
        LookupKey key = given != null
                ? LookupKey.parse(given, format)
                : new LookupKey(
                        format,
                        Key.of(format, requireNonNull(stored).keys().getFirst().fields()),
                        null);
        if (key.test() != null || (stored != null && stored.numberOf(key.equal()) < 0)) return null;
        LookupTable table = offer(definition, key, true, false);
        Blueprint inPlace = searching(path, table, key, definition.flag("allow-missing", false));
        if (stored != null) return inPlace;
        LateChoice choice = new LateChoice(() -> {
            IcffFormat written = storedFormat(path);
            return written != null && written.numberOf(key.equal()) < 0;
        });
        definition.insertSource("input-file", step -> choice.between(FileInput.plan(step), _ -> new Operator() {}));
        return choice.between(wiring -> new LookupLoading(wiring, table, null), inPlace);
    }

    private static Blueprint searching(Setting path, LookupTable table, LookupKey key, boolean allowMissing) {
        return wiring -> new Operator() {
            @Override
            public void start() {
                LookupRun run = new LookupRun(wiring, table, true);
                try {
                    run.open(
                            allowMissing && Files.notExists(Path.of(path.text()))
                                    ? Searchable.packed(RowFinder.EMPTY, table.layout())
                                    : open(wiring, run, path.text(), key));
                } catch (JobFailure failure) {
                    throw wiring.failure(String.valueOf(failure.getMessage()));
                }
            }
        };
    }

    private static @Nullable IcffFormat storedFormat(Setting path) {
        if (Files.notExists(Path.of(path.text()))) return null;
        try (Icff file = Icff.open(path.text())) {
            return IcffFormat.of(path.text(), file.schema());
        }
    }

    private static Searchable open(Wiring wiring, LookupRun run, String path, LookupKey key) {
        wiring.reads(Path.of(path));
        Icff file = Icff.open(path);
        wiring.job().atEnd(file::close);
        Searchable records = Searchable.inPlace(path, file, key, run.newCache(run.memory()));
        run.noteRecord(file.recordBytes());
        wiring.meter().report("generations", () -> file.generations().size() / file.depth());
        wiring.meter().report("index_bytes", ((IcffRows) records.rows()).searcher()::indexBytes);
        return records;
    }
}
