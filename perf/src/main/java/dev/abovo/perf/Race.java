package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times whole jobs against a peer on the same files, and checks that the results agree. A job is a plan in
 * {@code perf/jobs}; its peer is DuckDB, running the query of the same name, or else GNU sort.
 *
 * <p>Abovo and GNU sort are timed as processes, DuckDB on its query alone. All times include flushing the result.
 */
public final class Race {
    private static final Path JOBS = Path.of("perf/jobs");
    private static final Pattern TABLE = Pattern.compile("\\$\\{DATA}/(\\w+)\\.dat\\s+format: (\\S+)");
    private static final List<String> ALL = List.of(
            "totals",
            "summary",
            "rewrite",
            "changes",
            "enrich",
            "many-groups",
            "balance",
            "sort",
            "records",
            "classic",
            "strings",
            "regex",
            "dates",
            "decimals",
            "classic-dedup",
            "lookup-small",
            "lookup-large",
            "enrich@256m",
            "many-groups@256m",
            "sort@512m",
            "records@512m");

    private final double scale;
    private final Path data;
    private final Path result;
    private final Path work;
    private final String name;
    private final String maxCore;
    private final Path plan;
    private final Path query;

    private Race(String job, double scale) {
        this.scale = scale;
        data = dataFolder(scale);
        result = data.resolve("result");
        work = data.resolve("work");
        String[] parts = job.split("@", 2);
        name = parts[0];
        maxCore = parts.length > 1 ? parts[1] : "12000m";
        plan = JOBS.resolve(name + ".yaml");
        query = JOBS.resolve(name + ".sql");
    }

    /** Takes {@code --scale=S}, {@code --runs=N}, and jobs such as {@code sort} or {@code sort@512m}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = options(arguments);
        List<String> jobs =
                Stream.of(arguments).filter(argument -> !argument.contains("=")).toList();
        System.out.println("| job | peer | peer, s | Abovo, s | lead |\n|---|---|---|---|---|");
        for (String job : jobs.isEmpty() ? ALL : jobs) {
            new Race(job, Double.parseDouble(options.getOrDefault("--scale", "3")))
                    .run(job, Integer.parseInt(options.getOrDefault("--runs", "3")));
        }
    }

    /** The arguments that are spelt {@code --name=value}. */
    static Map<String, String> options(String[] arguments) {
        Map<String, String> options = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length == 2) options.put(parts[0], parts[1]);
        }
        return options;
    }

    static Path dataFolder(double scale) {
        return Path.of("target", "race", "scale-" + scale);
    }

    private void run(String job, int runs) throws Exception {
        List<String> views = prepareInputs();
        boolean ordered = !Files.exists(query) || Files.readString(query).startsWith("-- in order");
        double peer = Double.MAX_VALUE;
        double abovo = Double.MAX_VALUE;
        long expected = 0;
        for (int run = 0; run < runs; run++) {
            Files.deleteIfExists(result);
            peer = Math.min(peer, (Files.exists(query) ? duckDb(views, ordered) : gnuSort()) + flush());
            if (run == 0) expected = digest(ordered);
            Files.delete(result);
            abovo = Math.min(
                    abovo,
                    process(
                                    "bin/abovo",
                                    "run",
                                    plan.toString(),
                                    "-p",
                                    "DATA=" + data,
                                    "-p",
                                    "OUT=" + result,
                                    "--max-core",
                                    maxCore,
                                    "--work-dir",
                                    work.toString())
                            + flush());
            if (digest(ordered) != expected) throw new IllegalStateException(job + ": the results differ");
        }
        Files.delete(result);
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f | %.2f | %.1fx |%n",
                job,
                Files.exists(query) ? "DuckDB" : "GNU sort",
                peer,
                abovo,
                peer / abovo);
    }

    /** Generates the plan's inputs, reads them into the page cache, and returns the SQL that declares them. */
    private List<String> prepareInputs() throws IOException {
        List<String> views = new ArrayList<>();
        for (Matcher table = TABLE.matcher(Files.readString(plan)); table.find(); ) {
            Path file = Tables.provide(data, table.group(1), scale);
            try (InputStream bytes = Files.newInputStream(file)) {
                bytes.transferTo(OutputStream.nullOutputStream());
            }
            RecordType format = Program.parse(
                            SourceText.of(table.group(2), Files.readString(JOBS.resolve(table.group(2)))))
                    .format();
            String columns = format.fields().stream()
                    .map(field -> field.name() + ": '" + sqlType(field.type()) + "'")
                    .collect(Collectors.joining(", "));
            views.add(
                    "CREATE VIEW %s AS FROM read_csv('%s', auto_detect = false, header = false, quote = '', delim = '%s', columns = {%s})"
                            .formatted(
                                    table.group(1), file, format.field(0).type().delimiter(), columns));
        }
        Files.createDirectories(work);
        return views;
    }

    private static String sqlType(FieldType type) {
        return switch (type.kind()) {
            case DECIMAL -> type.scale() == FieldType.ANY_SCALE ? "BIGINT" : "DECIMAL(15, " + type.scale() + ")";
            case DATE -> "DATE";
            default -> "VARCHAR";
        };
    }

    private double duckDb(List<String> views, boolean ordered) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement sql = connection.createStatement()) {
            sql.execute(
                    "SET autoinstall_known_extensions = false; SET memory_limit = '%siB'; SET temp_directory = '%s'; SET preserve_insertion_order = %s"
                            .formatted(maxCore, work, ordered));
            for (String view : views) sql.execute(view);
            long start = System.nanoTime();
            sql.execute("COPY (" + Files.readString(query) + ") TO '" + result
                    + "' (FORMAT csv, HEADER false, DELIMITER '|', QUOTE '')");
            return secondsSince(start);
        }
    }

    private double gnuSort() throws IOException, InterruptedException {
        return process(
                "env",
                "LC_ALL=C",
                "sort",
                "-S",
                maxCore.toUpperCase(Locale.ROOT),
                "-T",
                work.toString(),
                "-o",
                result.toString(),
                data.resolve(name + ".dat").toString());
    }

    static double process(String... command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) throw new IOException(command[0] + " failed: " + said);
        return secondsSince(start);
    }

    private double flush() throws IOException {
        long start = System.nanoTime();
        try (FileChannel file = FileChannel.open(result)) {
            file.force(true);
        }
        return secondsSince(start);
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    /** A hash of the result's lines, which depends on their order only if that matters. */
    private long digest(boolean ordered) throws IOException {
        try (Stream<String> lines = Files.lines(result, ISO_8859_1)) {
            return lines.mapToLong(line -> new SplittableRandom(line.hashCode()).nextLong())
                    .reduce(0, (sum, hash) -> (ordered ? 31 * sum : sum) + hash);
        }
    }
}
