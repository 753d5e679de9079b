package dev.abovo.spark;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The driver's operator for a component that tasks run. It spools what the driver sends it and, if it heads a fragment, has
 * that run in its turn.
 */
final class StandIn implements Operator {
    private final Wiring wiring;
    private final Placement placement;
    private final Dispatch dispatch;
    private final Operator real;
    private final Division.@Nullable ByFiles files;
    private final Map<Integer, Spooling> spoolings = new HashMap<>();

    /** The real operator is asked what it needs, and is given no record. */
    StandIn(Wiring wiring, Placement placement, Dispatch dispatch, Operator real) {
        this.wiring = wiring;
        this.placement = placement;
        this.dispatch = dispatch;
        this.real = real;
        files = real instanceof Divisible divisible && divisible.division() instanceof Division.ByFiles found
                ? found
                : null;
        List<Wave.Carried> inputs = new ArrayList<>();
        for (Flow flow : wiring.node().inputs()) {
            int input = inputs.size();
            inputs.add(new Wave.Carried(flow, real.demand(input)));
            if (placement.isFedByDriver(wiring.node(), input))
                spoolings.put(input, new Spooling(inputs.getLast().layout(flow)));
        }
        dispatch.expects(wiring.node().label(), inputs);
    }

    @Override
    public Demand demand(int input) {
        return real.demand(input);
    }

    @Override
    public void start() {
        if (files != null) files.open();
    }

    /** A flow from another fragment passes here only if the driver has its own use for it. */
    @Override
    public void accept(Worker worker, int input, Batch batch) {
        Spooling spooling = spoolings.get(input);
        if (spooling != null) spooling.add(worker, batch);
    }

    @Override
    public void finish() {
        Placement.Fragment fragment =
                requireNonNull(placement.fragmentOf(wiring.node().label()));
        if (!fragment.head().label().equals(wiring.node().label())) return;
        spoolings.forEach((input, spooling) -> dispatch.deal(fragment, input, spooling.end()));
        dispatch.run(fragment, files);
    }

    /** One input, as spools of a task's work each. */
    private final class Spooling {
        private final RowLayout layout;
        private final Gate gate = new Gate(wiring.workers());
        private final List<Spool> spools = new ArrayList<>();
        private Spool.@Nullable Appender current;

        Spooling(RowLayout layout) {
            this.layout = layout;
            wiring.whenFinished(this::end);
        }

        void add(Worker worker, Batch batch) {
            long frame = Spool.Appender.frame(layout, 0, batch);
            gate.enter(worker);
            if (current == null) current = dispatch.newSpool();
            current.append(0, frame);
            if (current.bytes() >= dispatch.spoolBytes()) end();
            gate.leave(worker, batch);
        }

        List<Spool> end() {
            Spool.Appender last = current;
            current = null;
            if (last != null) spools.add(last.end());
            return spools;
        }
    }
}
