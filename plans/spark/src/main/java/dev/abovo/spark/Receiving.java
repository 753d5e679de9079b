package dev.abovo.spark;

import dev.abovo.memory.Batch;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Frame;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.FetchFailedException;
import org.jspecify.annotations.Nullable;
import scala.Product2;

/** Reads one task's part of a shuffle. Spark would give the senders in any order, so each is asked for in its turn. */
final class Receiving implements Source {
    private final Wave.Inlet inlet;
    private final int partition;
    private final TaskContext context;
    private final Port out;
    private final RowLayout layout;
    private scala.collection.@Nullable Iterator<Product2<Integer, byte[]>> frames;
    private int sender;
    private long sequence;

    Receiving(Wave.Inlet inlet, int task, TaskContext context, Port out) {
        this.inlet = inlet;
        partition = inlet.firstPartition() + task;
        this.context = context;
        this.out = out;
        layout = inlet.carried().layout(out.flow());
    }

    @Override
    public @Nullable Runnable claim(Worker worker) {
        if (sender == inlet.senders()) return null;
        TaskRdd.stopIfKilled(context);
        Batch batch = Frame.decode(layout, worker.scratch(), Text.of(worker.scratch(), next()), sender, sequence++);
        if (batch.size() == 0) {
            sender++;
            sequence = 0;
            frames = null;
        }
        return () -> out.push(worker, batch);
    }

    /** Scala's exceptions are unchecked. Spark runs the lost senders again only if the task's context knows of the loss. */
    private byte[] next() {
        try {
            if (frames == null)
                frames = SparkEnv.get()
                        .shuffleManagerFor(inlet.shuffle())
                        .<Integer, byte[]>getReader(
                                inlet.shuffle().shuffleHandle(),
                                sender,
                                sender + 1,
                                partition,
                                partition + 1,
                                context,
                                context.taskMetrics().createTempShuffleReadMetrics())
                        .read();
            if (!frames.hasNext()) throw new IOException("the records from task " + sender + " end early");
            return frames.next()._2();
        } catch (Exception e) {
            if (e instanceof FetchFailedException lost) context.setFetchFailed(lost);
            throw new IllegalStateException(e);
        }
    }
}
