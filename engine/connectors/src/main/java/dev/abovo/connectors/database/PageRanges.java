package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.runtime.Worker;
import dev.abovo.runtime.Workers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals out the pages of a PostgreSQL table in turn, to connections that all see one snapshot of it. Each asks for its next
 * range as soon as it has read one, so that the server works while the rows go downstream.
 */
final class PageRanges {
    /** From version 14, a range of pages is read without scanning the others. */
    private static final String SUITS = """
            select 1 from pg_class where oid = ?::regclass and relkind = 'r' and not relhassubclass
            and has_table_privilege(oid, 'select') and current_setting('server_version_num')::int >= 140000""";

    private static final int USUAL_PAGE_BYTES = 8192;

    /** The range that one connection is at. */
    final class Range {
        private final Database database;
        private long first;
        private @Nullable Cursor cursor;
        private volatile boolean claimed;

        private Range(Database database) {
            this.database = database;
        }

        Cursor cursor() {
            return requireNonNull(cursor);
        }

        private void open(long page) throws SQLException {
            first = page;
            if (page < pages)
                cursor = new CopyCursor(
                        database,
                        requireNonNull(selection),
                        table + " where ctid >= '(" + page + ",0)' and ctid < '(" + (page + step) + ",0)'");
            claimed = false;
        }

        /** Gives the connection back, once its cursor has ended. */
        void advance() throws SQLException {
            open(first + step * ranges.size());
        }
    }

    private final Workers workers;
    private final String table;
    private final List<Range> ranges = new ArrayList<>();
    private CopyCursor.@Nullable Selection selection;
    private final long pages;
    private final long step;
    private long claims;

    static boolean suit(Database database, String table) throws SQLException {
        return database.value(SUITS, table) != null;
    }

    PageRanges(Session.Member member, Database leader, String table, long connections) throws SQLException {
        workers = member.wiring().workers();
        this.table = table;
        step = Math.max(1, 2 * member.wiring().job().options().morselBytes() / USUAL_PAGE_BYTES);
        leader.connection().rollback();
        // The lock comes before the snapshot, to which a table that is truncated later would look empty.
        begin(leader, "lock table " + table + " in access share mode");
        String snapshot = requireNonNull(leader.value("select pg_export_snapshot()"));
        pages = Long.parseLong(requireNonNull(
                leader.value("select pg_relation_size(?::regclass) / current_setting('block_size')::int", table)));
        try {
            while (ranges.size() < Math.min(connections, pages / step)) {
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
        ranges.add(new Range(database));
    }

    void start(CopyCursor.Selection columns) throws SQLException {
        selection = columns;
        for (int i = 0; i < ranges.size(); i++) ranges.get(i).open(i * step);
    }

    /** Null at the end. Only earlier morsels hold connections, so waiting for one is safe. */
    @Nullable
    Range claim(Worker worker) {
        if (claims * step >= pages) return null;
        Range range = ranges.get((int) (claims++ % ranges.size()));
        workers.await(worker, () -> !range.claimed);
        range.claimed = true;
        return range;
    }
}
