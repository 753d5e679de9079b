package dev.abovo.components.dataset;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import org.jspecify.annotations.Nullable;

/** The operator of {@link OutputFile}. Workers encode their batches in parallel, and take turns only to append them. */
final class FileWriting implements Operator {
    private final Wiring wiring;
    private final Evaluator evaluator;
    private final Destination destination;
    private final RecordCodec codec;
    private final @Nullable Routine select;
    private final @Nullable Transform conversion;
    private final @Nullable Port out;
    private final boolean inOrder;
    private final Gate gate;
    private final FileKind.Writing writing;
    private FileKind.@Nullable Writer writer;

    FileWriting(
            Wiring wiring,
            Evaluator evaluator,
            Destination destination,
            FileKind.Writing writing,
            @Nullable Routine select,
            @Nullable Transform conversion) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        this.destination = destination;
        this.writing = writing;
        codec = new RecordCodec(writing.format());
        this.select = select;
        this.conversion = conversion;
        out = wiring.ports().get("out");
        Flow input = wiring.node().inputs().getFirst();
        inOrder = input.order() != Flow.Order.FREE || input.diagnostic();
        gate = new Gate(wiring.workers());
    }

    @Override
    public Demand demand(int port) {
        Demand whole = (out == null ? new Demand() : out.demand()).add(writing.demand());
        if (conversion == null && select == null && whole.has(Batch.RECORD)) return whole;
        return evaluator.demand("reject", select).add(conversion == null ? whole : conversion.demand(0, whole));
    }

    @Override
    public Turns turns() {
        return evaluator.turns(Turns.PASS_ON);
    }

    @Override
    public void start() {
        writer = writing.open(wiring, destination, codec);
    }

    @Override
    public void accept(Worker worker, int port, Batch batch) {
        Rejects rejects = evaluator.begin(worker, batch);
        Subset records = rejects.filter(select, Subset.all(batch), false);
        if (conversion != null) records = rejects.transform(conversion, codec, records, new long[0], null);
        records = rejects.survivors(records);
        rejects.note(records, writing.check(records.batch()));
        rejects.judge(true);
        Batch written = rejects.survivors(records).batch();
        if (written.size() > 0) write(worker, written);
        if (out != null) out.push(worker, written);
        rejects.finish();
    }

    private void write(Worker worker, Batch batch) {
        Runnable append = requireNonNull(writer).encode(worker, batch);
        if (inOrder) gate.enter(worker);
        append.run();
        if (inOrder) gate.leave(worker, batch);
        writer.catchUp();
        wiring.meter().addWritten(batch.size());
    }

    @Override
    public void finish() {
        requireNonNull(writer).finish();
    }
}
