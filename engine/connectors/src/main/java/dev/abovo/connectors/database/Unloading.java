package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.Field;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The operator of {@link InputTable}. A morsel is a range of a table's pages, or else the next rows of one cursor. */
final class Unloading implements Operator {
    /** @param table what is read if there is no query */
    record Plan(String table, @Nullable Sql query, long connections, RowFormat rows, Transform assignment) {}

    private static final Set<String> SUBQUERY_VERBS = Set.of("select", "with", "values", "table", "(");

    private final Session.Member member;
    private final Wiring wiring;
    private final Plan plan;
    private final Evaluator evaluator;
    private final List<Field> fields;
    private @Nullable Account account;
    private boolean more = true;

    Unloading(Session.Member member, Plan plan, Evaluator evaluator) {
        this.member = member;
        this.plan = plan;
        this.evaluator = evaluator;
        wiring = member.wiring();
        fields = plan.rows().type().fields();
    }

    @Override
    public void finish() {
        try {
            Account opened = member.account();
            account = opened;
            Database database = member.followsChanges() ? member.transaction() : member.connect();
            Origins.Chunks chunks =
                    wiring.job().origins().beginFile(plan.query() == null ? "table " + plan.table() : "the query", 0);
            if (plan.query() == null) {
                unloadTable(database, chunks);
            } else {
                pump(open(database, plan.query()), chunks);
            }
            opened.settle("");
        } catch (SQLException e) {
            throw SqlErrors.failure(wiring, e);
        }
    }

    /** COPY is faster, but takes no bound values. */
    private Cursor open(Database database, Sql query) throws SQLException {
        if (database.isPostgres()
                && query.arguments().isEmpty()
                && SUBQUERY_VERBS.contains(query.verb())
                && !query.text().contains("?")) {
            try (PreparedStatement described = query.prepare(database)) {
                ResultSetMetaData columns = described.getMetaData();
                if (columns == null) throw new SQLException("the query gives no rows; to change a table, use run-sql");
                return new CopyCursor(
                        database, selection(database, Column.of(columns)), "(" + query.text() + ") abovo_query");
            }
        }
        return JdbcCursor.open(database, query, fields);
    }

    /** The digest of a kept account is that of the rows' text. */
    private CopyCursor.Selection selection(Database database, List<Column> columns) throws SQLException {
        return CopyCursor.Selection.of(
                database, fields, columns, requireNonNull(account).isKept());
    }

    private void unloadTable(Database database, Origins.Chunks chunks) throws SQLException {
        String table = database.table(plan.table());
        if (!database.isPostgres()) {
            StringJoiner query = new StringJoiner(", ", "select ", " from " + table);
            for (Column column : Column.matching(fields, database.columns(table)))
                query.add(database.quote(column.name()));
            pump(JdbcCursor.open(database, Sql.binding(query.toString(), List.of()), fields), chunks);
        } else if (member.followsChanges() || !PageRanges.suit(database, table)) {
            pump(new CopyCursor(database, selection(database, database.columns(table)), table), chunks);
        } else {
            PageRanges ranges = new PageRanges(
                    member,
                    database,
                    table,
                    Math.min(plan.connections(), wiring.workers().count()));
            // The table is locked by now, so its columns keep their types.
            ranges.start(selection(database, database.columns(table)));
            pump(ranges, chunks);
        }
    }

    private TextRows noRows(Scratch scratch) {
        return new TextRows(scratch, fields.size(), wiring.job().options());
    }

    private void pump(Cursor cursor, Origins.Chunks chunks) {
        wiring.pump(worker -> {
            if (!more) return null;
            TextRows rows = noRows(worker.scratch());
            try {
                more = cursor.fill(rows);
            } catch (SQLException e) {
                throw SqlErrors.failure(wiring, e);
            }
            long origin = chunks.next();
            wiring.job().origins().counted(origin, rows.size());
            return () -> push(worker, rows, origin, true);
        });
    }

    private void pump(PageRanges ranges, Origins.Chunks chunks) {
        Grant grant = wiring.grant(0);
        Scratch[] scratches = new Scratch[wiring.workers().count()];
        Arrays.setAll(scratches, _ -> wiring.job().newScratch(grant));
        wiring.pump(worker -> {
            PageRanges.Range range = ranges.claim(worker);
            if (range == null) return null;
            long origin = chunks.next();
            return () -> {
                try {
                    unload(worker, range, origin, scratches[worker.index()]);
                } catch (SQLException e) {
                    throw SqlErrors.failure(wiring, e);
                }
            };
        });
    }

    /** Long values are stored outside a table's pages, so a range may hold any number of bytes. */
    private void unload(Worker worker, PageRanges.Range range, long origin, Scratch scratch) throws SQLException {
        int count = 0;
        for (boolean last = false; !last; scratch.reset()) {
            TextRows rows = noRows(scratch);
            last = !range.cursor().fill(rows);
            if (last) {
                range.advance();
                wiring.job().origins().counted(origin, count + rows.size());
            }
            push(worker, rows, origin + count, last);
            count += rows.size();
        }
    }

    private void push(Worker worker, TextRows rows, long firstOrigin, boolean last) {
        if (rows.size() == 0) return;
        wiring.meter().addReceived(rows.size());
        if (requireNonNull(account).isKept()) account.count(rows.hashes(), rows.size());
        long origins = Columns.sequence(rows.scratch(), firstOrigin, rows.size());
        List<Routine.Failure> invalid = new ArrayList<>();
        Subset all = Subset.all(plan.rows().records(rows, last, invalid).withStored(Batch.ORIGIN, origins));
        Rejects rejects = evaluator.begin(worker, lines(rows, origins, last));
        plan.rows().findMarkers(rows, invalid);
        rejects.note(all, invalid);
        Port out = wiring.port("out");
        Subset records = rejects.transform(plan.assignment(), out.codec(), all, new long[0], null);
        rejects.judge(true);
        out.push(worker, rejects.survivors(records).batch());
        rejects.finish();
    }

    /** The rows as the reject port carries them, made only if one goes there. */
    private Batch lines(TextRows rows, long origins, boolean last) {
        return new Batch(wiring.port("reject").codec(), rows.scratch(), rows.size(), last) {
            @Override
            public boolean holdsBytes(int column) {
                return column != RECORD;
            }

            @Override
            protected long loadStored(int column) {
                return column == ORIGIN ? origins : rows.lines(Columns.sequence(scratch(), 0, size()), size());
            }

            @Override
            protected long selectStored(int column, long chosen, int count, Scratch into) {
                return column == ORIGIN ? super.selectStored(column, chosen, count, into) : rows.lines(chosen, count);
            }
        };
    }
}
