package dev.abovo.connectors.database;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.FlowBuffer;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** An operator that uses a database for each record. If it must wait for its turn, it holds its input until that ends. */
abstract class TurnTaking implements Operator {
    private static final long HELD_BYTES = 1 << 20;

    final Session.Member member;
    final Wiring wiring;
    private @Nullable FlowBuffer held;

    TurnTaking(Session.Member member) {
        this.member = member;
        wiring = member.wiring();
    }

    abstract Demand needs();

    /** Called from workers, several at once. */
    abstract void process(Worker worker, Batch batch) throws SQLException;

    abstract void complete() throws SQLException;

    final RowLayout layout() {
        return wiring.node().inputs().getFirst().rowLayout(needs());
    }

    @Override
    public final Demand demand(int input) {
        return needs().add(layout().demand());
    }

    @Override
    public final void start() {
        if (member.waitsForItsTurn()) held = new FlowBuffer(wiring, layout(), HELD_BYTES);
    }

    @Override
    public final void accept(Worker worker, int input, Batch batch) {
        if (held != null) {
            held.send(worker, 0, batch);
        } else {
            tryProcess(worker, batch);
        }
    }

    private void tryProcess(Worker worker, Batch batch) {
        try {
            process(worker, batch);
        } catch (SQLException e) {
            throw SqlErrors.failure(wiring, e);
        }
    }

    @Override
    public final void finish() {
        if (held != null) held.drain(this::tryProcess);
        try {
            complete();
        } catch (SQLException e) {
            throw SqlErrors.failure(wiring, e);
        }
    }
}
