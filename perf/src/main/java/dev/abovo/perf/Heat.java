package dev.abovo.perf;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One job against its peer, on the same files. A job is a plan that reads tables from {@code ${DATA}} and writes
 * {@code ${OUT}}. Its peer is DuckDB, running the query beside the plan, unless the plan's comment says {@code Peer: GNU
 * sort} or {@code Peer: none}; a query then only checks the result. Order counts if the query starts {@code -- in order}.
 *
 * <p>Queries may use what a {@code macros.sql} beside them defines, and one that names {@code ${OUT}} writes that itself.
 *
 * <p>Abovo and GNU sort are timed as processes, DuckDB on its query alone. All times include flushing the result.
 */
final class Heat {
    /** Makes the file or folder of this name in the data folder, unless it is there. */
    interface Inputs {
        void provide(String name) throws Exception;
    }

    /** The best seconds of each side. Those of the peer are NaN if there is none. */
    record Times(double peer, double abovo) {
        double lead() {
            return peer / abovo;
        }
    }

    private static final Pattern INPUT =
            Pattern.compile("\\$\\{DATA}/((\\w+)[\\w.]*)(/\\*\\.dat|)\"?,?\\s+format: ([\\w.]+)");
    private static final Pattern OUTPUT = Pattern.compile("\\$\\{OUT}(\\.[\\w.]+)");
    private static final Pattern PEER = Pattern.compile("Peer: (GNU sort|none)");

    private final Path plan;
    private final String text;
    private final String query;
    private final String maxCore;
    private final Path data;
    private final Path results;
    private final Path result;
    private final Path work;
    private final Map<String, String> views = new LinkedHashMap<>();
    private final List<Path> files = new ArrayList<>();

    /** Takes a job such as {@code sort} or {@code sort@512m}, and reads its inputs into the page cache. */
    Heat(Path jobs, String job, Path data, Inputs inputs) throws Exception {
        String[] parts = job.split("@", 2);
        plan = jobs.resolve(parts[0] + ".yaml");
        text = Files.readString(plan);
        Path sql = jobs.resolve(parts[0] + ".sql");
        query = Files.exists(sql) ? Files.readString(sql) : "";
        maxCore = parts.length > 1 ? parts[1] : "12000m";
        this.data = data;
        results = data.resolve("results");
        result = results.resolve("out" + find(OUTPUT, ""));
        work = Files.createDirectories(data.resolve("work"));
        for (Matcher input = INPUT.matcher(text); input.find(); ) {
            inputs.provide(input.group(1));
            files.addAll(filesIn(data.resolve(input.group(1))));
            // DuckDB cannot read these kinds, so it checks against the table that they were made from.
            String readable = input.group(1).replaceFirst("\\.(arrow|xml)$", ".dat") + input.group(3);
            views.put(input.group(2), DuckDb.source(data.resolve(readable), jobs.resolve(input.group(4))));
        }
        for (Path file : files) {
            try (InputStream bytes = Files.newInputStream(file)) {
                bytes.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    private String find(Pattern pattern, String otherwise) {
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(1) : otherwise;
    }

    String peer() {
        return find(PEER, "DuckDB");
    }

    long inputBytes() {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }

    /** Runs the two sides in turn. Throws if their results are checked and differ. */
    Times run(int runs, boolean check) throws Exception {
        boolean raced = !peer().equals("none");
        boolean checked = check && (raced || !query.isEmpty());
        double peer = Double.MAX_VALUE;
        double abovo = Double.MAX_VALUE;
        String expected = "";
        for (int run = 0; run < runs; run++) {
            if (raced || checked) peer = Math.min(peer, runPeer());
            if (checked && run == 0) expected = digest();
            abovo = Math.min(abovo, runAbovo());
            if (checked && !digest().equals(expected)) throw new IllegalStateException(plan + ": the results differ");
        }
        clear();
        return new Times(raced ? peer : Double.NaN, abovo);
    }

    double runAbovo(String... options) throws IOException, InterruptedException {
        clear();
        return Race.process(command("run", options)) + flush();
    }

    /** The command line that applies one of Abovo's commands to the plan. */
    String[] command(String verb, String... options) {
        List<String> words = new ArrayList<>(List.of("bin/abovo", verb, plan.toString()));
        words.addAll(List.of("-p", "DATA=" + data, "-p", "OUT=" + results.resolve("out")));
        if (verb.equals("run")) words.addAll(List.of("--max-core", maxCore, "--work-dir", work.toString()));
        words.addAll(List.of(options));
        return words.toArray(String[]::new);
    }

    /** Removes the results of the last run. */
    void clear() throws IOException, InterruptedException {
        Race.process("rm", "-rf", results.toString());
        Files.createDirectory(results);
    }

    private double runPeer() throws IOException, InterruptedException, SQLException {
        clear();
        return (query.isEmpty() ? gnuSort() : duckDb()) + flush();
    }

    private boolean isOrdered() {
        return query.isEmpty() || query.startsWith("-- in order");
    }

    private double duckDb() throws IOException, SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("SET memory_limit = '%siB'; SET temp_directory = '%s'; SET preserve_insertion_order = %s"
                    .formatted(maxCore, work, isOrdered()));
            for (Map.Entry<String, String> view : views.entrySet())
                duckDb.execute("CREATE VIEW " + view.getKey() + " AS " + view.getValue());
            Path macros = plan.resolveSibling("macros.sql");
            if (Files.exists(macros)) duckDb.execute(Files.readString(macros));
            long start = System.nanoTime();
            if (query.contains("${OUT}")) {
                duckDb.execute(query.replace("${OUT}", result.toString()));
            } else {
                duckDb.copy(query, result);
            }
            return Race.secondsSince(start);
        }
    }

    private double gnuSort() throws IOException, InterruptedException {
        String memory = maxCore.toUpperCase(Locale.ROOT);
        String input = files.getFirst().toString();
        return Race.process(
                "env", "LC_ALL=C", "sort", "-S", memory, "-T", work.toString(), "-o", result.toString(), input);
    }

    private double flush() throws IOException {
        long start = System.nanoTime();
        for (Path file : filesIn(results)) {
            try (FileChannel channel = FileChannel.open(file)) {
                channel.force(true);
            }
        }
        return Race.secondsSince(start);
    }

    private String digest() throws SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            return duckDb.digest(result, isOrdered());
        }
    }

    private static List<Path> filesIn(Path fileOrFolder) throws IOException {
        try (Stream<Path> paths = Files.walk(fileOrFolder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
