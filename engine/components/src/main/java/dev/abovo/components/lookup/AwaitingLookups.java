package dev.abovo.components.lookup;

import dev.abovo.components.Slices;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.FlowBuffer;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;

/**
 * Stands before an operator whose rules use lookups. Records that come before those are complete wait in a buffer, and a
 * batch whose matches could be very large is cut into parts.
 */
public final class AwaitingLookups implements Operator {
    private static final long LEAST_BUFFER_BYTES = 1 << 20;

    private final Operator user;
    private final long matchBytes;
    private final List<Lookup> lookups;
    private final List<RowLayout> layouts = new ArrayList<>();
    private final List<FlowBuffer> buffers = new ArrayList<>();
    private final List<Integer> endedEarly = new ArrayList<>();
    private volatile boolean waited;

    private AwaitingLookups(Wiring wiring, Operator user, List<Lookup> lookups) {
        this.user = user;
        matchBytes =
                Math.clamp(wiring.job().options().maxCore() / wiring.workers().count() / 16, 1 << 20, 64 << 20);
        this.lookups = lookups;
        // The buffers of all components share the sixteenth of max-core that none is given.
        long spare = wiring.job().options().maxCore()
                / 16
                / wiring.job().components().size();
        long bufferBytes = Math.max(
                LEAST_BUFFER_BYTES, spare / Math.max(1, wiring.node().inputs().size()));
        for (Flow input : wiring.node().inputs()) {
            layouts.add(input.rowLayout(user.demand(layouts.size()).add(Batch.ORIGIN)));
            buffers.add(new FlowBuffer(wiring, layouts.getLast(), bufferBytes));
        }
    }

    /** The lookups' own components must finish before this one. */
    public static Blueprint around(Blueprint user, List<Lookup> lookups) {
        return lookups.isEmpty() ? user : wiring -> new AwaitingLookups(wiring, user.build(wiring), lookups);
    }

    /** The answer cannot change while a source runs. Once something has waited, all after it does, to keep the order. */
    private boolean waits() {
        for (Lookup lookup : lookups) {
            if (!waited && !lookup.isReady()) waited = true;
        }
        return waited;
    }

    @Override
    public Demand demand(int input) {
        return layouts.get(input).demand().add(user.demand(input));
    }

    @Override
    public Turns turns() {
        return user.turns();
    }

    @Override
    public void start() {
        user.start();
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        if (waits()) {
            buffers.get(input).send(worker, 0, batch);
        } else {
            pass(worker, input, batch);
        }
    }

    private void pass(Worker worker, int input, Batch batch) {
        long bytes = 1;
        for (Lookup lookup : lookups) bytes += lookup.recordBytes();
        int rows = Math.clamp(matchBytes / bytes, 1, Integer.MAX_VALUE);
        if (rows >= batch.size()) {
            user.accept(worker, input, batch);
            return;
        }
        try (Scratch scratch = batch.scratch().sibling()) {
            Slices.forEach(batch, rows, scratch, slice -> user.accept(worker, input, slice));
        }
    }

    @Override
    public void ended(int input) {
        if (waits()) {
            endedEarly.add(input);
        } else {
            user.ended(input);
        }
    }

    @Override
    public void finish() {
        for (int input : endedEarly) {
            buffers.get(input).drain((worker, batch) -> pass(worker, input, batch));
            user.ended(input);
        }
        user.finish();
    }
}
