package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a flow to a {@link Target} in record order. Each batch goes under a savepoint; if the database refuses it, its
 * halves are tried in turn, down to the single rows that are to blame. A target that streams is first trusted with many
 * batches at a time.
 */
final class Loading extends TurnTaking {
    /**
     * @param table null if only the user's SQL names it
     * @param empties whether to empty the table first
     */
    record Plan(List<Integer> fields, @Nullable String table, boolean empties, Target.Opener opener) {}

    /** @param oneStream whether to send all rows as one statement, since any refusal would fail the job */
    private record Open(Database database, Account account, Target target, boolean oneStream) {}

    private interface Attempt {
        void run() throws SQLException;
    }

    private final Plan plan;
    private final Evaluator evaluator;
    private final Threshold threshold;
    private final @Nullable Routine select;
    private final Flow input;
    private final Gate gate;
    private @Nullable Open open;
    private @Nullable Unconfirmed unconfirmed;
    private @Nullable Savepoint confirmed;
    private long rowsBefore;

    private Loading(
            Session.Member member, Plan plan, DmlCompiler compiler, Threshold threshold, @Nullable Routine select) {
        super(member);
        this.plan = plan;
        this.threshold = threshold;
        this.select = select;
        evaluator = new Evaluator(wiring, compiler, threshold);
        input = wiring.node().inputs().getFirst();
        gate = new Gate(wiring.workers());
    }

    static Blueprint plan(Definition definition, Plan plan) {
        Threshold threshold = definition.rejects(definition.inputs());
        Routine select = definition.select();
        Function<Wiring, Session.Member> member = DatabaseComponent.member(definition, true);
        return wiring -> new Loading(member.apply(wiring), plan, definition.compiler(), threshold, select);
    }

    @Override
    Demand needs() {
        Demand demand = evaluator.demand("reject", select);
        for (int field : plan.fields()) demand.add(field);
        return demand;
    }

    /** As late as possible, so that the table is not locked while the records are still being sorted. */
    private synchronized Open open() throws SQLException {
        if (open == null) {
            Account account = member.account();
            Database database = member.transaction();
            Target target = plan.opener().open(database);
            if (plan.table() != null && !account.isReplay()) {
                String table = database.table(plan.table());
                if (plan.empties()) database.empty(table);
                database.noteLoad(table, wiring.node().label());
            }
            boolean anyRefusalFails = threshold.limit() == 0
                    && !threshold.hasRamp()
                    && !wiring.port("reject").isConnected()
                    && !wiring.port("error").isConnected();
            if (target.streams() && !anyRefusalFails && !account.isReplay())
                unconfirmed = new Unconfirmed(wiring, layout());
            open = new Open(database, account, target, target.streams() && anyRefusalFails);
        }
        return open;
    }

    @Override
    void process(Worker worker, Batch batch) throws SQLException {
        Open open = open();
        Rejects rejects = evaluator.begin(worker, batch);
        Subset rows = rejects.filter(select, Subset.all(batch), false);
        rejects.note(rows, values(rows).invalid());
        rows = rejects.survivors(rows);
        rejects.note(rows, open.target().unfit(values(rows)));
        rows = rejects.survivors(rows);

        Values values = values(rows);
        long hashes = values.hashes();
        open.account().count(hashes, rows.size());
        Target.Rows ready = open.target().prepare(worker, values);
        if (unconfirmed != null) {
            long packed = unconfirmed.pack(batch);
            gate.enter(worker);
            if (confirmed == null) confirmed = open.database().connection().setSavepoint();
            ready.write(0, rows.size());
            unconfirmed.add(packed, rows, rejects.failures());
            if (unconfirmed.isFull()) confirm(worker, open, unconfirmed);
            gate.leave(worker, batch);
        } else {
            gate.enter(worker);
            List<Routine.Failure> refused = write(open, ready, hashes, rows.size());
            gate.leave(worker, batch);
            conclude(rejects, rows, refused, true);
        }
    }

    private void conclude(Rejects rejects, Subset rows, List<Routine.Failure> refused, boolean onlyAccount) {
        wiring.meter().addWritten(rows.size() - refused.size());
        rejects.note(rows, refused);
        rejects.judge(onlyAccount);
        rejects.finish();
    }

    /** Ends the statement. If the database refuses it, its batches go again one by one. Only now do their rejects leave. */
    private void confirm(Worker worker, Open open, Unconfirmed held) throws SQLException {
        if (confirmed == null) return;
        boolean accepted = refusal(open.database(), confirmed, open.target()::end) == null;
        confirmed = null;
        for (Unconfirmed.Sent sent : held.batches()) {
            if (accepted) rowsBefore += sent.count();
            if (accepted && sent.failures().isEmpty() && !threshold.hasRamp()) {
                wiring.meter().addWritten(sent.count());
                continue;
            }
            Subset all = Subset.all(held.restore(sent));
            Rejects rejects = evaluator.begin(worker, all.batch());
            rejects.note(all, sent.failures());
            Subset rows = all.select(sent.rows(), sent.count());
            List<Routine.Failure> refused = List.of();
            if (!accepted) {
                Values values = values(rows);
                refused = write(open, open.target().prepare(worker, values), values.hashes(), rows.size());
            }
            conclude(rejects, rows, refused, false);
        }
        held.clear(accepted);
    }

    private Values values(Subset rows) {
        return new Values(input.format(), plan.fields(), rows.batch());
    }

    private List<Routine.Failure> write(Open open, Target.Rows rows, long hashes, int count) throws SQLException {
        Map<Integer, String> reasons = new TreeMap<>();
        if (open.account().isReplay()) {
            for (int row = 0; row < count; row++) {
                String reason = open.account().earlierRefusal(place(hashes, row));
                if (reason != null) reasons.put(row, reason);
            }
        } else if (open.oneStream()) {
            rows.write(0, count);
        } else if (count > 0) {
            isolate(open, rows, 0, count, reasons);
            for (Map.Entry<Integer, String> each : reasons.entrySet())
                open.account().refused(place(hashes, each.getKey()), each.getValue());
        }
        rowsBefore += count;
        List<Routine.Failure> refused = new ArrayList<>();
        reasons.forEach((row, reason) -> refused.add(new Routine.Failure(row, new RecordError(reason))));
        return refused;
    }

    /** A row's number or, where another run may bring the rows in another order, its hash. */
    private long place(long hashes, int row) {
        return input.order() == Flow.Order.FIXED && input.depth() == 1 ? rowsBefore + row : Mem.word(hashes, row);
    }

    private static void isolate(Open open, Target.Rows rows, int from, int to, Map<Integer, String> reasons)
            throws SQLException {
        SQLException refusal =
                refusal(open.database(), open.database().connection().setSavepoint(), () -> {
                    for (int row : rows.write(from, to))
                        reasons.put(row, "the statement changed no row; if that is in order, set unmatched: ignore");
                    open.target().end();
                });
        if (refusal == null) return;
        if (to - from == 1) {
            reasons.put(from, "the database refused it: " + SqlErrors.reason(refusal));
        } else {
            isolate(open, rows, from, (from + to) / 2, reasons);
            isolate(open, rows, (from + to) / 2, to, reasons);
        }
    }

    /** Null if the attempt succeeds. If a row is refused, all since the savepoint is undone. */
    private static @Nullable SQLException refusal(Database database, Savepoint before, Attempt attempt)
            throws SQLException {
        SQLException refusal = null;
        try {
            attempt.run();
        } catch (SQLException e) {
            if (!SqlErrors.isRefusal(e)) throw e;
            database.connection().rollback(before);
            refusal = e;
        }
        database.release(before);
        return refusal;
    }

    private static void endStream(Target target) throws SQLException {
        try {
            target.end();
        } catch (SQLException e) {
            if (!SqlErrors.isRefusal(e)) throw e;
            throw new SQLException(
                    "the database refused " + SqlErrors.row(e) + " of the load: " + SqlErrors.reason(e)
                            + "; correct the record, or set reject-threshold to go on past bad records",
                    e);
        }
    }

    @Override
    void complete() throws SQLException {
        Open open = open();
        Unconfirmed held = unconfirmed;
        if (held != null) {
            wiring.workers().once(worker -> {
                try {
                    confirm(worker, open, held);
                } catch (SQLException e) {
                    throw SqlErrors.failure(wiring, e);
                }
            });
        }
        endStream(open.target());
        open.account()
                .settle((plan.empties() ? plan.table() : null) + " "
                        + open.target().work());
    }
}
