package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.util.function.Function;

/** Empties a table, as part of its phase's transaction. */
public final class TruncateTable extends DatabaseComponent {
    public TruncateTable() {
        super("truncate-table", Inputs.NONE, Node.Role.CHECKS, "table");
    }

    @Override
    public Blueprint plan(Definition definition) {
        String name = definition.required("table").text();
        Function<Wiring, Session.Member> member = member(definition, true);
        return wiring -> new Change(member.apply(wiring), name, database -> database.empty(database.table(name)));
    }
}
