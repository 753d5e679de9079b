package dev.abovo.connectors.transfer;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.connectors.Spool;
import dev.abovo.connectors.SpooledRecords;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes records to a file on a server, which appears there when the phase commits. */
public final class FtpTo implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "ftp-to",
                Inputs.ONE,
                Node.Role.CHECKS,
                Site.keysWith("format", "multiline", "select", "reject-threshold"));
    }

    @Override
    public Blueprint plan(Definition definition) {
        Site site = Site.of(definition);
        Flow input = definition.input();
        if (input.depth() > 1)
            throw definition
                    .position()
                    .error("a file on a server is serial, but its flow has " + input.depth()
                            + " partitions; put a gather, concatenate, interleave or merge before it");
        RecordType format = SpooledRecords.storable(definition, definition.format());
        Routine select = definition.select();
        Transform conversion = format.sameAs(input.format())
                ? null
                : definition
                        .compiler()
                        .assignment(List.of(input.format()), new BitSet(), format, definition.position());
        Threshold threshold = definition.rejects(definition.inputs());
        return wiring -> new Operator() {
            private final Evaluator evaluator = new Evaluator(wiring, definition.compiler(), threshold);
            private final RecordCodec codec = new RecordCodec(format);
            private final Gate gate = new Gate(wiring.workers());
            private @Nullable Spool spool;

            @Override
            public Demand demand(int port) {
                Demand whole = new Demand().add(Batch.RECORD);
                return evaluator.demand("reject", select).add(conversion == null ? whole : conversion.demand(0, whole));
            }

            @Override
            public void start() {
                spool = new Spool(wiring);
            }

            @Override
            public void accept(Worker worker, int port, Batch batch) {
                Rejects rejects = evaluator.begin(worker, batch);
                Subset kept = rejects.filter(select, Subset.all(batch), false);
                if (conversion != null) kept = rejects.transform(conversion, codec, kept, new long[0], null);
                rejects.judge(true);
                Batch records = rejects.survivors(kept).batch();
                if (records.size() > 0) {
                    Chunk bytes = codec.writer().write(records);
                    gate.enter(worker);
                    requireNonNull(spool).append(bytes);
                    gate.leave(worker, batch);
                    wiring.meter().addWritten(records.size());
                }
                rejects.finish();
            }

            @Override
            public void finish() {
                new Delivery(wiring, site).stage(requireNonNull(spool));
            }
        };
    }
}
