package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Multifile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** What the components on files have in common. */
public final class Datasets {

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

    public static @Nullable Multifile multifile(Setting path) {
        try {
            return Multifile.named(path.text());
        } catch (JobFailure | InvalidPathException failure) {
            throw path.position().error(String.valueOf(failure.getMessage()));
        }
    }

    static RecordType storableFormat(Definition definition) {
        RecordType format = LooseFormat.declared(definition.format());
        if (definition.flag("multiline", false)) format = format.multiline();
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

    /** The {@code format} of an input that could also describe itself, or else what its first file says. */
    static Conversion conversion(
            Definition definition, FileKind.Sample sample, FileKind.Sample.Look<RecordType> describe) {
        return new Conversion(
                definition.optional("format") == null ? sample.look(describe) : LooseFormat.of(definition.format()),
                definition.compiler());
    }

    /** The format in which a typed file's records are decoded. Without a {@code format}, none of its columns may get lost. */
    static RecordType source(Definition definition, Conversion conversion, OpenInput input, RecordType own) {
        RecordType source = conversion.renamed(own);
        if (definition.optional("format") != null || source.sameAs(conversion.target())) return source;
        for (Field field : source.fields()) {
            int index = conversion.target().indexOf(field.name());
            if (index < 0
                    || source.size() != conversion.target().size()
                    || !field.type().storesLike(conversion.target().field(index).type()))
                throw new JobFailure("the columns of " + input.name()
                        + " differ from those of the first file; give a 'format' that suits all");
        }
        return source;
    }

    /** All fields of a format. */
    static Demand fields(RecordType format) {
        Demand demand = new Demand();
        for (int field = 0; field < format.size(); field++) demand.add(field);
        return demand;
    }

    static Charset charset(@Nullable Setting given, String otherwise) {
        if (given == null) return Charset.forName(otherwise);
        try {
            return Charset.forName(given.text().strip());
        } catch (IllegalArgumentException unknown) {
            throw given.position()
                    .error("unknown charset '" + given.text()
                            + "'; some are UTF-8, windows-1252, ISO-8859-1, UTF-16, IBM037 and IBM1047");
        }
    }

    static boolean isGlob(String path) {
        return path.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0) && !Files.exists(Path.of(path));
    }

    /**
     * The files that a glob matches, in the order of their names. As in a shell, a wildcard skips hidden ones.
     *
     * @param coming the absolute paths of files that count as being there
     */
    static List<String> expand(String glob, List<Path> coming) throws IOException {
        Collection<Path> found = List.of(Path.of(glob.startsWith("/") ? "/" : ""));
        for (Path name : Path.of(glob)) {
            Set<Path> next = new HashSet<>();
            for (Path folder : found) {
                if (Files.exists(folder.resolve(name))) {
                    next.add(folder.resolve(name));
                } else {
                    addMatches(folder, name.toString(), coming, next);
                }
            }
            found = next;
        }
        return found.stream()
                .filter(path -> !Files.isDirectory(path) && !leadsTo(path, coming))
                .map(Path::toString)
                .sorted()
                .toList();
    }

    private static boolean leadsTo(Path folder, List<Path> files) {
        Path absolute = folder.toAbsolutePath().normalize();
        return files.stream().anyMatch(file -> file.startsWith(absolute) && !file.equals(absolute));
    }

    private static void addMatches(Path folder, String pattern, List<Path> coming, Set<Path> matches)
            throws IOException {
        Path absolute = folder.toAbsolutePath().normalize();
        List<Path> names = new ArrayList<>();
        for (Path file : coming) {
            if (file.startsWith(absolute) && !file.equals(absolute)) names.add(file.getName(absolute.getNameCount()));
        }
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) names.add(entry.getFileName());
            }
        }
        if (names.isEmpty()) return;
        try {
            PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + pattern);
            for (Path name : names) {
                if (matcher.matches(name)
                        && (pattern.startsWith(".") || !name.toString().startsWith(".")))
                    matches.add(folder.resolve(name));
            }
        } catch (PatternSyntaxException e) {
            throw new IOException("it is not a valid glob: " + e.getDescription(), e);
        }
    }
}
