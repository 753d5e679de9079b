package dev.abovo.connectors.database;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import java.sql.Types;
import java.util.List;
import java.util.Locale;

/** Writes the record format that holds a table's rows. */
final class TableDml {
    private TableDml() {}

    static String of(List<Column> columns) {
        StringBuilder dml = new StringBuilder("record\n");
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String type = type(column, i == columns.size() - 1 ? "\"\\n\"" : "\"\\x01\"");
            // An empty text is not NULL, so it cannot be the marker.
            String marker = type.startsWith("string") || type.startsWith("void") ? "\"\\\\N\"" : "\"\"";
            dml.append("  ")
                    .append(type)
                    .append(' ')
                    .append(name(column.name()))
                    .append(column.nullable() ? " = NULL(" + marker + ")" : "")
                    .append(";\n");
        }
        return dml.append("end;\n").toString();
    }

    private static String type(Column column, String delimiter) {
        return switch (column.type()) {
            case Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
                "decimal(" + delimiter + ")";
            case Types.NUMERIC, Types.DECIMAL ->
                "decimal(" + delimiter
                        + (column.scale() > 0 && column.scale() <= Math.min(column.precision(), 30)
                                ? "." + column.scale()
                                : "")
                        + ")";
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> "real(8)";
            case Types.DATE -> "date(\"YYYY-MM-DD\")(" + delimiter + ")";
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                "datetime(\"YYYY-MM-DD HH24:MI:SS"
                        + (column.scale() > 0 ? "." + "N".repeat(Math.min(6, column.scale())) : "") + "\")(" + delimiter
                        + ")";
            default -> (column.isBinary() ? "void(" : "string(") + delimiter + ")";
        };
    }

    /** A name that DML allows, and that still matches its column. */
    private static String name(String column) {
        String name = (column.equals(column.toUpperCase(Locale.ROOT)) ? column.toLowerCase(Locale.ROOT) : column)
                .replaceAll("\\W", "_");
        try {
            Program.parse(SourceText.of(column, "record string(1) " + name + "; end"))
                    .format();
            return name;
        } catch (PlanError notAName) {
            return "_" + name;
        }
    }
}
