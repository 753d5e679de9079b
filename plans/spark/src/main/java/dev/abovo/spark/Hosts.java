package dev.abovo.spark;

import dev.abovo.compiler.Cluster;
import dev.abovo.components.partition.FileSlice;
import dev.abovo.dml.source.Extensions;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Parcel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.FutureAction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.AsyncRDDActions;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.status.api.v1.ExecutorSummary;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.concurrent.Await;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** The connection to Spark, which is made when the first task is due. Nothing here waits for ever. */
final class Hosts implements AutoCloseable {
    static final String JAVA_OPTIONS =
            "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED --add-exports=java.base/jdk.internal.module=ALL-UNNAMED --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED ";
    private static final long POLL_MILLIS = 100;

    record Cores(int inAll, int ofLargest) {}

    /** @param shuffle null if the wave sent nothing to other tasks */
    record Result(List<TaskReport> reports, @Nullable ShuffleDependency<Integer, byte[], byte[]> shuffle) {}

    private final String address;
    private final SparkConf settings = new SparkConf();
    private @Nullable SparkContext context;

    /** The settings beat those of system properties, and those beat spark-defaults.conf. */
    Hosts(String address, Map<String, String> given) {
        this.address = address;
        given.forEach(settings::set);
        Utils.loadDefaultSparkProperties(settings, null);
        settings.setMaster(address)
                .setIfMissing("spark.app.name", "abovo")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.shuffle.compress", "false")
                .setIfMissing("spark.shuffle.file.buffer", "256k")
                .setIfMissing("spark.network.maxRemoteBlockSizeFetchToMem", "64m")
                .setIfMissing("spark.locality.wait", "24h")
                .setIfMissing("spark.scheduler.minRegisteredResourcesRatio", "1")
                .setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8")
                .setIfMissing("spark.jars", jarOf(Cluster.class) + "," + jarOf(Hosts.class))
                .set(
                        "spark.executor.extraJavaOptions",
                        JAVA_OPTIONS + settings.get("spark.executor.extraJavaOptions", ""))
                .setExecutorEnv(
                        Extensions.VARIABLE,
                        Extensions.jars().stream()
                                .map(jar -> jar.toAbsolutePath().toString())
                                .collect(Collectors.joining(":")));
    }

    /** What is not Spark's own can be changed at any time. */
    SparkConf settings() {
        return settings;
    }

    private static String jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }

    SparkContext context() {
        try {
            if (context == null) context = new SparkContext(settings);
        } catch (Exception e) {
            throw new JobFailure("cannot connect to " + address + ": " + firstLine(e)
                    + "; check the address, and that the master is running");
        }
        if (context.isStopped())
            throw new JobFailure("the master at " + address
                    + " does not answer, or has ended this job; check it, and run the job again");
        return context;
    }

    private static String firstLine(Exception e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    long sliceBytes(long otherwise) {
        return Math.max(1, settings.getSizeAsBytes("spark.abovo.sliceBytes", otherwise));
    }

    org.apache.spark.broadcast.Broadcast<ShippedPlan> share(ShippedPlan plan) {
        return context().broadcast(plan, TaskRdd.tag(ShippedPlan.class));
    }

    /** Those of the executors that have joined, once there is one, unless a setting says otherwise. */
    Cores cores() {
        await(Set.of(), () -> !live().isEmpty());
        int[] cores = live().stream().mapToInt(ExecutorSummary::totalCores).toArray();
        return new Cores(
                settings.getInt(
                        "spark.abovo.receivers", Math.max(2, IntStream.of(cores).sum())),
                IntStream.of(cores).max().orElse(1));
    }

    private List<ExecutorSummary> live() {
        return CollectionConverters.asJava(context().statusStore().executorList(true)).stream()
                .filter(executor -> executor.totalCores() > 0)
                .toList();
    }

    /** Waits for something for as long as there are executors, with one on each of these hosts. */
    private void await(Set<String> hosts, BooleanSupplier done) {
        long patience = TimeUnit.SECONDS.toNanos(settings.getTimeAsSeconds("spark.abovo.patience", "120s"));
        for (long lastWell = System.nanoTime(); !done.getAsBoolean(); LockSupport.parkNanos(2_000_000)) {

            Set<String> present = hostsOf(live());
            List<String> missing = hosts.stream()
                    .filter(host -> !present.contains(host))
                    .sorted()
                    .toList();
            if (missing.isEmpty() && !present.isEmpty()) lastWell = System.nanoTime();
            if (System.nanoTime() - lastWell > patience)
                throw new JobFailure(
                        missing.isEmpty()
                                ? address
                                        + " has given this job no executor; check that it has workers with free cores and memory, and run the job again"
                                : "no executor is running on " + String.join(", ", missing)
                                        + ", whose own disk has a partition of this job; start a worker there under that name, and run the job again");
        }
    }

    private static Set<String> hostsOf(List<ExecutorSummary> executors) {
        return executors.stream()
                .map(executor -> executor.hostPort().replaceFirst(":\\d+$", ""))
                .collect(Collectors.toSet());
    }

    /** In a task. Spark takes a host as a wish only, and another host may have other data under the same path. */
    static void requireHost(String host, String path) {
        String here = SparkEnv.get().blockManager().blockManagerId().host();
        if (!host.isEmpty() && !host.equals(here))
            throw new JobFailure(path + " is on the disk of " + host + ", but Spark ran its task on " + here
                    + "; check the worker on " + host + ", and run the job again");
    }

    Result run(Wave wave, String name) {

        CollectionAccumulator<TaskReport> reports = context().collectionAccumulator();
        TaskRdd tasks = new TaskRdd(context(), wave, reports);
        ShuffleDependency<Integer, byte[], byte[]> shuffle = wave.toTasks().isEmpty() || wave.sampleSize() > 0
                ? null
                : shuffle(tasks, wave.toTasks().size() * wave.setup().receivers());
        run(
                name,
                wave.slices().stream().map(FileSlice::host),
                () -> shuffle != null
                        ? context().submitMapStage(shuffle)
                        : new AsyncRDDActions<>(tasks, TaskRdd.tag(Tuple2.class)).countAsync());
        // A task that ran twice has done the same work twice.
        Map<Integer, TaskReport> byTask = new TreeMap<>();
        for (TaskReport report : reports.value()) byTask.put(report.task(), report);
        if (byTask.size() != wave.tasks())
            throw new JobFailure(name + ": not all tasks have reported; run the job again");
        return new Result(List.copyOf(byTask.values()), shuffle);
    }

    /** Has each parcel stored by a task on its host. */
    void deliver(String name, List<Parcel> parcels) {
        List<Tuple2<Parcel, Seq<String>>> placed = parcels.stream()
                .map(parcel -> new Tuple2<>(parcel, TaskRdd.wish(parcel.folder().host())))
                .toList();
        CollectionAccumulator<String> failures = context().collectionAccumulator();
        JavaRDD<Parcel> stored = context()
                .makeRDD(TaskRdd.seq(placed), TaskRdd.<Parcel>tag(Parcel.class))
                .toJavaRDD()
                .filter(parcel -> {
                    try {
                        requireHost(parcel.folder().host(), parcel.folder().path());
                        parcel.store(Disk.REAL);
                    } catch (JobFailure failure) {
                        failures.add(failure.getMessage());
                    }
                    return true;
                });
        run(
                name,
                parcels.stream().map(parcel -> parcel.folder().host()),
                () -> new AsyncRDDActions<>(stored.rdd(), stored.classTag()).countAsync());
        if (!failures.isZero()) throw new JobFailure(String.join("\n", new TreeSet<>(failures.value())));
    }

    /** Runs one of Spark's jobs, once the hosts that it needs are there. */
    private void run(String name, Stream<String> wished, Supplier<FutureAction<?>> job) {
        Set<String> hosts = wished.filter(host -> !host.isEmpty()).collect(Collectors.toSet());
        await(hosts, () -> hostsOf(live()).containsAll(hosts));
        context().setJobDescription(name);
        FutureAction<?> action = job.get();
        try {
            await(hosts, () -> hasEnded(name, action));
        } finally {
            if (!action.isCompleted()) action.cancel();
        }
    }

    private static boolean hasEnded(String name, FutureAction<?> action) {
        try {
            Await.result(action, scala.concurrent.duration.Duration.create(POLL_MILLIS, TimeUnit.MILLISECONDS));
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (Exception e) {
            throw new JobFailure(
                    name + ": Spark gave up: " + firstLine(e) + "; see the executors' logs, and run the job again");
        }
    }

    @SuppressWarnings("unchecked")
    private ShuffleDependency<Integer, byte[], byte[]> shuffle(TaskRdd tasks, int partitions) {
        ClassTag<byte[]> bytes = TaskRdd.tag(byte[].class);
        return (ShuffleDependency<Integer, byte[], byte[]>) new ShuffledRDD<Integer, byte[], byte[]>(
                        tasks, new HashPartitioner(partitions), TaskRdd.tag(Integer.class), bytes, bytes)
                .setSerializer(new KryoSerializer(settings))
                .dependencies()
                .head();
    }

    @Override
    public void close() {
        if (context != null) context.stop();
    }
}
