package dev.abovo.spark;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDDPartition;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** A wave as Spark sees it: a partition for each task, whose elements are the frames that it sends to other tasks. */
final class TaskRdd extends RDD<Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;
    /** Deeply nested DML is compiled recursively. */
    private static final long STACK_BYTES = 128 << 20;

    private static final int QUEUED_FRAMES = 16;
    private static final int POLL_MILLIS = 100;

    private final Wave wave;
    private final CollectionAccumulator<TaskReport> reports;

    TaskRdd(SparkContext context, Wave wave, CollectionAccumulator<TaskReport> reports) {
        super(
                context,
                seq(wave.inlets().stream()
                        .<Dependency<?>>map(Wave.Inlet::shuffle)
                        .distinct()
                        .toList()),
                tag(Tuple2.class));
        this.wave = wave;
        this.reports = reports;
    }

    static <T> ClassTag<T> tag(Class<?> type) {
        return scala.reflect.ClassTag$.MODULE$.<T>apply(type);
    }

    /** The places for a task that must run on a host, or with an empty name on any. */
    static Seq<String> wish(String host) {
        return seq(host.isEmpty() ? List.of() : List.of(host));
    }

    static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, wave.tasks())
                .mapToObj(ShuffledRDDPartition::new)
                .toArray(Partition[]::new);
    }

    @Override
    public Seq<String> getPreferredLocations(Partition partition) {
        return wish(
                wave.slices().isEmpty()
                        ? ""
                        : wave.slices().get(partition.index()).host());
    }

    static void stopIfKilled(TaskContext context) {
        if (context.isInterrupted() || context.isCompleted() || context.isFailed())
            throw new TaskKilledException("the task was ended");
    }

    @Override
    public scala.collection.Iterator<Tuple2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
        return new Frames(partition.index(), context);
    }

    /** Spark pulls and a job pushes, so the job runs on a thread of its own, and hands its frames over. */
    private final class Frames extends AbstractIterator<Tuple2<Integer, byte[]>> {
        private final BlockingQueue<Tuple2<Integer, byte[]>> queue = new ArrayBlockingQueue<>(QUEUED_FRAMES);
        private final Tuple2<Integer, byte[]> end = new Tuple2<>(-1, new byte[0]);
        private final TaskContext context;
        private final FutureTask<TaskReport> running;
        private @Nullable Tuple2<Integer, byte[]> next;

        Frames(int index, TaskContext context) {
            this.context = context;
            running = new FutureTask<>(() -> {
                try {
                    return new Task(wave, index, context, (partition, frame) -> put(new Tuple2<>(partition, frame)))
                            .run();
                } finally {
                    put(end);
                }
            });
            Thread.ofPlatform()
                    .name("abovo-task")
                    .daemon()
                    .stackSize(STACK_BYTES)
                    .start(running);
        }

        private void put(Tuple2<Integer, byte[]> frame) {
            try {
                do {
                    stopIfKilled(context);
                } while (!queue.offer(frame, POLL_MILLIS, TimeUnit.MILLISECONDS));
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public boolean hasNext() {
            try {
                while (next == null) {
                    stopIfKilled(context);
                    next = queue.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                    if (next != null && next._1() < 0) reports.add(running.get());
                }
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException(e);
            }
            return next._1() >= 0;
        }

        @Override
        public Tuple2<Integer, byte[]> next() {
            if (!hasNext()) throw new java.util.NoSuchElementException();
            Tuple2<Integer, byte[]> frame = requireNonNull(next);
            next = null;
            return frame;
        }
    }
}
