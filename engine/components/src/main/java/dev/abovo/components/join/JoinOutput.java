package dev.abovo.components.join;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Packing;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs a join's transform on matched records, and sends all its results to their ports. */
final class JoinOutput {
    /** In place of an input's number: the records are matched, one of each input. */
    static final int MATCHED = -1;

    private final Wiring wiring;
    private final JoinRules rules;
    private final Evaluator evaluator;
    private final Port out;
    private final List<RowLayout> layouts = new ArrayList<>();
    private final List<Port> rejectPorts = new ArrayList<>();
    private final List<Port> unusedPorts = new ArrayList<>();
    private final List<Scratch> scratches = new ArrayList<>();
    private final Map<Integer, RowSorter> deferred = new TreeMap<>();

    JoinOutput(Wiring wiring, JoinRules rules) {
        this.wiring = wiring;
        this.rules = rules;
        evaluator = new Evaluator(wiring, rules.compiler(), rules.threshold());
        out = wiring.port("out");
        for (int i = 0; i < rules.count(); i++) {
            rejectPorts.add(wiring.port("reject" + i));
            unusedPorts.add(wiring.port("unused" + i));
            layouts.add(wiring.node().inputs().get(i).rowLayout(demand(i)));
        }
        Grant grant = wiring.grant(0);
        for (int i = 0; i < wiring.workers().count(); i++)
            scratches.add(wiring.job().newScratch(grant));
    }

    Demand demand(int input) {
        return rules.transform()
                .demand(input, out.demand())
                .add(unusedPorts.get(input).demand())
                .add(rejectPorts.get(input).demand())
                .add(Batch.ORIGIN);
    }

    Wiring wiring() {
        return wiring;
    }

    Evaluator evaluator() {
        return evaluator;
    }

    Port unusedPort(int input) {
        return unusedPorts.get(input);
    }

    RowLayout layout(int input) {
        return layouts.get(input);
    }

    /** Whether held records that no driving record matched can lead anywhere. */
    boolean wantsUnmatched() {
        boolean wanted = !rules.input(rules.driving()).required();
        for (int i = 0; i < rules.count(); i++)
            wanted |= i != rules.driving()
                    && (unusedPorts.get(i).isConnected() || wiring.job().isTracked());
        return wanted;
    }

    /** From now on, records wait until {@link #finish}, to be sent and transformed in the order of their places. */
    void deferAll(long memory) {
        List<Integer> kinds = new ArrayList<>(List.of(MATCHED));
        for (int i = 0; i < rules.count(); i++) {
            if (unusedPorts.get(i).wantsRecords()) kinds.add(i);
        }
        for (int kind : kinds) deferred.put(kind, new RowSorter(wiring, wiring.grant(memory / kinds.size())));
    }

    boolean needsPlaces() {
        return !deferred.isEmpty();
    }

    /**
     * Rows of {@link Members} handles, on their way to a port.
     *
     * @param kind {@link #MATCHED}, with a column of handles per input; or the input whose unused records these are
     * @param driving the batch that the handles of the driving input are rows of, if they are
     */
    record Results(
            int kind, long[] handles, int size, @Nullable Batch driving, boolean last) {}

    void send(Worker worker, Results results, long[] places) {
        // One morsel may make any number of batches, so each has memory that is reused after it.
        Scratch scratch = scratches.get(worker.index());
        RowSorter sorter = deferred.get(results.kind());
        if (sorter == null) {
            sendNow(worker, scratch, results);
        } else {
            int size = results.size();
            long packed = Packing.pack(scratch, words(results.kind()), results.handles(), size);
            sorter.add(
                    worker,
                    RowSorter.keysOf(scratch, size, places),
                    Columns.sequence(scratch, worker.ordinals(size), size),
                    packed,
                    size);
        }
        scratch.reset();
    }

    private Word[] words(int kind) {
        return Collections.nCopies(kind == MATCHED ? rules.count() : 1, Word.TEXT)
                .toArray(new Word[0]);
    }

    private void sendNow(Worker worker, Scratch scratch, Results results) {
        if (results.kind() != MATCHED) {
            Port unused = unusedPorts.get(results.kind());
            if (unused.wantsRecords()) {
                unused.push(worker, records(scratch, results, results.kind(), 0));
            } else {
                unused.discard(results.size());
            }
            return;
        }
        List<Batch> sides = new ArrayList<>();
        for (int input = 0; input < rules.count(); input++) sides.add(records(scratch, results, input, input));
        Rejects rejects = evaluator.begin(worker, sides, rejectPorts, results.handles());
        Subset rows = Subset.all(sides.getFirst());
        Routine.Outcome outcome = rejects.run(rules.transform().routine(), rows, sides, results.handles(), null);
        rejects.judgeAgain();
        out.push(
                worker,
                rejects.survivors(rows.with(rules.transform().records(out.codec(), sides, outcome)))
                        .batch());
        rejects.finish();
    }

    private Batch records(Scratch scratch, Results results, int input, int column) {
        Batch driving = results.driving();
        long handles = results.handles()[column];
        return driving != null && input == rules.driving()
                ? driving.select(handles, results.size(), scratch, results.last())
                : layout(input).unpack(scratch, handles, results.size(), results.last());
    }

    void finish() {
        deferred.forEach((kind, sorter) -> sorter.drain((worker, rows) -> {
            long[] handles =
                    Packing.unpack(worker.scratch(), words(kind), rows.payloads(worker.scratch()), rows.count());
            sendNow(worker, worker.scratch(), new Results(kind, handles, rows.count(), null, true));
        }));
    }
}
