package dev.abovo.perf;

import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;

/** The main peer, in this process. It is told the type of every column, so that it spends no time guessing. */
final class DuckDb implements AutoCloseable {
    private static final String WHOLE_LINES =
            "auto_detect = false, header = false, quote = '', delim = '\u0001', columns = {line: 'VARCHAR'}";

    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    DuckDb() throws SQLException {
        execute("SET autoinstall_known_extensions = false");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first value that a query gives. */
    String value(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }

    /** Writes the kind of file that the name's ending stands for, or else fields between bars. */
    void copy(String query, Path file) throws SQLException {
        boolean typed = file.toString().matches(".*\\.(csv|jsonl|parquet)");
        execute("COPY (%s) TO '%s' %s"
                .formatted(query, file, typed ? "" : "(FORMAT csv, HEADER false, DELIMITER '|', QUOTE '')"));
    }

    /** A hash of the lines of a file or folder, which depends on their order only if that matters. */
    String digest(Path result, boolean ordered) throws SQLException {
        String lines = result.toString().endsWith(".parquet")
                ? "(SELECT concat_ws('|', *COLUMNS(*)) AS line FROM '" + result + "')"
                : "read_csv('%s%s', %s)".formatted(result, Files.isDirectory(result) ? "/**" : "", WHOLE_LINES);
        return value("SELECT count(*) || ':' || coalesce(sum(hash), 0) FROM (SELECT hash(line, %s) AS hash FROM %s)"
                .formatted(ordered ? "row_number() OVER ()" : "0", lines));
    }

    /** The query that reads a file with the fields of a DML format. Records of fixed width come as one {@code line}. */
    static String source(Path file, Path dml) throws IOException {
        RecordType format = Program.parse(SourceText.of(dml.toString(), Files.readString(dml)))
                .format();
        String columns = format.fields().stream()
                .map(field -> field.name() + ": '" + sqlType(field.type()) + "'")
                .collect(Collectors.joining(", ", "columns = {", "}"));
        FieldType first = format.field(0).type();
        String name = file.toString();
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "parquet" -> "FROM '" + file + "'";
            case "jsonl" -> "FROM read_json('%s', format = 'newline_delimited', %s)".formatted(file, columns);
            case "csv" ->
                "FROM read_csv('%s', auto_detect = false, header = true, quote = '\"', escape = '\"', %s)"
                        .formatted(file, columns);
            default ->
                first.isDelimited()
                        ? "FROM read_csv('%s', auto_detect = false, header = false, quote = '', delim = '%s', %s)"
                                .formatted(file, first.delimiter(), columns)
                        : "FROM read_csv('%s', %s)".formatted(file, WHOLE_LINES);
        };
    }

    private static String sqlType(FieldType type) {
        return switch (type.kind()) {
            case DECIMAL -> {
                if (type.digits() > 18) yield "DECIMAL(38, " + Math.max(0, type.scale()) + ")";
                yield type.scale() > 0 ? "DECIMAL(15, " + type.scale() + ")" : "BIGINT";
            }
            case DATE -> "DATE";
            case DATETIME -> "TIMESTAMP";
            default -> "VARCHAR";
        };
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
