package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Numa;
import dev.abovo.memory.SpillArea;
import dev.abovo.mfs.MultifileSystem;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder in which plans run, in this process. Their dataset paths are taken as relative to it. */
final class Sandbox {
    static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

    private static final Numa TWO_NODES = Numa.described(BitSet.valueOf(new long[] {0b1111}), cpu -> cpu / 2);

    /**
     * One way to run a plan. Every way must give the same result. Those that spill everything also serialise every
     * exchange, and those of three threads or more take the host to have two NUMA nodes.
     */
    record Way(int threads, int morselBytes, long operatorBytes, long hashMask, SpillArea.Compression compression) {
        static final Way PLAIN = new Way(2, 0, 0, -1, SpillArea.Compression.AUTO);
        static final List<Way> ALL = List.of(
                new Way(1, 0, 0, -1, SpillArea.Compression.AUTO),
                new Way(4, 1, 0, -1, SpillArea.Compression.AUTO),
                new Way(1, 24, 1, 0, SpillArea.Compression.ALWAYS),
                new Way(3, 64, 1, -1, SpillArea.Compression.NEVER));
    }

    private final Path folder;

    Sandbox(Path folder) {
        this.folder = folder;
        put("pairs.dml", "record string(\",\") k; decimal(\"\\n\") v; end");
    }

    /** Makes a multifile system whose partitions are in the folders {@code NAME-0}, {@code NAME-1} and so on. */
    void mfs(String name, int depth) {
        MultifileSystem.create(
                Disk.REAL,
                path(name),
                IntStream.range(0, depth).mapToObj(i -> path(name + "-" + i)).toList());
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    /** Each char is one byte. */
    void put(String name, String bytes) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.writeString(path(name), bytes, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String get(String name) {
        try {
            return Files.readString(path(name), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> lines(String name) {
        return get(name).lines().toList();
    }

    static String plan(String components) {
        return components.contains("components:") ? components : "components:\n" + components.indent(2);
    }

    Graph compile(String components, Map<String, String> parameters) {
        put(
                "plan.yaml",
                plan(components)
                        .replaceAll("path: (\"?)(?=[\\w*])", "path: $1" + Matcher.quoteReplacement(folder + "/")));
        return PlanCompiler.compile(path("plan.yaml"), parameters);
    }

    Job run(String components, Way way) {
        return run(compile(components, Map.of()), way);
    }

    /** Whatever its outcome, the job must leave no off-heap byte and no file of its own but what a rerun needs. */
    Job run(Graph graph, Way way) {
        Job job = new Job(graph, options(way), true);
        AtomicBoolean succeeded = new AtomicBoolean();
        try (job) {
            job.run();
            succeeded.set(true);
            return job;
        } finally {
            assertThat(job.ledger().used()).as("off-heap bytes leaked").isZero();
            assertThat(leftovers())
                    .allMatch(name -> !succeeded.get()
                            && (graph.nodes().getLast().stage() > 0
                                    || name.matches("work/job-\\w+/(journal|lock|staged)")));
        }
    }

    /** The engine's own files, other than those of multifile systems. */
    List<String> leftovers() {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> folder.relativize(path).toString())
                    .filter(name -> name.startsWith("work/") || name.matches(".*\\.abovo-(new|old|claim)"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JobOptions options(Way way) {
        return new JobOptions(
                64 << 20,
                way.threads(),
                path("work"),
                Disk.REAL,
                new JobOptions.Tuning(
                        way.morselBytes(),
                        way.operatorBytes(),
                        way.hashMask(),
                        way.compression(),
                        way.operatorBytes() == 1,
                        way.threads() > 2 ? TWO_NODES : null));
    }
}
