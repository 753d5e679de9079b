package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.connectors.Secrets;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code .dbc} file: which database to reach, and as whom. No message quotes its lines, since any may hold a password. */
public final class Dbc {
    private static final List<String> KEYS = List.of(
            "url",
            "dbms",
            "db_nodes",
            "port",
            "db_name",
            "user",
            "password",
            "password_file",
            "commit_table",
            "connect_timeout",
            "lock_timeout");
    private static final List<String> IGNORED =
            List.of("db_version", "db_home", "case", "generate_dml_with_nulls", "field_type_preference", "interface");
    private static final String PROPERTY = "property.";
    private static final Pattern LINE = Pattern.compile("([\\w.-]+)\\h*[:=]\\h*(.*)");
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1(\\s+#.*)?");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:(\\w+)}");
    private static final Pattern URL_PASSWORD =
            Pattern.compile("(?i)(password|pwd)\\s*=|//[^/;?]*:[^;?]*@|:[^:/@]+/[^/@][^@]*@");
    private static final String NO_URL_PASSWORD =
            "a password does not belong in a URL; give it as 'password' or 'password_file'";

    private final Path file;
    private final Map<String, String> values = new TreeMap<>();

    private Dbc(Path file) {
        this.file = file;
    }

    static Dbc of(Definition definition) {
        Setting name = definition.required("db");
        if (name.text().contains("jdbc:")) throw name.position().error("'db' names a .dbc file; put the URL in one");
        return read(Secrets.besidePlan(name), name.position()::error);
    }

    /** Throws {@link PlanError}, made by {@code unreadable} if the file cannot be read at all. */
    public static Dbc read(Path file, Function<String, PlanError> unreadable) {
        List<String> lines;
        try {
            lines = Files.readString(file).replace("\uFEFF", "").lines().toList();
        } catch (IOException e) {
            throw unreadable.apply("cannot read " + file + ": " + JobFailure.reason(e));
        }
        Dbc dbc = new Dbc(file);
        for (int i = 0; i < lines.size(); i++) dbc.add(lines.get(i).strip(), new Position(file.toString(), i + 1, 1));
        dbc.check(new Position(file.toString(), 1, 1));
        return dbc;
    }

    private void add(String line, Position position) {
        if (line.isEmpty() || line.startsWith("#")) return;
        Matcher parts = LINE.matcher(line.startsWith("jdbc:") ? "url: " + line : line);
        if (!parts.matches()) throw position.error("expected 'name: value', or a JDBC URL");
        String key = parts.group(1).startsWith(PROPERTY)
                ? parts.group(1)
                : parts.group(1).toLowerCase(Locale.ROOT).replace('-', '_');
        if (IGNORED.contains(key)) return;
        if (!KEYS.contains(key) && !key.startsWith(PROPERTY))
            throw position.error(
                    "this name is unknown; the choices are " + String.join(", ", KEYS) + " and " + PROPERTY + "NAME");
        Matcher quoted = QUOTED.matcher(parts.group(2));
        String value = quoted.matches()
                ? quoted.group(2)
                : key.equals("password") ? parts.group(2) : parts.group(2).replaceFirst("(^|\\s+)#.*", "");
        if (value.isEmpty()) return;
        if (key.equals("url") && URL_PASSWORD.matcher(value).find()) throw position.error(NO_URL_PASSWORD);
        if (key.endsWith("_timeout") && !value.matches("[1-9]\\d{0,5}"))
            throw position.error(key + " is a number of seconds, from 1 to 999999");
        if (values.put(key, value) != null) throw position.error(key + " is given twice");
    }

    private void check(Position position) {
        if (values.containsKey("password") && values.containsKey("password_file"))
            throw position.error("give password or password_file, not both");
        if (values.containsKey("url")) {
            if (!Collections.disjoint(values.keySet(), List.of("db_nodes", "port", "db_name")))
                throw position.error("give url, or db_nodes, port and db_name, but not both");
        } else if (!values.containsKey("dbms")) {
            throw position.error("'dbms' is missing; give it and 'db_name', or give a JDBC URL as 'url'");
        } else if (!dbms().matches("postgres(ql)?|h2")) {
            throw position.error("'dbms' is postgresql or h2; for another database, give a JDBC URL as 'url'");
        } else if (!values.containsKey("db_name")) {
            throw position.error("'db_name' is missing");
        }
    }

    private String dbms() {
        return values.getOrDefault("dbms", "").toLowerCase(Locale.ROOT);
    }

    public Path file() {
        return file;
    }

    /** The same for two files that reach a database in the same way. */
    List<String> identity() throws IOException {
        return List.of(url(), value("user", ""));
    }

    String url() throws IOException {
        String name = value("db_name", "");
        String url = values.containsKey("url")
                ? value("url", "")
                : dbms().equals("h2")
                        ? "jdbc:h2:" + Path.of(name).toAbsolutePath().normalize()
                        : "jdbc:postgresql://" + value("db_nodes", "localhost") + ":" + value("port", "5432") + "/"
                                + java.net.URLEncoder.encode(name, UTF_8);
        if (values.containsKey("url") && URL_PASSWORD.matcher(url).find()) throw new IOException(NO_URL_PASSWORD);
        return url;
    }

    /** What the driver is given besides the URL, the password among it. */
    Properties properties() throws IOException {
        Properties properties = new Properties();
        for (String key : values.keySet()) {
            if (key.startsWith(PROPERTY)) properties.setProperty(key.substring(PROPERTY.length()), value(key, ""));
            if (key.equals("user") || key.equals("password")) properties.setProperty(key, value(key, ""));
            if (key.equals("password_file"))
                properties.setProperty("password", Secrets.file(file.resolveSibling(value(key, ""))));
        }
        return properties;
    }

    String commitTable() {
        return values.getOrDefault("commit_table", "abovo_commits");
    }

    int connectSeconds() {
        return Integer.parseInt(values.getOrDefault("connect_timeout", "30"));
    }

    int lockSeconds() {
        return Integer.parseInt(values.getOrDefault("lock_timeout", "300"));
    }

    private String value(String key, String otherwise) throws IOException {
        Matcher variables = VARIABLE.matcher(values.getOrDefault(key, otherwise));
        StringBuilder value = new StringBuilder();
        while (variables.find())
            variables.appendReplacement(value, Matcher.quoteReplacement(Secrets.variable(variables.group(1))));
        return variables.appendTail(value).toString();
    }
}
