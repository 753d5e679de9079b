package dev.abovo.connectors.database;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A phase's rows in the commit table. They are written in its transaction, so they exist exactly if its changes do, and
 * are removed once its checkpoint says the same. Their format is in docs/connectors.md.
 */
final class CommitLog {
    /** The label of the phase's own row. No component can have it. */
    private static final String PHASE = "/";

    private static final String BEGUN = "1 begun";
    private static final String COMMITTED = "1 committed";

    private final Database database;
    private final String table;
    private final String run;
    private final int phase;
    private final boolean replay;

    /** Begins the transaction, or finds that an earlier run of the phase has committed it. */
    CommitLog(Database database, String name, String run, int phase) throws SQLException {
        this.database = database;

        this.run = run;
        this.phase = phase;
        provideTable(database.table(name));
        table = database.qualified(database.table(name));
        replay = !claim();
    }

    private void provideTable(String table) throws SQLException {
        if (hasTable(table)) return;
        try {
            database.execute(
                    "create table " + table
                            + " (run_id varchar(100) not null, phase integer not null, label varchar(300) not null, entry decimal(19) not null, place decimal(19) not null, detail varchar(4000) not null, primary key (run_id, phase, label, entry))");
            database.connection().commit();
        } catch (SQLException e) {
            database.connection().rollback();
            // Another job may have made it at the same moment.
            if (!hasTable(table))
                throw new SQLException(
                        "cannot create the commit table " + table + ": " + SqlErrors.reason(e)
                                + "; have it made as docs/connectors.md shows, or set commit_table in the .dbc file",
                        e);
        }
    }

    private boolean hasTable(String table) throws SQLException {
        try {
            database.columns(table);
            return true;
        } catch (SQLException missing) {
            database.connection().rollback();
            return false;
        }
    }

    /** The insert waits for a killed run's commit that is still under way, which a query would overlook. */
    private boolean claim() throws SQLException {
        try {
            add(PHASE, 0, 0, BEGUN);
            return true;
        } catch (SQLException e) {
            if (!String.valueOf(e.getSQLState()).startsWith("23")) throw e;
            database.connection().rollback();
        }
        String state = summary(PHASE);
        if (COMMITTED.equals(state)) return false;
        if (!BEGUN.equals(state))
            throw new SQLException("this version of Abovo cannot read what " + table
                    + " holds for this job; finish the job with the version that began it");
        // A script committed part of its work by defining something. It runs again from its start.
        removeRows();
        add(PHASE, 0, 0, BEGUN);
        return true;
    }

    Database database() {
        return database;
    }

    /** Whether the phase's changes are in the database already. */
    boolean isReplay() {
        return replay;
    }

    void add(String label, long entry, long place, String detail) throws SQLException {
        database.update(
                "insert into " + table + " (run_id, phase, label, entry, place, detail) values (?, ?, ?, ?, ?, ?)",
                run,
                phase,
                label,
                entry,
                place,
                detail);
    }

    /** A label's entry zero. */
    @Nullable
    String summary(String label) throws SQLException {
        return database.value(
                "select detail from " + table + " where run_id = ? and phase = ? and label = ? and entry = 0",
                run,
                phase,
                label);
    }

    /** A label's other entries, by their place. */
    Map<Long, Deque<String>> entries(String label) throws SQLException {
        Map<Long, Deque<String>> entries = new HashMap<>();
        try (PreparedStatement query = database.prepare(
                        "select place, detail from " + table
                                + " where run_id = ? and phase = ? and label = ? and entry > 0 order by entry",
                        run,
                        phase,
                        label);
                ResultSet rows = query.executeQuery()) {
            while (rows.next())
                entries.computeIfAbsent(rows.getLong(1), _ -> new ArrayDeque<>(1))
                        .add(rows.getString(2));
        }
        return entries;
    }

    /** SQL for an operator to run, which sets a label's summary. */
    String amendment(String label, String summary) {
        return "update " + table + " set detail = '" + summary + "' where run_id = '" + run + "' and label = '" + label
                + "' and entry = 0";
    }

    void commit() throws SQLException {
        if (replay) return;
        database.update(
                "update " + table + " set detail = ? where run_id = ? and phase = ? and label = ?",
                COMMITTED,
                run,
                phase,
                PHASE);
        database.commit();
    }

    private void removeRows() throws SQLException {
        database.update("delete from " + table + " where run_id = ? and phase = ?", run, phase);
    }

    /** The phase can no longer run again. */
    void close() {
        try (database) {
            removeRows();
            database.connection().commit();
        } catch (SQLException _) {
            // Rows that stay do no harm, since no later run has their id.
        }
    }
}
