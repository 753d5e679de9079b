package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs a script, as part of its phase's transaction. */
public final class RunSql extends DatabaseComponent {
    public RunSql() {
        super("run-sql", Inputs.NONE, Node.Role.CHECKS, "sql");
    }

    @Override
    public Blueprint plan(Definition definition) {
        List<Sql> script = Sql.script(definition, definition.required("sql"));
        Function<Wiring, Session.Member> members = member(definition, true);
        String work = script.stream().map(Sql::text).collect(Collectors.joining(";"));
        return wiring -> {
            Session.Member member = members.apply(wiring);
            return new Change(member, work, database -> run(script, database, member.isOnlyWriter()));
        };
    }

    private static void run(List<Sql> script, Database database, boolean alone) throws SQLException {
        if (database.commitsOnDefinition()) requireNoEarlyCommit(script, alone);
        for (int i = 0; i < script.size(); i++) {
            try (PreparedStatement statement = script.get(i).prepare(database)) {
                // So that a query's rows, which nothing reads, are computed but not kept.
                statement.setFetchSize(JdbcCursor.FETCH_ROWS);
                if (statement.execute()) skip(statement.getResultSet());
            } catch (SQLException e) {
                throw new SQLException("statement " + (i + 1) + ": " + SqlErrors.reason(e), e.getSQLState(), e);
            }
        }
    }

    private static void skip(ResultSet rows) throws SQLException {
        for (boolean more = true; more; ) more = rows.next();
    }

    private static void requireNoEarlyCommit(List<Sql> script, boolean alone) throws SQLException {
        boolean changed = !alone;
        for (Sql statement : script) {
            if (changed && statement.defines())
                throw new SQLException(
                        "in this database '" + statement.verb()
                                + "' commits at once, which would commit the phase's other changes with it; put such statements first, in a phase in which no other component changes this database");
            changed |= !statement.defines();
        }
    }
}
