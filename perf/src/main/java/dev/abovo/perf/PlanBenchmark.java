package dev.abovo.perf;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.compiler.Sources;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.SourceText;
import dev.abovo.memory.Disk;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Runs any plan over and over in a warm JVM. Compiling the plan is not timed; writing and flushing its outputs is. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class PlanBenchmark {
    @Param("")
    public String plan = "";

    /** A file of values for the plan's parameters. */
    @Param("")
    public String pset = "";

    @Param("1g")
    public String maxCore = "";

    /** Zero for one worker per CPU. */
    @Param("0")
    public int threads;

    private @Nullable Graph graph;
    private @Nullable JobOptions options;

    /** Takes a plan, and then JMH's own options. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 0) {
            System.err.println(
                    "Usage: bin/bench plan PLAN [-p pset=FILE] [-p maxCore=SIZE,...] [-p threads=N,...] [JMH OPTIONS]");
            System.exit(2);
        }
        List<String> words =
                new ArrayList<>(List.of(PlanBenchmark.class.getName(), "-foe", "true", "-p", "plan=" + arguments[0]));
        words.addAll(List.of(arguments).subList(1, arguments.length));
        org.openjdk.jmh.Main.main(words.toArray(new String[0]));
    }

    @Setup
    public void compile() {
        List<Path> psets = pset.isEmpty() ? List.of() : List.of(Path.of(pset));
        graph = PlanCompiler.compile(new Invocation(Path.of(plan), Map.of(), psets, Sources.live()));
        for (Node node : graph.nodes()) {
            Setting append = Defined.setting(node, "append");
            if (append != null && append.flag())
                throw append.position()
                        .error("a benchmark would append these records hundreds of times; take 'append' out");
        }
        options = new JobOptions(
                Setting.of(SourceText.of("maxCore", maxCore)).size(JobOptions.MIN_MAX_CORE),
                threads > 0 ? threads : Runtime.getRuntime().availableProcessors(),
                Path.of(".abovo"),
                Disk.REAL,
                JobOptions.Tuning.DEFAULT);
    }

    @Benchmark
    public void run() {
        try (Job job = new Job(requireNonNull(graph), requireNonNull(options), false)) {
            job.run();
        }
    }
}
