package dev.abovo.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.components.Setting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.mfs.Publication;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file, table or other store that a node reads or writes, named as OpenLineage names them.
 *
 * @param name an absolute path, in the namespace {@link #FILE}
 */
public record Dataset(String namespace, String name) {
    public static final String FILE = "file";

    /** A URL's scheme, then its host and its path. Its user, password and query are left out. */
    private static final Pattern URL = Pattern.compile("(\\w+://)(?:.*@)?([^/?#]*)([^?#]*).*", Pattern.DOTALL);

    /** Those that a node's settings name. */
    public static List<Dataset> of(Node node) {
        if (!node.links().isEmpty() && node.role() != Node.Role.WRITES) return List.of();
        Setting path = Defined.setting(node, "path");
        Setting url = Defined.setting(node, "url");
        Setting db = Defined.setting(node, "db");
        Setting table = Defined.setting(node, "table");
        if (url != null) {
            Matcher parts = URL.matcher(url.text().strip());
            return parts.matches() ? List.of(new Dataset(parts.group(1) + parts.group(2), parts.group(3))) : List.of();
        }
        if (db != null && table != null)
            return List.of(new Dataset("dbc:" + Path.of(db.text()).getFileName(), table.text()));
        if (path == null) return List.of();
        return path.list().stream()
                .filter(each -> !each.text().equals(Publication.STANDARD_OUTPUT))
                .map(each -> new Dataset(
                        FILE, Path.of(each.text()).toAbsolutePath().normalize().toString()))
                .toList();
    }

    /** The format in which a node reads or writes its datasets. */
    public static RecordType format(Node node) {
        Flow out = node.ports().get("out");
        if (out != null) return out.format();
        if (node.inputs().isEmpty()) return RecordType.EMPTY;
        return Defined.setting(node, "format") == null
                ? node.inputs().getFirst().format()
                : requireNonNull(Defined.of(node)).definition().format();
    }

    /** For people: a file under the working directory by its path from there. */
    @Override
    public String toString() {
        if (!namespace.equals(FILE)) return namespace + (name.startsWith("/") ? "" : " ") + name;
        String here = Path.of("").toAbsolutePath() + "/";
        return name.startsWith(here) ? name.substring(here.length()) : name;
    }
}
