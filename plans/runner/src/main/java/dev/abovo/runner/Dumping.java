package dev.abovo.runner;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Globals;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operator of {@code abovo dump}. A record on which the select expression fails is printed, so that it is seen. */
final class Dumping implements Operator {
    /** Ends the job once the last wanted record is printed. */
    static final class Done extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Gate gate;
    private final @Nullable Routine select;
    private final Globals globals;
    private final long start;
    private final long end;
    private final RecordTable table;
    private final int fields;
    private long seen;

    Dumping(Wiring wiring, DmlCompiler compiler, @Nullable Routine select, long start, long end, RecordTable table) {
        gate = new Gate(wiring.workers());
        globals = compiler.newGlobals(wiring.grant(0), wiring.node().depth());
        fields = wiring.node().inputs().getFirst().format().size();
        this.select = select;
        this.start = start;
        this.end = end;
        this.table = table;
    }

    @Override
    public Demand demand(int input) {
        Demand all = new Demand().add(Batch.ORIGIN);
        for (int field = 0; field < fields; field++) all.add(field);
        return all;
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        boolean early = select == null || !select.isStateful();
        long wanted = early ? wanted(batch) : 0;
        gate.enter(worker);
        if (!early) wanted = wanted(batch);
        for (int row = 0; row < batch.size(); row++) {
            if (++seen >= start && Mem.word(wanted, row) == Operators.TRUE) table.add(seen, batch, row);
            if (seen == end) throw new Done();
        }
    }

    private long wanted(Batch batch) {
        if (select == null) return Columns.filled(batch.scratch(), Operators.TRUE, batch.size());
        Routine.Outcome outcome = select.run(new Routine.Arguments(List.of(batch), new long[0], globals, null));
        for (Routine.Failure failure : outcome.failures())
            Mem.setWord(outcome.outputs()[0], failure.row(), Operators.TRUE);
        return outcome.outputs()[0];
    }
}
