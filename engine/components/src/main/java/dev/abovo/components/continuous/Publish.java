package dev.abovo.components.continuous;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.formats.Chunk;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds records to a queue, where subscribers see them once the phase or compute point is committed. */
final class Publish implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("publish", Inputs.ONE, Node.Role.WRITES, "queue", "end-marker");
    }

    @Override
    public Blueprint plan(Definition definition) {
        String queue = definition.required("queue").text();
        boolean marks = definition.flag("end-marker", false);
        return wiring -> new Publishing(wiring, queue, marks);
    }

    private static final class Publishing implements Operator {
        private static final int PART_ROWS = 1 << 16;

        private final Wiring wiring;
        private final String name;
        private final boolean marks;
        private final Flow input;
        private final Gate gate;
        private @Nullable SegmentWriter segment;

        Publishing(Wiring wiring, String name, boolean marks) {
            this.wiring = wiring;
            this.name = name;
            this.marks = marks;
            input = wiring.node().inputs().getFirst();
            gate = new Gate(wiring.workers());
            wiring.holdsBackWhile(this::isFull);
        }

        /** A subscriber may have been killed between its commit and its trimming. */
        private boolean isFull() {
            DurableQueue queue = DurableQueue.open(name);
            if (!queue.isFull()) return false;
            queue.trim(wiring.job().options().disk());
            return queue.isFull();
        }

        @Override
        public Demand demand(int port) {
            return PackedRecords.demand(input.format());
        }

        @Override
        public void start() {
            wiring.job().own(DurableQueue.open(name).controlFile(), "the queue " + name);
        }

        /** A commit without records adds no segment. */
        private SegmentWriter segment() {
            if (segment == null) {
                DurableQueue queue = DurableQueue.open(name);
                Output output = wiring.job()
                        .publication()
                        .add(
                                queue.segmentFile(queue.nextSegment()),
                                queue.controlFile(),
                                wiring.job().grantUntilEnd(wiring.memory()),
                                wiring.memory(),
                                Change.Fate.CONSUMED);
                segment = new SegmentWriter(output, input.format().toString());
            }
            return segment;
        }

        @Override
        public void accept(Worker worker, int port, Batch batch) {
            long packed = PackedRecords.pack(batch);
            List<Chunk> parts = new ArrayList<>();
            for (int from = 0; from < batch.size(); from += PART_ROWS)
                parts.add(SegmentWriter.part(
                        batch.scratch(), packed + 8L * from, Math.min(PART_ROWS, batch.size() - from)));
            gate.enter(worker);
            for (Chunk part : parts) segment().append(part);
            gate.leave(worker, batch);
            wiring.meter().addWritten(batch.size());
        }

        @Override
        public void finish() {
            if (segment != null || marks) segment().end(marks);
        }
    }
}
