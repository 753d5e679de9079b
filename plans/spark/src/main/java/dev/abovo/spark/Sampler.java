package dev.abovo.spark;

import dev.abovo.components.Key;
import dev.abovo.components.partition.Splitters;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Draws keys from the first records of a task's outlets, and then ends the task. */
final class Sampler {
    private static final int RECORDS = 16_384;

    private final List<List<byte[]>> keys = new ArrayList<>();
    private final long[] seen;
    private final int stride;

    Sampler(int outlets, int size) {
        while (keys.size() < outlets) keys.add(new ArrayList<>());
        seen = new long[outlets];
        stride = Math.max(1, RECORDS / Math.max(1, size));
    }

    Operator of(int outlet, Key key) {
        return new Operator() {
            @Override
            public Demand demand(int input) {
                return key.demand();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                long column = key.of(batch);
                for (int row = 0; row < batch.size() && seen[outlet] < RECORDS; row++) {
                    if (seen[outlet]++ % stride == 0) keys.get(outlet).add(Splitters.sampled(Mem.word(column, row)));
                }
                if (LongStream.of(seen).allMatch(count -> count == RECORDS))
                    throw new JobFailure("the sample is complete");
            }
        };
    }

    List<List<byte[]>> keys() {
        return keys;
    }
}
