package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The kinds of file, and which one a path is. */
final class FileKinds {
    private static final List<FileKind> ALL = List.of(new DmlKind());

    private FileKinds() {}

    /** The kind that {@code as} names, or else the one that all the paths' endings imply. */
    static FileKind of(Definition definition) {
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

    private static FileKind byEnding(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        for (FileKind kind : ALL) {
            for (String ending : kind.endings()) {
                if (name.endsWith(ending)) return kind;
            }
        }
        return ALL.getFirst();
    }
}
