package dev.abovo.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.EntryPoint;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.type.RecordType;
import dev.abovo.mfs.Publication;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A file, table or other store that a node reads or writes, named as OpenLineage names them.
 *
 * @param name an absolute path, in the namespace {@link #FILE}
 */
public record Dataset(String namespace, String name) {
    public static final String FILE = "file";
    private static final String DATABASE = "dbc:";

    /** A URL's scheme, then its host and its path. Its user, password and query are left out. */
    private static final Pattern URL = Pattern.compile("(\\w+://)(?:.*@)?([^/?#]*)([^?#]*).*", Pattern.DOTALL);

    /** Those that a node's settings name. */
    public static List<Dataset> of(Node node) {
        if (!node.inputs().isEmpty() && !isWrittenBy(node)) return List.of();
        Setting path = Defined.setting(node, "path");
        Setting url = Defined.setting(node, "url");
        Setting db = Defined.setting(node, "db");
        Setting table = Defined.setting(node, "table");
        if (url != null) {
            Matcher parts = URL.matcher(url.text().strip());
            return parts.matches() ? List.of(new Dataset(parts.group(1) + parts.group(2), parts.group(3))) : List.of();
        }
        if (db != null && table != null)
            return List.of(new Dataset(DATABASE + Path.of(db.text()).getFileName(), table.text()));
        if (path == null) return List.of();
        return path.list().stream()
                .filter(each -> !each.text().equals(Publication.STANDARD_OUTPUT))
                .map(each -> new Dataset(
                        FILE, Path.of(each.text()).toAbsolutePath().normalize().toString()))
                .toList();
    }

    /** Whether a node sends its records out of the plan. */
    public static boolean isWrittenBy(Node node) {
        Defined defined = Defined.of(node);
        if (defined == null || defined.definition().offered() != null) return false;
        // A file that sorts its records, as an ICFF does, has the role HOLDS.
        return node.role() == Node.Role.WRITES
                || node.type().equals("intermediate-file")
                || (!node.ports().containsKey("out")
                        && !node.ports().containsKey("out0")
                        && !node.type().equals("trash"));
    }

    /** Whether a user may mean this by a name: the end of a file's path, or any spelling of a table. */
    public boolean isCalled(String given) {
        if (!namespace.startsWith(DATABASE)) return ("/" + name).endsWith("/" + given) || name.equals(given);
        // Only the database knows its letter case and its current schema.
        return dotted(name).endsWith(dotted(given)) || dotted(given).endsWith(dotted(name));
    }

    private static String dotted(String table) {
        return "." + table.replace("\"", "").toLowerCase(Locale.ROOT);
    }

    /** Whether this, which may be a glob or a table without its schema, may name another. */
    public boolean covers(Dataset other) {
        if (equals(other)) return true;
        if (namespace.startsWith(DATABASE)) return namespace.equals(other.namespace) && isCalled(other.name);
        if (!namespace.equals(FILE) || !other.namespace.equals(FILE)) return false;
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + name).matches(Path.of(other.name));
        } catch (PatternSyntaxException notAGlob) {
            return false;
        }
    }

    /** The format in which a node reads or writes its datasets. */
    public static RecordType format(Node node) {
        Flow out = node.ports().get("out");
        if (out != null) return out.format();
        Definition definition = requireNonNull(Defined.of(node)).definition();
        Lookup lookup = definition.offered();
        if (lookup != null) return lookup.format();
        RecordType format = node.inputs().isEmpty()
                ? RecordType.EMPTY
                : node.inputs().getFirst().format();
        for (EntryPoint conversion : definition.compiler().entryPoints())
            format = Objects.requireNonNullElse(conversion.out(), format);
        return format;
    }

    /** For people: a file under the working directory by its path from there. */
    @Override
    public String toString() {
        if (!namespace.equals(FILE)) return namespace + (name.startsWith("/") ? "" : " ") + name;
        String here = Path.of("").toAbsolutePath() + "/";
        return name.startsWith(here) ? name.substring(here.length()) : name;
    }
}
