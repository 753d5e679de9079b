package dev.abovo.components.join;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a join's transform on matched records, and sends all its results to their ports. */
final class JoinOutput {
    private final Wiring wiring;
    private final JoinRules rules;
    private final Evaluator evaluator;
    private final List<RowLayout> layouts = new ArrayList<>();
    private final List<Port> rejectPorts = new ArrayList<>();

    /** The unused ports, and then {@code out}. */
    private final List<Port> ports = new ArrayList<>();

    private final List<Scratch> scratches = new ArrayList<>();
    private final long orderMemory;
    private final Map<Port, RowSorter> resequencers = new LinkedHashMap<>();

    JoinOutput(Wiring wiring, JoinRules rules, long orderMemory) {
        this.wiring = wiring;
        this.rules = rules;
        this.orderMemory = orderMemory;
        evaluator = new Evaluator(wiring, rules.compiler(), rules.threshold());
        for (int i = 0; i < rules.count(); i++) {
            rejectPorts.add(wiring.port("reject" + i));
            ports.add(wiring.port("unused" + i));
        }
        ports.add(wiring.port("out"));
        Grant grant = wiring.grant(0);
        for (int i = 0; i < wiring.workers().count(); i++)
            scratches.add(wiring.job().newScratch(grant));
        for (int i = 0; i < rules.count(); i++)
            layouts.add(RowSorter.layoutFor(wiring.node().inputs().get(i), demand(i)));
    }

    Demand demand(int input) {
        Demand wanted = ports.getLast().demand();

        return rules.transform()
                .demand(input, wanted)
                .add(ports.get(input).demand())
                .add(rejectPorts.get(input).demand())
                .add(Batch.ORIGIN);
    }

    Wiring wiring() {
        return wiring;
    }

    /** The memory of the batch that a worker is sending. One morsel may make any number of them. */
    Scratch scratch(Worker worker) {
        return scratches.get(worker.index());
    }

    Evaluator evaluator() {
        return evaluator;
    }

    RowLayout layout(int input) {
        return layouts.get(input);
    }

    Port unused(int input) {
        return ports.get(input);
    }

    /** Whether held records that no driving record matched can lead anywhere. */
    boolean wantsUnmatched() {
        boolean wanted = !rules.input(rules.driving()).required();
        for (int i = 0; i < rules.count(); i++)
            wanted |= i != rules.driving()
                    && (unused(i).isConnected() || wiring.job().isTracked());
        return wanted;
    }

    /** Results will come in key order. If the order of the driving input is to be kept, they must be sorted back. */
    void keepOrderBySorting() {
        List<Port> connected = ports.stream().filter(Port::isConnected).toList();
        for (Port port : rules.maintainsOrder() ? connected : List.<Port>of())
            resequencers.put(port, new RowSorter(wiring, wiring.grant(orderMemory / connected.size())));
    }

    boolean needsPlaces() {
        return !resequencers.isEmpty();
    }

    /** {@code places} are two columns by which results are sorted back, where that is needed. */
    void matched(Worker worker, List<Batch> sides, long[] presence, long[] places) {
        Rejects rejects = evaluator.begin(worker, sides, rejectPorts, presence);
        Subset rows = Subset.all(sides.getFirst()).carrying(places);
        Routine.Outcome outcome = rejects.run(rules.transform().routine(), rows, sides, presence, null);
        rejects.judgeAgain();
        Subset records = rejects.survivors(
                rows.with(rules.transform().records(ports.getLast().codec(), sides, outcome)));
        send(worker, ports.getLast(), records.batch(), records.columns());
        rejects.finish();
    }

    void send(Worker worker, Port port, Batch records, long[] places) {
        RowSorter resequencer = resequencers.get(port);
        if (resequencer == null) {
            port.push(worker, records);
        } else if (records.size() > 0) {
            resequencer.add(
                    worker,
                    RowSorter.keysOf(records.scratch(), records.size(), places),
                    RowSorter.layoutFor(port),
                    records);
        }
    }

    void finish() {
        resequencers.forEach((port, sorter) -> sorter.drainRecords(RowSorter.layoutFor(port), port::push));
    }
}
