package dev.abovo.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.abovo.compiler.Cluster;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.HostPath;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.MultifileSystem;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Runs plans on a {@link LoopbackCluster}. {@code -Dabovo.cluster=all} adds the tests that take long. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    private static final boolean ALL = "all".equals(System.getProperty("abovo.cluster"));
    private static final Set<String> CASE_KEYS =
            Set.of("plan", "files", "mfs", "parameters", "outputs", "any-order", "absent", "fails", "notes");
    private static final int RECORDS = 20_000;
    private static final String SORT = """
            src: {type: input-file, path: in, format: pairs.dml}
            sorted: {type: sort, in: src, key: k}
            out: {type: output-file, in: sorted, path: out}
            """;

    @TempDir
    static Path temporary;

    private LoopbackCluster daemons;
    private Hosts hosts;
    private Cluster cluster;
    /** Keys repeat, and values give the order of the input. */
    private final List<String> pairs = new SplittableRandom(1)
            .ints(RECORDS, 0, 3000)
            .mapToObj(key -> "k" + key)
            .collect(ArrayList::new, (lines, key) -> lines.add(key + "," + lines.size() + "\n"), List::addAll);

    private final String sortedPairs = pairs.stream()
            .sorted(Comparator.comparing(line -> line.substring(0, line.indexOf(','))))
            .collect(Collectors.joining());

    @BeforeAll
    void start() throws IOException {
        daemons = new LoopbackCluster(temporary.resolve("cluster"));
        Map<String, String> settings = daemons.settings();
        settings.put("spark.abovo.receivers", "3");
        settings.put(
                "spark.executor.extraJavaOptions", "-Dabovo.checked=true -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        hosts = new Hosts(daemons.address(), settings);
        cluster = new SparkCluster(hosts);
    }

    @AfterAll
    void stop() {
        try (LoopbackCluster _ = daemons) {
            cluster.close();
        }
    }

    private Folder folder(long sliceBytes) throws IOException {
        hosts.settings().set("spark.abovo.sliceBytes", Long.toString(sliceBytes));
        return new Folder(Files.createTempDirectory(temporary, "job"));
    }

    private Folder withPairs() throws IOException {
        Folder folder = folder(50_000);
        folder.put("in", String.join("", pairs));
        return folder;
    }

    private static Map<String, String> texts(Object value) {
        Map<String, String> map = new LinkedHashMap<>();
        if (value != null) ((Map<?, ?>) value).forEach((key, entry) -> map.put(key.toString(), entry.toString()));
        return map;
    }

    private static String[] words(Object value) {
        return value == null
                ? new String[0]
                : ((List<?>) value).stream().map(Object::toString).toArray(String[]::new);
    }

    /** Usually one in eight of those that get as far as running, with each input in a few slices. */
    @TestFactory
    @Order(1)
    Stream<DynamicTest> conformanceCases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of("../../conformance/cases"), "*.yaml")) {
            for (Path file : files) {
                ((Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file)))
                        .forEach((name, body) -> {
                            Map<?, ?> example = (Map<?, ?>) body;
                            boolean applies = CASE_KEYS.containsAll(example.keySet())
                                    && !example.get("plan").toString().contains("type: subscribe");
                            if (applies && (ALL || name.hashCode() % 8 == 0))
                                tests.add(
                                        DynamicTest.dynamicTest(name.toString(), () -> run(name.toString(), example)));
                        });
            }
        }
        return tests.stream();
    }

    private void run(String name, Map<?, ?> example) throws IOException {
        Map<String, String> files = texts(example.get("files"));
        Folder folder =
                folder(files.values().stream().mapToInt(String::length).max().orElse(0) / 6 + 1);
        files.forEach(folder::put);
        texts(example.get("mfs")).forEach((control, depth) -> folder.mfs(control, Integer.parseInt(depth)));
        Runnable job = () -> folder.run(cluster, example.get("plan").toString(), texts(example.get("parameters")));
        if (example.containsKey("fails")) {
            assertThatThrownBy(job::run, name)
                    .isInstanceOf(JobFailure.class)
                    .hasMessageContainingAll(words(example.get("fails")));
        } else {
            assertThatCode(job::run).as(name).doesNotThrowAnyException();
        }
        for (Map.Entry<String, String> output : texts(example.get("outputs")).entrySet())
            assertThat(folder.get(output.getKey()))
                    .as(name + " " + output.getKey())
                    .isEqualTo(output.getValue());
        for (Map.Entry<String, String> output : texts(example.get("any-order")).entrySet())
            assertThat(folder.get(output.getKey()).lines())
                    .as(name + " " + output.getKey())
                    .containsExactlyInAnyOrderElementsOf(
                            output.getValue().lines().toList());
        for (String file : words(example.get("absent")))
            assertThat(folder.root().resolve(file)).as(name).doesNotExist();
        assertThat(folder.list("work")).as(name).noneMatch(file -> file.startsWith("spool-"));
    }

    @Test
    @Order(2)
    void filesAndCountsEqualThoseOfOneHost() throws IOException {
        String plan = """
                src: {type: input-file, path: in, format: pairs.dml, skip: 1, reject-threshold: never}
                bad: {type: output-file, in: src.reject, path: bad}
                why: {type: output-file, in: src.error, path: why}
                kept: {type: filter-by-expression, in: src, select: v % 7 != 0}
                dropped: {type: output-file, in: kept.deselect, path: dropped}
                dealt: {type: partition-by-key, in: kept, key: k, layout: 3}
                sorted: {type: sort, in: dealt, key: [k, v descending]}
                first: {type: dedup-sorted, in: sorted, key: k}
                stored: {type: output-file, in: first.dup, path: m/dups}
                merged: {type: merge, in: first, key: k}
                firsts: {type: output-file, in: merged, path: firsts}
                turns: {type: partition-by-round-robin, in: src, layout: 2}
                each: {type: sort, in: turns, key: k}
                woven: {type: interleave, in: each}
                weave: {type: output-file, in: woven, path: weave}
                sums: {type: rollup, in: src, key: k, transform: "out :: rollup(in) = begin out.k :: in.k; out.v :: sum(in.v); end;"}
                joined:
                  type: join
                  in: [kept, sums]
                  key: k
                  transform: "out :: join(a, b) = begin out.k :: a.k; out.v :: b.v * 100000 + a.v; end;"
                later: {type: sort, in: joined, key: v, phase: 1}
                shares: {type: output-file, in: later, path: shares}
                """;
        List<String> lines = new ArrayList<>(pairs);
        for (int at : new int[] {19_000, 12_345, 7}) lines.add(at, at % 2 == 0 ? "no comma\n" : "\nnone here\n");
        Folder alone = folder(1);
        Folder shared = folder(50_000);
        for (Folder folder : List.of(alone, shared)) {
            folder.put("in", "k,v\n" + String.join("", lines).strip());
            folder.mfs("m", 3);
        }
        Job expected = alone.run(Cluster.at(""), plan);
        Job job = shared.run(cluster, plan);
        assertThat(alone.get("why")).contains("record 19006 of in");
        for (String file : List.of(
                "bad", "why", "dropped", "m-0/dups", "m-1/dups", "m-2/dups", "m/dups", "firsts", "weave", "shares"))
            assertThat(shared.get(file).equals(alone.get(file))).as(file).isTrue();
        assertThat(counts(job)).containsExactlyElementsOf(counts(expected));
        assertThat(job.components().stream()
                        .filter(each -> each.meter().figures().containsKey("tasks"))
                        .map(each -> each.node().label()))
                .contains("src", "kept", "dealt", "sorted", "first", "merged", "each", "sums", "joined", "later")
                .doesNotContain("turns", "woven");
        assertThat(shared.list("work")).isEmpty();
    }

    private static List<String> counts(Job job) {
        List<String> counts = new ArrayList<>();
        for (Wiring component : job.components()) {
            Meter meter = component.meter();
            counts.add(component.node().label() + " "
                    + List.of(meter.received(), meter.written(), meter.rejected(), meter.skipped()));
            component
                    .ports()
                    .forEach((name, port) -> counts.add(component.node().label() + "." + name + " " + port.records()
                            + Arrays.toString(port.partitions())));
        }
        return counts;
    }

    @Test
    @Order(3)
    void theFirstBadRecordEndsTheJobAndIsNotTriedAgain() throws Exception {
        Folder folder = folder(50_000);
        List<String> lines = new ArrayList<>(pairs);
        for (int at : new int[] {11_000, 15_000, 19_000}) lines.set(at, "k," + "x".repeat(at / 1000) + "\n");
        folder.put("in", String.join("", lines));
        folder.put("out", "old");
        Watch watch = watch(() -> {});
        assertThatThrownBy(() -> folder.run(cluster, SORT.replace("key: k", "key: v")))
                .isInstanceOf(JobFailure.class)
                .hasMessageContainingAll("sorted: record 11001 of ", "/in: ");
        assertThat(watch.failedTasks()).isZero();
        assertThat(folder.get("out")).isEqualTo("old");
    }

    /** Counts the tasks that fail, and acts once a task has read all its part of a shuffle while others have not. */
    private final class Watch extends SparkListener {
        private final Runnable inMidShuffle;
        private final AtomicInteger failed = new AtomicInteger();
        private int receivingStage = -1;

        Watch(Runnable inMidShuffle) {
            this.inMidShuffle = inMidShuffle;
        }

        @Override
        public void onStageSubmitted(SparkListenerStageSubmitted event) {
            if (receivingStage == -1 && event.stageInfo().parentIds().nonEmpty())
                receivingStage = event.stageInfo().stageId();
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd event) {
            if (!event.taskInfo().successful()) failed.incrementAndGet();
            if (event.stageId() != receivingStage) return;
            receivingStage = -2;
            inMidShuffle.run();
        }

        int failedTasks() throws Exception {
            hosts.context().listenerBus().waitUntilEmpty();
            hosts.context().removeSparkListener(this);
            return failed.get();
        }
    }

    private Watch watch(Runnable inMidShuffle) throws Exception {
        hosts.context().listenerBus().waitUntilEmpty();
        Watch watch = new Watch(inMidShuffle);
        hosts.context().addSparkListener(watch);
        return watch;
    }

    private Folder withHostedSystem() throws IOException {
        Folder folder = withPairs();
        List<Path> disks = new ArrayList<>();
        for (String host : LoopbackCluster.WORKERS)
            disks.add(Path.of(host + ":" + Files.createDirectory(folder.root().resolve("disk-" + disks.size()))));
        MultifileSystem.create(Disk.REAL, folder.root().resolve("m"), disks);
        return folder;
    }

    private static final String STORE = """
            src: {type: input-file, path: in, format: pairs.dml}
            dealt: {type: partition-by-round-robin, in: src}
            out: {type: output-file, in: dealt, path: m/pairs}
            """;
    private static final String FETCH = """
            src: {type: input-file, path: m/pairs, format: pairs.dml}
            woven: {type: interleave, in: src}
            out: {type: output-file, in: woven, path: out}
            """;

    @Test
    @Order(4)
    void partitionsOnHostsOwnDisks() throws IOException {
        Folder folder = withHostedSystem();
        assertThatThrownBy(() -> folder.run(Cluster.at(""), STORE)).hasMessageContainingAll("own disks", "--on");
        for (String text : List.of("a,1\n", "b,2\n", String.join("", pairs))) {
            folder.put("in", text);
            folder.run(cluster, STORE);
        }
        assertThat(folder.list("disk-1"))
                .as("the mark, this edition and the one before")
                .hasSize(3);
        assertThatThrownBy(() -> folder.run(Cluster.at(""), FETCH)).hasMessageContainingAll("own disks", "--on");
        folder.run(cluster, FETCH);
        assertThat(folder.get("out").equals(String.join("", pairs))).isTrue();
        Path partition =
                Multifile.named(folder.root() + "/m/pairs").partitions().get(1);
        Files.writeString(Path.of(HostPath.of(partition).path()), "short,1\n");
        assertThatThrownBy(() -> folder.run(cluster, FETCH))
                .hasMessageContainingAll("127.0.0.3:", "it has 8 bytes there");
    }

    @Test
    @Order(5)
    void aWorkerIsKilledInMidShuffle() throws Exception {
        Folder hosted = withHostedSystem();
        hosted.run(cluster, STORE);
        Folder folder = withPairs();
        hosts.settings().set("spark.abovo.receivers", "16");
        Watch watch = watch(() -> daemons.kill("127.0.0.3"));
        folder.run(cluster, SORT);
        assertThat(watch.failedTasks()).isPositive();
        assertThat(folder.get("out").equals(sortedPairs)).isTrue();
        assertThat(folder.list("work")).isEmpty();
        hosts.settings().set("spark.abovo.patience", "1s");
        assertThatThrownBy(() -> hosted.run(cluster, FETCH))
                .hasMessageContaining("no executor is running on 127.0.0.3");
    }

    /** The real command, with relative paths, is killed while tasks write for its second phase. */
    @Test
    @Order(6)
    void theDriverIsKilledAndRunAgain() throws Exception {
        assumeTrue(ALL);
        cluster.close();
        daemons.kill("127.0.0.3");
        daemons.startWorker("127.0.0.3");
        Folder folder = withPairs();
        folder.mfs("m", 2);
        folder.put("log", "old\n");
        folder.put("plan.yaml", """
                components:
                  src: {type: input-file, path: in, format: pairs.dml}
                  dealt: {type: partition-by-key, in: src, key: k, layout: m}
                  stored: {type: intermediate-file, in: dealt, path: m/pairs}
                  sorted: {type: sort, in: stored, key: k, phase: 1}
                  merged: {type: merge, in: sorted, key: k}
                  out: {type: output-file, in: merged, path: log, append: true}
                """);
        ProcessBuilder command = daemons.java(
                        "127.0.0.1",
                        List.of(
                                "-Dspark.abovo.sliceBytes=50000",
                                "-Dspark.abovo.receivers=16",
                                "dev.abovo.runner.Main",
                                "run",
                                "plan.yaml",
                                "--on",
                                daemons.address(),
                                "--work-dir",
                                "work",
                                "--max-core",
                                "64m",
                                "--tracking",
                                "tracking.json",
                                "--report",
                                "report.html"))
                .directory(folder.root().toFile())
                .redirectOutput(folder.root().resolve("stderr").toFile());
        Process driver = command.start();
        while (driver.isAlive() && !(Files.exists(folder.root().resolve("m/pairs")) && spools(folder) > 8))
            Thread.sleep(2);
        assertThat(driver.destroyForcibly().waitFor()).as(folder.get("stderr")).isEqualTo(137);
        assertThat(folder.get("log")).isEqualTo("old\n");
        assertThat(command.start().waitFor()).as(folder.get("stderr")).isZero();
        assertThat(folder.get("stderr")).contains("resumed after the checkpoint of phase 0");
        assertThat(folder.get("log").equals("old\n" + sortedPairs)).isTrue();
        assertThat(folder.get("tracking.json")).containsPattern("\"tasks\" ?: ?16");
        assertThat(folder.get("report.html")).contains("sorted");
        assertThat(folder.list("work")).isEmpty();
    }

    private static long spools(Folder folder) {
        return Stream.of(folder.root().resolve("work").toFile().listFiles())
                .flatMap(job -> Stream.of(job.list()))
                .filter(name -> name.startsWith("spool-"))
                .count();
    }
}
