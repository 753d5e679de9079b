package dev.abovo.spark;

import dev.abovo.components.Key;
import dev.abovo.components.partition.Splitters;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Frame;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.PartitionHash;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deals a task's records to the tasks of another fragment, by range or by hash. It serves one worker. */
final class Sending implements Operator {
    private static final int MAX_FRAME_BYTES = 128 << 10;

    private final RowLayout layout;
    private final Key key;
    private final @Nullable Splitters splitters;
    private final Frame.Builder[] frames;

    Sending(
            Grant grant,
            RowLayout layout,
            Key key,
            @Nullable List<byte[]> splitters,
            int sender,
            int receivers,
            Task.Shuffle shuffle) {
        this.layout = layout;
        this.key = key;
        this.splitters = splitters == null ? null : new Splitters(grant, splitters);
        int bytes = Math.clamp(grant.limit() / receivers, 1 << 10, MAX_FRAME_BYTES);
        frames = new Frame.Builder[receivers];
        Arrays.setAll(
                frames, receiver -> new Frame.Builder(grant, bytes, sender, frame -> shuffle.write(receiver, frame)));
    }

    @Override
    public Demand demand(int input) {
        return layout.demand().add(key.demand());
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        long keys = key.of(batch);
        long receivers = splitters != null
                ? splitters.ranges(keys, batch.size())
                : PartitionHash.of(batch.scratch(), keys, batch.size(), frames.length);
        deal(layout.pack(batch), receivers, batch.size());
    }

    private void deal(long rows, long receivers, int count) {
        for (int row = 0; row < count; row++) frames[(int) Mem.word(receivers, row)].add(Mem.word(rows, row));
    }

    @Override
    public void finish() {
        for (Frame.Builder builder : frames) builder.end();
    }
}
