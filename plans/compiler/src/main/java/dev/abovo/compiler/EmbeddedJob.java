package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/**
 * Runs a plan in this process, on Arrow batches. Each set of batches stands behind a parameter of the plan, whose value
 * becomes the path of an Arrow file in the work folder. So the same plan also runs on files, from the command line.
 *
 * <p>The program supplies {@code arrow-vector}, and one of Arrow's allocators. Not thread-safe.
 */
public final class EmbeddedJob {
    private record Sink(BufferAllocator allocator, Consumer<VectorSchemaRoot> consumer) {}

    private final Path plan;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Map<String, ArrowReader> inputs = new LinkedHashMap<>();
    private final Map<String, Sink> outputs = new LinkedHashMap<>();
    private JobOptions options = JobOptions.defaults();

    public EmbeddedJob(Path plan) {
        this.plan = plan;
    }

    public EmbeddedJob parameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    /** Takes the batches that the reader has left. The caller closes it. */
    public EmbeddedJob input(String parameter, ArrowReader batches) {
        inputs.put(parameter, batches);
        return this;
    }

    /** The consumer gets each batch once the job has succeeded, and may use it until it returns. */
    public EmbeddedJob output(String parameter, BufferAllocator allocator, Consumer<VectorSchemaRoot> consumer) {
        outputs.put(parameter, new Sink(allocator, consumer));
        return this;
    }

    public EmbeddedJob limits(long maxCoreBytes, int threads, Path workFolder) {
        if (maxCoreBytes < JobOptions.MIN_MAX_CORE || threads < 1)
            throw new IllegalArgumentException("a job needs 24 MiB and a thread");
        options = new JobOptions(maxCoreBytes, threads, workFolder, options.disk(), options.tuning());
        return this;
    }

    /**
     * Runs the job, or throws {@link PlanError} or {@link JobFailure}. One that fails is rolled back if it has batches,
     * since those cannot be read again; any other resumes, as on the command line.
     *
     * @return the records that each component received, by its label
     */
    public Map<String, Long> run() {
        Map<String, String> arguments = new LinkedHashMap<>(parameters);
        List<Path> files = new ArrayList<>();
        try {
            try {
                for (String name : Stream.concat(inputs.keySet().stream(), outputs.keySet().stream())
                        .toList()) {
                    files.add(
                            Files.createTempFile(Files.createDirectories(options.workFolder()), "batches-", ".arrow"));
                    arguments.put(name, files.getLast().toString());
                    if (inputs.containsKey(name)) store(inputs.get(name), files.getLast());
                }
                Map<String, Long> received = run(PlanCompiler.compile(plan, arguments), !files.isEmpty());
                for (Map.Entry<String, Sink> output : outputs.entrySet())
                    deliver(Path.of(requireNonNull(arguments.get(output.getKey()))), output.getValue());
                return received;
            } finally {
                for (Path file : files) Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new JobFailure("pass Arrow batches through " + options.workFolder(), e);
        }
    }

    private Map<String, Long> run(Graph graph, boolean rollsBack) {
        try (Job job = new Job(graph, options, false)) {
            job.run();
            Map<String, Long> received = new LinkedHashMap<>();
            for (Wiring component : job.components())
                received.put(component.node().label(), component.meter().received());
            return received;
        } catch (JobFailure failure) {
            if (rollsBack) TrialRun.rollBack(options, requireNonNull(graph.name()));
            throw failure;
        }
    }

    private static void store(ArrowReader batches, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
                ArrowStreamWriter writer = new ArrowStreamWriter(batches.getVectorSchemaRoot(), batches, channel)) {
            while (batches.loadNextBatch()) writer.writeBatch();
            writer.end();
        }
    }

    private static void deliver(Path file, Sink sink) throws IOException {
        // A condition may have removed the output.
        if (Files.size(file) == 0) return;
        try (ArrowFileReader reader = new ArrowFileReader(FileChannel.open(file), sink.allocator())) {
            while (reader.loadNextBatch()) sink.consumer().accept(reader.getVectorSchemaRoot());
        }
    }
}
