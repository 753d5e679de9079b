package dev.abovo.connectors.database;

import dev.abovo.memory.Rows;
import dev.abovo.runtime.Worker;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a statement for each row and, if there is a second, that one for each row for which the first changed nothing. */
final class Statements implements Target {
    private final BoundStatement first;
    private final @Nullable BoundStatement second;
    private final boolean mustMatch;
    private final String work;

    Statements(Database database, Sql first, @Nullable Sql second, Map<Integer, Column> columns, boolean mustMatch)
            throws SQLException {
        this.first = new BoundStatement(database, first, columns);
        this.second = second == null ? null : new BoundStatement(database, second, columns);
        this.mustMatch = mustMatch;
        work = first.text() + (second == null ? "" : second.text());
    }

    @Override
    public String work() {
        return work;
    }

    @Override
    public Rows prepare(Worker worker, Values values) {
        return (from, to) -> {
            int[] changed = second == null ? first.executeBatch(values, from, to) : oneByOne(second, values, from, to);
            List<Integer> unmatched = new ArrayList<>();
            for (int row = from; mustMatch && row < to; row++) {
                if (changed[row - from] == 0) unmatched.add(row);
            }
            return unmatched;
        };
    }

    /** A row may update the one that was inserted just before it, and only the database can tell. */
    private int[] oneByOne(BoundStatement otherwise, Values values, int from, int to) throws SQLException {
        int[] changed = new int[to - from];
        for (int row = from; row < to; row++) {
            int count = first.with(values, row).executeUpdate();
            changed[row - from] =
                    count > 0 ? count : otherwise.with(values, row).executeUpdate();
        }
        return changed;
    }
}
