package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.runtime.Worker;
import dev.abovo.runtime.Workers;
import java.sql.SQLException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Deals out the pages of a PostgreSQL table in order, to connections that all see one snapshot of it. */
final class PageRanges {
    /** From version 14, a range of pages is read without scanning the others. */
    private static final String SUITS = """
            select 1 from pg_class where oid = ?::regclass and relkind = 'r' and not relhassubclass
            and has_table_privilege(oid, 'select') and current_setting('server_version_num')::int >= 140000""";

    private static final int USUAL_PAGE_BYTES = 8192;

    /** Its connection is its own until it is released. */
    record Range(Database database, String condition, Runnable release) {}

    private final Workers workers;
    private final Queue<Database> idle = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private final long pages;
    private final long step;
    private long next;

    static boolean suit(Database database, String table) throws SQLException {
        return database.value(SUITS, table) != null;
    }

    PageRanges(Session.Member member, Database leader, String table, long connections) throws SQLException {
        workers = member.wiring().workers();
        step = Math.max(1, member.wiring().job().options().morselBytes() / USUAL_PAGE_BYTES);
        leader.connection().rollback();
        // The lock comes before the snapshot, to which a table that is truncated later would look empty.
        begin(leader, "lock table " + table + " in access share mode");
        String snapshot = requireNonNull(leader.value("select pg_export_snapshot()"));
        pages = Long.parseLong(requireNonNull(
                leader.value("select pg_relation_size(?::regclass) / current_setting('block_size')::int", table)));
        try {
            while (idle.size() < Math.min(connections, pages / step)) {
                // Without NOWAIT, it could queue behind a session that itself waits for the leader.
                begin(
                        member.connect(),
                        "set transaction snapshot '" + snapshot + "'; lock table " + table
                                + " in access share mode nowait");
            }
        } catch (SQLException noMore) {
            // The server has no connection or lock to spare. Fewer connections read the same rows.
        }
    }

    private void begin(Database database, String sql) throws SQLException {
        database.execute(
                "set transaction isolation level repeatable read; " + sql
                        + "; set local enable_seqscan = off; set local jit = off; set local max_parallel_workers_per_gather = 0");
        idle.add(database);
    }

    /** Null at the end. Only earlier morsels hold connections, so waiting for one is safe. */
    @Nullable
    Range claim(Worker worker) {
        if (next >= pages) return null;
        workers.await(worker, () -> !idle.isEmpty());
        Database database = idle.remove();
        long first = next;
        next += step;
        return new Range(
                database, " where ctid >= '(" + first + ",0)' and ctid < '(" + next + ",0)'", () -> idle.add(database));
    }
}
