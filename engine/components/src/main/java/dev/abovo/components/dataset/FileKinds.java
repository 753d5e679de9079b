package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.formats.Compression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of file, and which one a path is. */
public final class FileKinds {
    private static final List<FileKind> ALL = List.of(
            new DmlKind(),
            new CsvKind("csv"),
            new CsvKind("tsv"),
            new ParquetKind(),
            new ArrowKind(false),
            new ArrowKind(true),
            new JsonKind(),
            new XmlKind(),
            new SasKind(),
            new IcffKind());

    private FileKinds() {}

    /** These keys, and those of all kinds. */
    static List<String> keys(String... common) {
        Set<String> keys = new LinkedHashSet<>(List.of(common));
        for (FileKind kind : ALL) keys.addAll(kind.keys());
        return List.copyOf(keys);
    }

    /** The kind that {@code as} names, or else the one that all the paths' endings imply. */
    public static FileKind of(Definition definition) {

        List<String> names = new ArrayList<>();
        for (FileKind kind : ALL) names.add(kind.name());
        if (definition.optional("as") != null)
            return ALL.get(names.indexOf(definition.required("as").choice("as", names)));
        List<Setting> paths = definition.required("path").list();
        FileKind first =
                paths.isEmpty() ? ALL.getFirst() : byEnding(paths.getFirst().text());
        for (Setting path : paths) {
            if (!byEnding(path.text()).equals(first))
                throw path.position()
                        .error("these files are of several kinds; give each kind its own input-file, or say 'as'");
        }
        return first;
    }

    /** As {@link #of}, but refuses the keys of other kinds, unless the component has a use of its own for them. */
    static FileKind checked(Definition definition, List<String> own) {
        FileKind kind = of(definition);
        for (String key : keys()) {
            Setting given = definition.optional(key);
            if (given != null && !kind.keys().contains(key) && !own.contains(key))
                throw given.position()
                        .error("'" + key + "' is not for " + kind.name()
                                + " files; remove it, or say which kind this is with 'as'");
        }
        return kind;
    }

    /** The compression that {@code codec} names; null if the files' endings are to say. */
    static @Nullable Compression codec(Definition definition) {
        return definition.optional("codec") == null
                ? null
                : Compression.valueOf(definition
                        .choice("codec", "gzip", "zstd", "bzip2", "none")
                        .toUpperCase(Locale.ROOT));
    }

    private static FileKind byEnding(String path) {
        String name = path.substring(
                        0, path.length() - Compression.ofPath(path).ending().length())
                .toLowerCase(Locale.ROOT);
        for (FileKind kind : ALL) {
            for (String ending : kind.endings()) {
                if (name.endsWith(ending)) return kind;
            }
        }
        return ALL.getFirst();
    }
}
