package dev.abovo.connectors.database;

import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.Field;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A column of a table or query. The type is one of {@link Types}. */
record Column(String name, int type, String typeName, int precision, int scale, boolean nullable) {
    static List<Column> of(ResultSetMetaData facts) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= facts.getColumnCount(); i++) {
            String typeName = facts.getColumnTypeName(i).toLowerCase(Locale.ROOT);
            // PostgreSQL's driver reports these as types that they are not.
            int type = switch (typeName) {
                case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
                case "bool" -> Types.BOOLEAN;
                case "money" -> Types.NUMERIC;
                case "uuid" -> Types.OTHER;
                default -> facts.getColumnType(i);
            };
            columns.add(new Column(
                    facts.getColumnLabel(i),
                    type,
                    typeName,
                    facts.getPrecision(i),
                    facts.getScale(i),
                    facts.isNullable(i) != ResultSetMetaData.columnNoNulls));
        }
        return columns;
    }

    /** The column for each field: the one of its name or else, ignoring case and all but letters and digits, the only one like it. */
    static List<Column> matching(List<Field> fields, List<Column> columns) throws SQLException {
        List<Column> matched = new ArrayList<>();
        for (Field field : fields) {
            List<Column> found = columns.stream()
                    .filter(column -> column.name.equals(field.name()))
                    .toList();
            if (found.isEmpty())
                found = columns.stream()
                        .filter(column -> loosely(column.name).equals(loosely(field.name())))
                        .toList();
            if (found.isEmpty())
                throw new SQLException("each field needs a column, but here is an "
                        + Spelling.unknown(
                                "column",
                                field.name(),
                                columns.stream().map(Column::name).toList()));
            if (found.size() > 1)
                throw new SQLException(
                        "several columns match the field '" + field.name() + "'; give them distinct names");
            matched.add(found.getFirst());
        }
        return matched;
    }

    private static String loosely(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    boolean isMoney() {
        return typeName.equals("money");
    }

    boolean isBinary() {
        return type == Types.BINARY || type == Types.VARBINARY || type == Types.LONGVARBINARY || type == Types.BLOB;
    }
}
