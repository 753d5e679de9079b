package dev.abovo.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.compiler.Cluster;
import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Disk;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.recovery.JobName;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/**
 * Times jobs of {@code perf/jobs} on a {@link LoopbackCluster}, in Spark SQL and then in Abovo, and compares their records.
 * Each side keeps its executors for all its runs, and has 4 GiB on each. Takes the folder of the data, and a number of runs.
 */
public final class ClusterRace {
    private static final Path JOBS = Path.of("perf/jobs");
    private static final List<String> NAMES = List.of("sort", "enrich", "many-groups");

    private record Best(double seconds, long digest) {}

    private interface Run {
        void into(Path result) throws IOException;
    }

    private final Path data;
    private final Path work;
    private final int runs;

    private ClusterRace(Path data, int runs) {
        this.data = data;
        this.runs = runs;
        work = data.resolve("cluster");
    }

    public static void main(String[] arguments) throws IOException {
        ClusterRace race = new ClusterRace(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
        try (LoopbackCluster daemons = new LoopbackCluster(race.work)) {
            Map<String, Best> sql = race.inSql(daemons);
            Map<String, Best> abovo = race.inAbovo(daemons);
            System.out.println("| job | Spark SQL, s | Abovo, s | lead |\n|---|---|---|---|");
            for (String name : NAMES) {
                if (sql.get(name).digest != abovo.get(name).digest)
                    throw new IllegalStateException(name + ": the results differ");
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %.2f | %.2f | %.1fx |%n",
                        name,
                        sql.get(name).seconds,
                        abovo.get(name).seconds,
                        sql.get(name).seconds / abovo.get(name).seconds);
            }
        } finally {
            remove(race.work);
        }
    }

    private Map<String, Best> inSql(LoopbackCluster daemons) throws IOException {
        SparkConf settings = new SparkConf()
                .setMaster(daemons.address())
                .setAppName("sql")
                .set("spark.executor.memory", "4g")
                .set("spark.sql.shuffle.partitions", "16")
                .set("spark.sql.warehouse.dir", work.resolve("warehouse").toString())
                .set("spark.sql.artifact.isolation.enabled", "false");
        daemons.settings().forEach(settings::set);
        Map<String, String> csv = Map.of(
                "sep", "|", "quote", "", "ignoreLeadingWhiteSpace", "false", "ignoreTrailingWhiteSpace", "false");
        Map<String, Best> results = new HashMap<>();
        try (SparkSession spark = SparkSession.builder().config(settings).getOrCreate()) {
            for (String table : List.of("items", "orders"))
                spark.read()
                        .options(csv)
                        .schema(schema(table))
                        .csv(data.resolve(table + ".dat").toString())
                        .createOrReplaceTempView(table);
            for (String name : NAMES) {
                String query = query(name).replace("order\nFROM", "order\nSELECT * FROM");
                results.put(
                        name,
                        best(
                                name,
                                result -> spark.sql(query).write().options(csv).csv(result.toString())));
            }
        }
        return results;
    }

    private static String query(String name) throws IOException {
        return Files.readString(JOBS.resolve(name + ".sql"));
    }

    private static String schema(String table) throws IOException {
        return Program.parse(SourceText.of(table, Files.readString(JOBS.resolve(table + ".dml"))))
                .format()
                .fields()
                .stream()
                .map(field -> field.name()
                        + switch (field.type().kind()) {
                            case DECIMAL ->
                                field.type().scale() == FieldType.ANY_SCALE
                                        ? " BIGINT"
                                        : " DECIMAL(15, " + field.type().scale() + ")";
                            case DATE -> " DATE";
                            default -> " STRING";
                        })
                .collect(Collectors.joining(", "));
    }

    private Map<String, Best> inAbovo(LoopbackCluster daemons) throws IOException {
        JobOptions options = new JobOptions(3L << 30, 2, work.resolve("jobs"), Disk.REAL, JobOptions.Tuning.DEFAULT);
        Map<String, Best> results = new HashMap<>();
        try (Cluster cluster = new SparkCluster(new Hosts(daemons.address(), daemons.settings()))) {
            for (String name : NAMES) {
                results.put(name, best(name, result -> {
                    Invocation invocation = new Invocation(
                            JOBS.resolve(name + ".yaml"), Map.of("DATA", data.toString(), "OUT", result + "/part-0"));
                    try (Job job = new Job(
                            cluster.spread(invocation, PlanCompiler.compile(invocation), options), options, false)) {
                        job.run();
                    }
                }));
            }
        }
        return results;
    }

    /** The first run is not counted, since it may wait for the executors to start. */
    private Best best(String name, Run run) throws IOException {
        Path result = work.resolve("result");
        double seconds = Double.MAX_VALUE;
        for (int i = 0; i <= runs; i++) {
            remove(result);
            long start = System.nanoTime();
            run.into(result);
            if (i > 0) seconds = Math.min(seconds, (System.nanoTime() - start) / 1e9);
        }
        return new Best(seconds, digest(result, query(name).startsWith("-- in order")));
    }

    private static long digest(Path result, boolean ordered) throws IOException {
        long digest = 0;
        try (Stream<Path> files = Files.list(result)) {
            for (Path part : files.filter(file -> file.getFileName().toString().startsWith("part-"))
                    .sorted()
                    .toList()) {
                try (BufferedReader lines = Files.newBufferedReader(part, ISO_8859_1)) {
                    for (String line; (line = lines.readLine()) != null; )
                        digest = digest * (ordered ? 31 : 1) + Long.parseUnsignedLong(JobName.digest(line), 16);
                }
            }
        }
        return digest;
    }

    private static void remove(Path folder) throws IOException {
        org.apache.commons.io.FileUtils.deleteDirectory(folder.toFile());
    }
}
