package dev.abovo.components.partition;

import dev.abovo.components.Key;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Checks that each partition of an input is sorted, however their records are mixed. */
final class SortedPartitions {
    private final Wiring wiring;
    private final int input;
    private final Key key;
    private final Gate gate;
    private final List<HeldText> lastKeys;

    SortedPartitions(Wiring wiring, int input, Key key) {
        this.wiring = wiring;
        this.input = input;
        this.key = key;
        gate = new Gate(wiring.workers());
        Grant grant = wiring.grant(0);
        lastKeys = Stream.generate(() -> new HeldText(grant))
                .limit(wiring.node().inputs().get(input).depth())
                .toList();
    }

    /** Fails the job at the first record that is out of order. Workers take turns only for the ends of their batches. */
    void check(Worker worker, Batch batch, long keys) {
        Buckets buckets = Buckets.byPartition(batch);
        long grouped = Columns.gather(batch.scratch(), keys, buckets.rows(), batch.size());
        TreeSet<Long> faults = new TreeSet<>();
        buckets.forEach((_, from, to) -> {
            int descent = firstDescent(grouped, from, to);
            if (descent < to) faults.add(Mem.word(buckets.rows(), descent));
        });
        gate.enter(worker);
        buckets.forEach((partition, from, to) -> {
            long before = lastKeys.get(partition).get(batch.scratch());
            if (before != Word.NULL && Text.compare(before, Mem.word(grouped, from)) > 0)
                faults.add(Mem.word(buckets.rows(), from));
            lastKeys.get(partition).set(Mem.word(grouped, to - 1L));
        });
        gate.leave(worker, batch);
        if (!faults.isEmpty()) throw disorder(worker, batch, faults.first().intValue());
    }

    private static int firstDescent(long keys, int from, int to) {
        int row = from + 1;
        while (row < to && Text.compare(Mem.word(keys, row - 1L), Mem.word(keys, row)) <= 0) row++;
        return row;
    }

    private JobFailure disorder(Worker worker, Batch batch, int row) {
        String flow = wiring.node().inputs().size() > 1 ? "input " + input : "the input";
        String partition = lastKeys.size() > 1
                ? "partition " + Origin.partition(Mem.word(batch.stored(Batch.ORIGIN), row)) + " of "
                : "";
        return new JobFailure(wiring.about(
                worker,
                batch,
                row,
                partition + flow + " is not sorted on " + key + ": " + key.show(batch, row)
                        + " is out of order; sort it first"));
    }
}
