package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.List;

/** Inserts each record into a table. */
public final class OutputTable extends DatabaseComponent {
    public OutputTable() {
        super(
                "output-table",
                Inputs.ONE,
                Node.Role.CHECKS,
                "table",
                "truncate",
                "interface",
                "select",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        String name = definition.required("table").text();
        RecordType format = definition.input().format();
        List<Integer> fields = columnFields(format, definition.position());
        boolean mayCopy = definition.choice("interface", "utility", "api").equals("utility");
        return Loading.plan(definition, new Loading.Plan(fields, name, definition.flag("truncate", false), database -> {
            Table table = Table.of(database, name, format, fields);
            Target copy = mayCopy ? CopyLoad.of(table) : null;
            return copy != null ? copy : new Statements(database, table.insert(), null, table.columns(), false);
        }));
    }
}
