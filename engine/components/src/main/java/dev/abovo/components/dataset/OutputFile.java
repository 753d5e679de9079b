package dev.abovo.components.dataset;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes records to a file, which replaces the old one only if the job succeeds. */
public final class OutputFile implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "output-file",
                Inputs.ONE,
                Node.Role.WRITES,
                "path",
                "format",
                "as",
                "multiline",
                "select",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        String path = Datasets.path(definition, definition.required("path"));
        RecordType format = Datasets.storableFormat(definition);
        Flow input = definition.input();
        Routine select = definition.select();
        Transform conversion = format.sameAs(input.format())
                ? null
                : definition
                        .compiler()
                        .assignment(List.of(input.format()), new BitSet(), format, definition.position());
        Threshold threshold = definition.rejects(List.of(input));
        return wiring -> new Writing(
                wiring,
                new Evaluator(wiring, definition.compiler(), threshold),
                path,
                new RecordCodec(format),
                select,
                conversion);
    }

    /** Workers encode their batches in parallel, and take turns only to append them. */
    private static final class Writing implements Operator {
        private final Wiring wiring;
        private final Evaluator evaluator;
        private final String path;
        private final RecordCodec codec;
        private final @Nullable Routine select;
        private final @Nullable Transform conversion;
        private final Flow input;
        private final Gate gate;
        private @Nullable Output output;

        Writing(
                Wiring wiring,
                Evaluator evaluator,
                String path,
                RecordCodec codec,
                @Nullable Routine select,
                @Nullable Transform conversion) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.path = path;
            this.codec = codec;
            this.select = select;
            this.conversion = conversion;
            input = wiring.node().inputs().getFirst();
            gate = new Gate(wiring.workers());
        }

        @Override
        public Demand demand(int port) {
            Demand whole = new Demand().add(Batch.RECORD);
            if (conversion == null && select == null) return whole;
            return evaluator.demand("reject", select).add(conversion == null ? whole : conversion.demand(0, whole));
        }

        @Override
        public void start() {
            output = wiring.job()
                    .publication()
                    .open(path, wiring.job().grantUntilEnd(wiring.memory()), input.diagnostic());
        }

        @Override
        public void accept(Worker worker, int port, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            Subset records = rejects.filter(select, Subset.all(batch), false);
            if (conversion != null) records = rejects.transform(conversion, codec, records, new long[0], null);
            rejects.judge(true);
            Batch written = rejects.survivors(records).batch();
            Chunk bytes = codec.writer().write(written);
            boolean inOrder = input.ordered() || input.diagnostic();
            if (inOrder) gate.enter(worker);
            synchronized (this) {
                requireNonNull(output).append(bytes.address(), bytes.length());
            }
            if (inOrder) gate.leave(worker, batch);
            wiring.meter().addWritten(written.size());
            rejects.finish();
        }
    }
}
