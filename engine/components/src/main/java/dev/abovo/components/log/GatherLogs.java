package dev.abovo.components.log;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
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
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends log and error records to a file, in each phase that makes them, whether or not that succeeds. */
public final class GatherLogs implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("gather-logs", Inputs.SEVERAL, Node.Role.WRITES, "path");
    }

    @Override
    public Blueprint plan(Definition definition) {
        String path = definition.required("path").text();
        definition.runs(Definition.Timing.WITH_EACH_PRODUCER);
        List<RecordCodec> codecs = new ArrayList<>();
        for (Flow input : definition.inputs()) {
            if (!input.format().isLines())
                throw definition
                        .position()
                        .error("input " + codecs.size() + " is not lines of text; connect log and error ports here");
            codecs.add(new RecordCodec(input.format()));
        }
        return wiring -> new Operator() {
            private final Gate gate = new Gate(wiring.workers());
            private @Nullable Output output;

            @Override
            public Demand demand(int input) {
                return new Demand().add(Batch.RECORD);
            }

            @Override
            public void start() {
                output = wiring.job()
                        .publication()
                        .open(path, wiring.job().grantUntilEnd(0), 0, new Output.Mode(true, true))
                        .asLog();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                Chunk lines = codecs.get(input).writer().write(batch);
                gate.enter(worker);
                requireNonNull(output).append(lines.address(), lines.length());
            }
        };
    }
}
