package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Updates the rows that each record matches, or else inserts it. */
public final class UpdateTable extends DatabaseComponent {
    /** It is also {@code continuous-update-table}, since a compute point commits as a phase does. */
    public UpdateTable(String type) {
        super(
                type,
                Inputs.ONE,
                Node.Role.CHECKS,
                "table",
                "key",
                "sql",
                "insert-sql",
                "unmatched",
                "select",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Setting sql = definition.optional("sql");
        for (String key : sql == null ? List.of("insert-sql", "unmatched") : List.of("table", "key")) {
            if (definition.optional(key) != null)
                throw definition
                        .required(key)
                        .position()
                        .error("give 'table' and 'key', or else 'sql' with any 'insert-sql' and 'unmatched'");
        }
        definition.dependsOnOrder("which update of a row is its last");
        return Loading.plan(definition, sql == null ? byKey(definition) : bySql(definition, sql));
    }

    private static Loading.Plan bySql(Definition definition, Setting sql) {
        Setting insertSql = definition.optional("insert-sql");
        Sql update = Sql.statement(definition, sql);
        Sql insert = insertSql == null ? null : Sql.statement(definition, insertSql);
        Set<Integer> used = new TreeSet<>(update.fields());
        if (insert != null) used.addAll(insert.fields());
        List<Integer> fields = List.copyOf(used);
        requireScalars(definition.input().format(), fields, sql.position());
        boolean mustMatch = definition.choice("unmatched", "reject", "ignore").equals("reject");
        return new Loading.Plan(
                fields, null, false, database -> new Statements(database, update, insert, Map.of(), mustMatch));
    }

    private static Loading.Plan byKey(Definition definition) {
        String name = definition.required("table").text();
        RecordType format = definition.input().format();
        List<Integer> fields = columnFields(format, definition.position());
        List<Integer> key =
                definition.key("key").fields().stream().map(KeyField::field).toList();
        if (key.isEmpty()) throw definition.required("key").position().error("an empty key would match every row");
        return new Loading.Plan(fields, name, false, database -> upsert(Table.of(database, name, format, fields), key));
    }

    private static Target upsert(Table table, List<Integer> key) throws SQLException {
        List<Integer> others =
                table.fields().stream().filter(field -> !key.contains(field)).toList();
        List<Integer> changed = others.isEmpty() ? key : others;
        String matching = " where " + table.list(key, " = ?", " and ");
        String update = "update " + table.name() + " set " + table.list(changed, " = ?", ", ") + matching;
        List<Integer> bound = new ArrayList<>(changed);
        bound.addAll(key);
        if (!table.database().isPostgres())
            return new Statements(table.database(), Sql.binding(update, bound), table.insert(), table.columns(), false);
        // As one statement it can go in batches, with no wait for each row's answer.
        bound.addAll(table.fields());
        // A trigger may skip the update of a row that is there, so the count alone does not tell.
        bound.addAll(key);
        String both = "with abovo_updated as (" + update + " returning 1) insert into " + table.withColumns()
                + " select " + table.placeholders() + " where not exists (select from abovo_updated)"
                + " and not exists (select from " + table.name() + matching + ")";
        return new Statements(table.database(), Sql.binding(both, bound), null, table.columns(), false);
    }
}
