package dev.abovo.connectors.program;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.connectors.Spool;
import dev.abovo.connectors.SpooledRecords;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordWriter;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each partition's records through a process of its own. */
public final class RunProgram implements Component {
    private static final int MAX_PROCESSES = 512;

    @Override
    public Declaration declaration() {
        return new Declaration(
                "run-program", Inputs.OPTIONAL, Node.Role.CHECKS, "command", "format", "multiline", "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Setting given = definition.required("command");
        if (given.items() == null || given.list().isEmpty())
            throw given.position().error("a command is a list of arguments, such as [tr, a-z, A-Z]; no shell reads it");
        List<String> command = given.list().stream().map(Setting::text).toList();
        if (definition.depth() > MAX_PROCESSES)
            throw definition
                    .position()
                    .error(definition.depth() + " partitions would need more than the " + MAX_PROCESSES
                            + " processes that it can run at once; partition the flow fewer ways");
        boolean hasInput = !definition.inputs().isEmpty();
        if (hasInput) SpooledRecords.storable(definition, definition.input().format());
        definition.dependsOnOrder("the program");
        if (!hasInput && definition.optional("format") == null) return wiring -> new Running(wiring, command, null);
        Function<Wiring, SpooledRecords> output = SpooledRecords.plan(definition);
        return wiring -> new Running(wiring, command, output.apply(wiring));
    }

    /** Output waits on disk until the programs end. So their pipes always drain, and no worker waits for a later morsel. */
    private static final class Running implements Operator {
        private final Wiring wiring;
        private final List<String> command;
        private final @Nullable SpooledRecords output;
        private final Gate gate;
        private final Map<Integer, Child> children = new HashMap<>();
        private boolean killed;
        private @Nullable RecordWriter writer;

        Running(Wiring wiring, List<String> command, @Nullable SpooledRecords output) {
            this.wiring = wiring;
            this.command = command;
            this.output = output;
            gate = new Gate(wiring.workers());
        }

        @Override
        public Demand demand(int input) {
            return new Demand().add(Batch.RECORD);
        }

        @Override
        public void start() {
            wiring.readsUnrepeatable("the program " + command.getFirst());
            for (Flow input : wiring.node().inputs()) writer = new RecordCodec(input.format()).writer();
            wiring.job().onStop(this::kill);
            wiring.whenFinished(this::kill);
        }

        /** A signal may come while a process is starting, so this and {@link #child} exclude each other. */
        private synchronized void kill() {
            killed = true;
            children.values().forEach(Child::kill);
        }

        private synchronized Child child(int partition) {
            if (killed) throw wiring.failure("the job was stopped");
            return children.computeIfAbsent(partition, _ -> new Child(wiring, command, partition));
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Map<Integer, Chunk> pieces = new TreeMap<>();
            if (wiring.node().depth() == 1) {
                pieces.put(0, requireNonNull(writer).write(batch));
            } else {
                requireNonNull(writer).write(batch, Buckets.byPartition(batch), pieces::put);
            }
            gate.enter(worker);
            pieces.forEach((partition, chunk) -> child(partition).send(chunk));
            gate.leave(worker, batch);
        }

        @Override
        public void finish() {
            int depth = wiring.node().depth();
            for (int partition = 0; partition < depth; partition++)
                child(partition).endInput();
            for (int partition = 0; partition < depth; partition++) {
                Child child = child(partition);
                Spool printed = child.await();
                if (output != null && wiring.port("out").isConnected())
                    output.pump("the output of " + child.name(), printed, partition);
            }
        }
    }
}
