package dev.abovo.components.dataset;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Demand;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;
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
    private List<Output> outputs = List.of();

    FileWriting(
            Wiring wiring,
            Evaluator evaluator,
            Destination destination,
            RecordCodec codec,
            @Nullable Routine select,
            @Nullable Transform conversion) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        this.destination = destination;
        this.codec = codec;
        this.select = select;
        this.conversion = conversion;
        out = wiring.ports().get("out");
        Flow input = wiring.node().inputs().getFirst();
        inOrder = input.order() != Flow.Order.FREE || input.diagnostic();
        gate = new Gate(wiring.workers());
    }

    @Override
    public Demand demand(int port) {
        Demand whole = (out == null ? new Demand() : out.demand()).add(Batch.RECORD);
        if (conversion == null && select == null) return whole;
        return evaluator.demand("reject", select).add(conversion == null ? whole : conversion.demand(0, whole));
    }

    @Override
    public Turns turns() {
        return evaluator.turns(Turns.PASS_ON);
    }

    @Override
    public void start() {
        outputs = destination.open(wiring);
        if (codec.type().isLines() && destination.continuesLine())
            outputs.getFirst().append(new byte[] {'\n'});
    }

    @Override
    public void accept(Worker worker, int port, Batch batch) {
        Rejects rejects = evaluator.begin(worker, batch);
        Subset records = rejects.filter(select, Subset.all(batch), false);
        if (conversion != null) records = rejects.transform(conversion, codec, records, new long[0], null);
        rejects.judge(true);
        Batch written = rejects.survivors(records).batch();
        if (written.size() > 0) write(worker, written);
        if (out != null) out.push(worker, written);
        rejects.finish();
    }

    private record Piece(Output output, Chunk bytes) {}

    private void write(Worker worker, Batch batch) {
        List<Piece> pieces = new ArrayList<>();
        if (outputs.size() == 1) {
            pieces.add(new Piece(outputs.getFirst(), codec.writer().write(batch)));
        } else {
            codec.writer()
                    .write(
                            batch,
                            Buckets.byPartition(batch),
                            (partition, bytes) -> pieces.add(new Piece(outputs.get(partition), bytes)));
        }
        if (inOrder) gate.enter(worker);
        for (Piece piece : pieces) {
            synchronized (piece.output()) {
                piece.output().append(piece.bytes().address(), piece.bytes().length());
            }
        }
        if (inOrder) gate.leave(worker, batch);
        wiring.meter().addWritten(batch.size());
    }
}
