package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.type.RecordType;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.StringJoiner;

/** A table, and the column of each field that goes there. Its names are quoted. */
record Table(Database database, String name, RecordType format, SequencedMap<Integer, Column> columns) {
    static Table of(Database database, String given, RecordType format, List<Integer> fields) throws SQLException {
        String name = database.table(given);
        List<Column> matched =
                Column.matching(fields.stream().map(format::field).toList(), database.columns(name));
        SequencedMap<Integer, Column> columns = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) columns.put(fields.get(i), matched.get(i));
        return new Table(database, name, format, columns);
    }

    List<Integer> fields() {
        return List.copyOf(columns.keySet());
    }

    /** The columns of some fields, each followed by a suffix. */
    String list(List<Integer> fields, String suffix, String separator) throws SQLException {
        StringJoiner list = new StringJoiner(separator);
        for (int field : fields)
            list.add(database.quote(requireNonNull(columns.get(field)).name()) + suffix);
        return list.toString();
    }

    /** Its name, and those of all the columns in parentheses. */
    String withColumns() throws SQLException {
        return name + " (" + list(fields(), "", ", ") + ")";
    }

    String placeholders() {
        return String.join(", ", Collections.nCopies(columns.size(), "?"));
    }

    Sql insert() throws SQLException {
        return Sql.binding("insert into " + withColumns() + " values (" + placeholders() + ")", fields());
    }
}
