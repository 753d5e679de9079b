package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Multifile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** What the components on files have in common. */
final class Datasets {

    private Datasets() {}

    static String path(Setting setting) {
        String path = setting.text();
        if (path.isBlank() || path.indexOf(0) >= 0) throw setting.position().error("expected the path of a file");
        return path;
    }

    /** The depth of the multifile that a path, or the first of a list, names; zero if it names none. */
    static int depthOf(@Nullable Setting path) {
        Multifile file = path == null || path.list().isEmpty()
                ? null
                : multifile(path.list().getFirst());
        return file == null ? 0 : file.depth();
    }

    static @Nullable Multifile multifile(Setting path) {
        try {
            return Multifile.named(path.text());
        } catch (JobFailure | InvalidPathException failure) {
            throw path.position().error(String.valueOf(failure.getMessage()));
        }
    }

    static RecordType storableFormat(Definition definition) {
        RecordType format = definition.format();
        for (Field field : format.fields()) {
            if (!field.isStorable()) {
                throw definition
                        .position()
                        .error("a file cannot hold the bare NULL of '" + field.name()
                                + "'; give it a marker, such as = NULL(\"\")");
            }
        }
        return format;
    }

    static boolean isGlob(String path) {
        return path.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0) && !Files.exists(Path.of(path));
    }

    /** The files that a glob matches, in the order of their names. As in a shell, a wildcard skips hidden ones. */
    static List<String> expand(String glob) throws IOException {
        List<Path> found = List.of(Path.of(glob.startsWith("/") ? "/" : ""));
        for (Path name : Path.of(glob)) {
            List<Path> next = new ArrayList<>();
            for (Path folder : found) {
                if (Files.exists(folder.resolve(name))) {
                    next.add(folder.resolve(name));
                } else if (Files.isDirectory(folder)) {
                    addMatches(folder, name.toString(), next);
                }
            }
            found = next;
        }
        return found.stream()
                .filter(path -> !Files.isDirectory(path))
                .map(Path::toString)
                .sorted()
                .toList();
    }

    private static void addMatches(Path folder, String pattern, List<Path> matches) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, pattern)) {
            for (Path entry : entries) {
                if (pattern.startsWith(".") || !entry.getFileName().toString().startsWith(".")) matches.add(entry);
            }
        } catch (PatternSyntaxException e) {
            throw new IOException("it is not a valid glob: " + e.getDescription(), e);
        }
    }
}
