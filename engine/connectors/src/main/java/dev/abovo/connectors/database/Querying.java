package dev.abovo.connectors.database;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operator of {@link JoinWithDb}. Its queries go over one connection, in record order. */
final class Querying extends TurnTaking {
    record Plan(Sql query, RowFormat rows, Transform transform, boolean keepsUnmatched) {}

    private record Open(Database database, Account account, BoundStatement query, Scratch scratch) {}

    private final Plan plan;
    private final Evaluator evaluator;
    private final Port out;
    private final Port unused;
    private final Gate gate;
    private @Nullable Open open;
    private JdbcCursor.@Nullable Selection selection;

    Querying(Session.Member member, Plan plan, Evaluator evaluator) {
        super(member);
        this.plan = plan;
        this.evaluator = evaluator;
        out = wiring.port("out");
        unused = wiring.port("unused");
        gate = new Gate(wiring.workers());
    }

    @Override
    Demand needs() {
        Demand demand = evaluator
                .demand("reject")
                .add(unused.demand())
                .add(plan.transform().demand(0, out.demand()));
        for (int field : plan.query().fields()) demand.add(field);
        return demand;
    }

    private Open open() throws SQLException {
        if (open == null) {
            Account account = member.account();
            Database database = member.followsChanges() ? member.transaction() : member.connect();
            open = new Open(
                    database,
                    account,
                    new BoundStatement(database, plan.query(), Map.of()),
                    wiring.job().newScratch(wiring.grant(0)));
        }
        return open;
    }

    @Override
    void process(Worker worker, Batch batch) throws SQLException {
        Values values = new Values(
                wiring.node().inputs().getFirst().format(), plan.query().fields(), batch);
        Map<Integer, RecordError> invalid = new HashMap<>();
        for (Routine.Failure failure : values.invalid()) invalid.putIfAbsent(failure.row(), failure.error());
        gate.enter(worker);
        Open open = open();
        Pairs pairs = new Pairs(worker, batch, open);
        // A query that fails would otherwise spoil the whole transaction.
        Savepoint before = open.database().connection().setSavepoint();
        for (int row = 0; row < batch.size(); row++) {
            RecordError error = invalid.get(row);
            try {
                if (error == null && query(open.query().with(values, row), row, pairs)) continue;
            } catch (SQLException e) {
                if (!SqlErrors.isRefusal(e)) throw e;
                open.database().connection().rollback(before);
                error = new RecordError("the database refused its query: " + SqlErrors.reason(e));
            }
            pairs.addUnmatched(row, error);
        }
        open.database().release(before);
        pairs.flush();
        gate.leave(worker, batch);
    }

    /** Whether it gave any row. */
    private boolean query(PreparedStatement query, int row, Pairs pairs) throws SQLException {
        query.setFetchSize(JdbcCursor.FETCH_ROWS);
        boolean matched = false;
        try (ResultSet result = query.executeQuery()) {
            if (selection == null)
                selection = JdbcCursor.Selection.of(result, plan.rows().type().fields());
            for (Cursor cursor = new JdbcCursor(result, selection); cursor.next(pairs.results); matched = true)
                pairs.added(row, Operators.TRUE);
            return matched;
        } catch (SQLException e) {
            // Part of its result has gone on, so it is too late to reject the record.
            throw matched ? new SQLException(SqlErrors.reason(e), e) : e;
        }
    }

    @Override
    void complete() throws SQLException {
        open().account().settle("");
    }

    /** The rows of queries, each with the record that asked for it. A record without any has one of NULLs. */
    private final class Pairs {
        private final Worker worker;
        private final Batch records;
        private final Open open;
        private final List<Routine.Failure> failures = new ArrayList<>();
        private TextRows results;
        private final long askers;
        private final long presence;

        Pairs(Worker worker, Batch records, Open open) {
            this.worker = worker;
            this.records = records;
            this.open = open;
            results = noResults();
            askers = records.scratch().column(results.capacity());
            presence = records.scratch().column(results.capacity());
        }

        private TextRows noResults() {
            open.scratch().reset();
            return new TextRows(
                    open.scratch(), plan.rows().type().size(), wiring.job().options());
        }

        void addUnmatched(int row, @Nullable RecordError error) {
            if (error != null) failures.add(new Routine.Failure(results.size(), error));
            results.addNulls();
            added(row, Word.NULL);
        }

        void added(int row, long present) {
            Mem.setWord(askers, results.size() - 1, row);
            Mem.setWord(presence, results.size() - 1, present);
            if (results.isFull()) flush();
        }

        void flush() {
            if (results.size() == 0) return;
            open.account().count(results.hashes(), results.size());
            Batch found = plan.rows().records(results, false, failures);
            Subset all = Subset.all(records.select(askers, results.size(), open.scratch(), false));
            Rejects rejects = evaluator.begin(worker, all.batch());
            rejects.note(all, failures);
            Subset joined = rejects.survivors(plan.keepsUnmatched() ? all : all.where(presence, Operators.TRUE));
            List<Batch> inputs =
                    List.of(joined.batch(), joined.rows() == 0 ? found : found.select(joined.rows(), joined.size()));
            long present = joined.pick(presence);
            Routine.Outcome outcome =
                    rejects.run(plan.transform().routine(), joined, inputs, new long[] {present, present}, null);
            rejects.judge(true);
            out.push(
                    worker,
                    rejects.survivors(joined.with(plan.transform().records(out.codec(), inputs, outcome)))
                            .batch());
            if (!plan.keepsUnmatched())
                unused.push(
                        worker,
                        rejects.survivors(all.where(presence, Word.NULL)).batch());
            rejects.finish();
            failures.clear();
            results = noResults();
        }
    }
}
