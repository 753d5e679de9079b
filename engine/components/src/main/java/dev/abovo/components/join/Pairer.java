package dev.abovo.components.join;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.sort.Neighbours;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Numbering;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.SortedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The operator of a {@link Pairing}. It numbers each input's records within their key, and one sort on key and number
 * brings each pair together. So the inputs may come in any turn, and be of any size.
 */
public final class Pairer implements Operator {
    /** Takes the pairs. */
    public interface Sink {
        Demand demand(int input);

        /** The batches are aligned, and each has a column in {@code presence} that is NULL where its input ran out. */
        void accept(Worker worker, Rejects rejects, List<Batch> batches, long[] presence);
    }

    /** Sets apart the numbers of the inputs' records under a NULL key. */
    private static final int UNMATCHED_SHIFT = 48;

    private final Wiring wiring;
    private final Pairing pairing;
    private final Evaluator evaluator;
    private final Sink sink;
    private final List<Side> sides = new ArrayList<>();
    private final RowSorter sorter;
    private final Gate gate;

    /** The key of the last pair so far, which the next morsel may add to. */
    private final HeldText openKey;

    public Pairer(Wiring wiring, Pairing pairing, Sink sink) {
        this.wiring = wiring;
        this.pairing = pairing;
        this.sink = sink;
        evaluator = new Evaluator(wiring, pairing.compiler(), pairing.threshold());
        sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
        gate = new Gate(wiring.workers());
        Grant grant = wiring.grant(0);
        openKey = new HeldText(grant);
        for (Flow input : wiring.node().inputs()) sides.add(new Side(sides.size(), input, grant));
    }

    private final class Side {
        private final int input;
        private final Port reject;
        private final RowLayout layout;
        private final Key key;
        private final Neighbours neighbours;
        private final Numbering positions;
        private final Gate numbering = new Gate(wiring.workers());
        private final HeldText openRecord;
        private long nextInKey;

        Side(int input, Flow flow, Grant grant) {
            this.input = input;
            reject = wiring.port("reject" + input);
            layout = flow.rowLayout(evaluator.demand("reject" + input).add(sink.demand(input)));
            key = pairing.keys().isEmpty()
                    ? Key.of(flow.format(), List.of()).withinPartition()
                    : pairing.keys().get(input);
            neighbours = new Neighbours(wiring, flow, key, new Demand());
            positions = new Numbering(wiring.workers(), flow);
            openRecord = new HeldText(grant);
        }

        void add(Worker worker, Batch batch) {
            long numbers = pairing.keys().isEmpty() ? positions.of(worker, batch) : numbersInKey(worker, batch);
            boolean apart = !pairing.nullKeysMatch() && key.isNullable();
            for (int row = 0; row < batch.size(); row++) {
                long offset = apart && key.hasNull(batch, row) ? (long) input << UNMATCHED_SHIFT : 0;
                Mem.setWord(numbers, row, Numbers.whole(Mem.word(numbers, row) + offset));
            }
            sorter.add(
                    worker,
                    TaggedKeys.of(batch.scratch(), key.thenBy(numbers, batch), batch.size(), input),
                    layout,
                    batch);
        }

        private long numbersInKey(Worker worker, Batch batch) {
            long numbers = neighbours.starts(
                    worker, neighbours.see(worker, batch, key.of(batch)), true, "sort input " + input + " first");
            numbering.enter(worker);
            for (int row = 0; row < batch.size(); row++) {
                if (Mem.word(numbers, row) == Operators.TRUE) nextInKey = 0;
                Mem.setWord(numbers, row, nextInKey++);
            }
            numbering.leave(worker, batch);
            return numbers;
        }
    }

    @Override
    public Demand demand(int input) {
        Side side = sides.get(input);
        return evaluator
                .demand("reject" + input, pairing.selects().get(input))
                .add(side.layout.demand())
                .add(side.neighbours.demand());
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        Side side = sides.get(input);
        Rejects rejects = evaluator.begin(worker, List.of(batch), List.of(side.reject), new long[0]);
        Subset rows =
                rejects.withValid(side.key, rejects.filter(pairing.selects().get(input), Subset.all(batch), false));
        rejects.judge(false);
        Batch records = rejects.survivors(rows).batch();
        if (records.size() > 0) side.add(worker, records);
        rejects.finish();
    }

    @Override
    public void finish() {
        sorter.drain(this::pair);
        wiring.workers().once(worker -> {
            if (openKey.get(worker.scratch()) == Word.NULL) return;
            long[] pairs = new long[sides.size()];
            Arrays.setAll(
                    pairs,
                    input -> Columns.filled(
                            worker.scratch(), sides.get(input).openRecord.get(worker.scratch()), 1));
            send(worker, pairs, 1);
        });
    }

    /** Lays the rows out as a column for each input. Row zero is for the pair that the morsel before left open. */
    private void pair(Worker worker, SortedRows rows) {
        Scratch scratch = worker.scratch();
        long keys = rows.keys(scratch);
        long records = rows.payloads(scratch);
        long[] pairs = new long[sides.size()];
        Arrays.setAll(pairs, _ -> Columns.filled(scratch, Word.NULL, rows.count() + 1));
        int last = 0;
        for (int row = 0; row < rows.count(); row++) {
            long key = Mem.word(keys, row);
            if (row == 0 || !TaggedKeys.sameKey(Mem.word(keys, row - 1L), key)) last++;
            Mem.setWord(pairs[TaggedKeys.input(key)], last, Mem.word(records, row));
        }
        gate.enter(worker);
        long before = openKey.get(scratch);
        int first = before == Word.NULL || TaggedKeys.sameKey(before, Mem.word(keys, 0)) ? 1 : 0;
        for (Side side : sides) {
            long open = side.openRecord.get(scratch);
            if (open != Word.NULL) Mem.setWord(pairs[side.input], first, open);
            side.openRecord.set(Mem.word(pairs[side.input], last));
            pairs[side.input] += 8L * first;
        }
        openKey.set(Mem.word(keys, rows.count() - 1L));
        gate.leave(worker);
        if (last > first) send(worker, pairs, last - first);
    }

    private void send(Worker worker, long[] pairs, int count) {
        List<Batch> batches = new ArrayList<>();
        for (Side side : sides) batches.add(side.layout.unpack(worker.scratch(), pairs[side.input], count, true));
        sink.accept(
                worker,
                evaluator.begin(
                        worker, batches, sides.stream().map(side -> side.reject).toList(), pairs),
                batches,
                pairs);
    }
}
