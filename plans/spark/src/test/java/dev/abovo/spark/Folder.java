package dev.abovo.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.Cluster;
import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.memory.Disk;
import dev.abovo.mfs.MultifileSystem;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder in which plans run. Their dataset paths are taken as relative to it, and each char of a file is one byte. */
record Folder(Path root) {
    Folder {
        put(root.resolve("pairs.dml"), "record string(\",\") k; decimal(\"\\n\") v; end");
    }

    private static void put(Path file, String bytes) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, bytes, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void put(String name, String bytes) {
        put(root.resolve(name), bytes);
    }

    String get(String name) throws IOException {
        return Files.readString(root.resolve(name), ISO_8859_1).replace(root + "/", "");
    }

    void mfs(String name, int depth) {
        MultifileSystem.create(
                Disk.REAL,
                root.resolve(name),
                IntStream.range(0, depth)
                        .mapToObj(i -> root.resolve(name + "-" + i))
                        .toList());
    }

    Job run(Cluster cluster, String plan) {
        return run(cluster, plan, Map.of());
    }

    Job run(Cluster cluster, String plan, Map<String, String> parameters) {
        put(
                "plan.yaml",
                (plan.contains("components:") ? plan : "components:\n" + plan.indent(2))
                        .replaceAll("path: (\"?)(?=[\\w*])", "path: $1" + Matcher.quoteReplacement(root + "/")));
        Invocation invocation = new Invocation(root.resolve("plan.yaml"), parameters);
        JobOptions options = new JobOptions(64 << 20, 2, root.resolve("work"), Disk.REAL, JobOptions.Tuning.DEFAULT);
        Job job = new Job(cluster.spread(invocation, PlanCompiler.compile(invocation), options), options, true);
        try (job) {
            job.run();
            return job;
        } finally {
            assertThat(job.ledger().used()).as("off-heap bytes leaked").isZero();
        }
    }

    /** The names of the files under a folder. */
    List<String> list(String name) throws IOException {
        if (Files.notExists(root.resolve(name))) return List.of();
        try (Stream<Path> paths = Files.walk(root.resolve(name))) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> path.getFileName().toString())
                    .toList();
        }
    }
}
