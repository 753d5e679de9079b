package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.memory.Disk;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** Measures continuous jobs: throughput against a batch job, the delay of a dropped file, micrographs, and memory over time. */
public final class ContinuousBench {
    private static final String JOBS = "perf/jobs/continuous/";
    private static final int FILE_RECORDS = 1_000_000;
    private static final int DROP_RECORDS = 1_000;
    private static final int WARM_UP_DROPS = 20;

    private final Path folder;
    private final double scale;

    private ContinuousBench(Path folder, double scale) {
        this.folder = folder;
        this.scale = scale;
    }

    /** Takes {@code --scale=S}, {@code --runs=N} and {@code --minutes=M}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "continuous");
        ContinuousBench bench = new ContinuousBench(folder, Double.parseDouble(options.getOrDefault("--scale", "3")));
        try {
            Files.createDirectory(folder.resolve("zone"));
            System.out.println("| measure | result |\n|---|---|");
            bench.throughput(Integer.parseInt(options.getOrDefault("--runs", "3")));
            bench.micrographs();
            bench.live(Double.parseDouble(options.getOrDefault("--minutes", "10")));
        } finally {
            Race.process("rm", "-r", folder.toString());
        }
    }

    private static void report(String measure, String result) {
        System.out.println("| " + measure + " | " + result + " |");
    }

    private static String rounded(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    private static void report(String measure, Histogram nanos) {
        report(
                measure,
                "median " + rounded(nanos.getValueAtPercentile(50) / 1e6) + " ms, 99th percentile "
                        + rounded(nanos.getValueAtPercentile(99) / 1e6) + " ms, of " + nanos.getTotalCount());
    }

    private String[] command(String verb, String job) {
        return new String[] {
            "bin/abovo", verb, JOBS + job + ".yaml", "-p", "DIR=" + folder, "--work-dir", folder + "/work"
        };
    }

    private Path sales(String name, long records) throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve(name), ISO_8859_1)) {
            Tables.sales(records, out);
        }
        return folder.resolve(name);
    }

    private void throughput(int runs) throws Exception {
        List<Path> files = new ArrayList<>();
        for (long left = (long) (scale * 40_000_000); left > 0; left -= FILE_RECORDS)
            files.add(sales("sales-" + files.size(), Math.min(left, FILE_RECORDS + files.size())));
        Race.process("bin/abovo", "queue", "create", folder + "/queue", "totals");
        Race.process("sync");
        Map<String, Double> best = new HashMap<>();
        for (int run = 0; run < runs; run++) {
            for (Path file : files) Files.createLink(folder.resolve("zone").resolve(file.getFileName()), file);
            for (String job : List.of("batch", "enqueue", "queue", "zone"))
                best.merge(job, Race.process(command("run", job)), Math::min);
        }
        double batch = requireNonNull(best.get("batch"));
        report("a batch rollup of " + files.size() + " files", rounded(batch) + " s");
        for (String feed : List.of("zone", "queue")) {
            double seconds = requireNonNull(best.get(feed));
            report(
                    "the same, continuously from a " + feed,
                    rounded(seconds) + " s, " + rounded(batch / seconds) + " of the batch job's speed");
        }
        report("publishing those files", rounded(requireNonNull(best.get("enqueue"))) + " s");
    }

    /** The figures are those of a second job, after the first has warmed the JVM. */
    private void micrographs() throws IOException {
        sales("requests.dat", 100 * Math.max(20, (long) (scale * 2000)));
        Graph graph = PlanCompiler.compile(Path.of(JOBS + "requests.yaml"), Map.of("DIR", folder.toString()));
        JobOptions options = new JobOptions(
                256 << 20,
                Runtime.getRuntime().availableProcessors(),
                folder.resolve("work"),
                Disk.REAL,
                JobOptions.Tuning.DEFAULT);
        for (boolean warm : List.of(false, true)) {
            try (Job job = new Job(graph, options, true)) {
                job.run();
                if (warm)
                    report(
                            "a micrograph's rollup and sort of 100 records",
                            requireNonNull(job.component("run").meter().histogram("request_nanos")));
            }
        }
    }

    /** Drops one file after another, each once the results of the last are in the output. */
    private void live(double minutes) throws Exception {
        byte[] records = Files.readAllBytes(sales("drop", DROP_RECORDS));
        Process job = new ProcessBuilder(command("run", "live"))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            for (int drop = 0; drop < WARM_UP_DROPS; drop++) drop(job, records);
            Histogram delays = new Histogram(2);
            StringJoiner memory = new StringJoiner(", ");
            for (int tenth = 0; tenth < 10; tenth++) {
                for (long end = System.nanoTime() + (long) (minutes * 6e9); System.nanoTime() < end; )
                    delays.recordValue(drop(job, records));
                memory.add(anonymousMiB(job));
            }
            report("from a file's drop until its results are published", delays);
            report("anonymous memory over " + minutes + " minutes", memory + " MiB");
            Race.process(command("stop", "live"));
        } finally {
            job.destroy();
            job.waitFor();
        }
    }

    private long drop(Process job, byte[] records) throws IOException {

        Path written = Files.write(folder.resolve("zone/sales.part"), records);
        long start = System.nanoTime();
        Files.move(written, folder.resolve("zone/sales"));
        // It leaves the second folder once its results are committed and published.
        while (Files.exists(folder.resolve("zone/sales")) || Files.exists(folder.resolve("zone/in-progress/sales"))) {
            if (!job.isAlive()) throw new IOException("the job has ended");
            LockSupport.parkNanos(200_000);
        }
        return System.nanoTime() - start;
    }

    private static String anonymousMiB(Process job) throws IOException {
        String status = Files.readString(Path.of("/proc/" + job.pid() + "/status"));
        return Long.toString(Long.parseLong(status.replaceFirst("(?s).*RssAnon:\\s+(\\d+).*", "$1")) >> 10);
    }
}
