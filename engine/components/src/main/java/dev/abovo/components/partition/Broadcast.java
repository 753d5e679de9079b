package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.stream.Stream;

/** Copies every record to every target. */
public final class Broadcast extends Partitioner {
    private static final int BATCH_ROWS = 4096;

    public Broadcast() {
        super("broadcast");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        targets.declare(definition, definition.input(), Layout.Dealing.BROADCAST, List.of());
        return wiring -> wiring.acrossExchange(new Divisible() {
            private final List<Port> ports =
                    targets.ports().stream().map(wiring::port).toList();
            private final Grant grant = wiring.grant(0);
            private final List<Scratch> scratches = Stream.generate(
                            () -> wiring.job().newScratch(grant))
                    .limit(wiring.workers().count())
                    .toList();

            @Override
            public Division division() {
                return Division.ANYWHERE;
            }

            @Override
            public Demand demand(int input) {
                Demand demand = new Demand();
                for (Port port : ports) demand.add(port.demand());
                return demand;
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                if (targets.separate()) {
                    for (Port port : ports) port.push(worker, batch);
                } else {
                    copy(worker, batch, targets.count(), scratches.get(worker.index()), ports.getFirst());
                }
            }
        });
    }

    /** A record's copies follow each other, so that the sequence does not depend on where batches end. */
    private static void copy(Worker worker, Batch batch, int depth, Scratch scratch, Port out) {
        long copies = (long) batch.size() * depth;
        // Batches grow no larger than the one at hand, whose records may be long.
        int step = Math.clamp(batch.size(), 16, BATCH_ROWS);
        for (long from = 0; from < copies; from += step, scratch.reset()) {
            int count = (int) Math.min(step, copies - from);
            long rows = scratch.column(count);
            long partitions = scratch.column(count);
            for (int i = 0; i < count; i++) {
                Mem.setWord(rows, i, (from + i) / depth);
                Mem.setWord(partitions, i, (from + i) % depth);
            }
            out.push(
                    worker,
                    Origin.dealt(
                            batch.select(rows, count, scratch, batch.isLast() && from + count == copies), partitions));
        }
    }
}
