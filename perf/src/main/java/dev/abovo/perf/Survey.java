package dev.abovo.perf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times every family of components, and data of awkward shapes, to show where Abovo is weakest. Each plan in
 * {@code perf/jobs/survey} is a {@link Heat}. Rows go to standard error as they come, and then to standard output, worst
 * first.
 */
public final class Survey {
    private static final Path JOBS = Path.of("perf/jobs/survey");

    /** A job that failed has no lead and no speed, and one without a peer an endless lead. */
    private record Row(double lead, double speed, String text) {}

    private Survey() {}

    /**
     * Takes {@code --size=100m} or {@code 2g} for the size of a table, {@code --runs=N}, {@code --check=false} to leave the
     * results uncompared, and jobs. {@code --runs=0} only generates their inputs.
     */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        String size = options.getOrDefault("--size", "100m");
        int runs = Integer.parseInt(options.getOrDefault("--runs", "1"));
        boolean check = Boolean.parseBoolean(options.getOrDefault("--check", "true"));
        Path data = Path.of("target", "survey", size);
        SurveyTables tables = new SurveyTables(data, JOBS, bytes(size));
        List<Row> rows = new ArrayList<>();
        for (String job : Race.jobs(arguments, all())) {
            try {
                Heat heat = new Heat(JOBS, job, data, tables::provide);
                if (runs == 0) continue;
                rows.add(row(job, heat, heat.run(runs, check)));
            } catch (Exception e) {
                String reason = String.valueOf(e.getMessage()).strip().replaceAll("[\\s|]+", " ");
                rows.add(new Row(0, 0, "| " + job + " | failed: " + reason + " | | | |"));
            }
            System.err.println(rows.getLast().text());
        }
        rows.sort(Comparator.comparingDouble(Row::lead).thenComparingDouble(Row::speed));
        System.out.println("| job | DuckDB, s | Abovo, s | lead | Abovo, MB/s read |\n|---|---|---|---|---|");
        for (Row row : rows) System.out.println(row.text());
        if (rows.stream().anyMatch(row -> row.lead() == 0)) System.exit(1);
    }

    private static Row row(String job, Heat heat, Heat.Times times) {
        double speed = heat.inputBytes() / times.abovo() / 1e6;
        boolean raced = !Double.isNaN(times.peer());
        String cells = raced ? "| %1$s | %2$.2f | %3$.2f | %4$.2fx | %5$.0f |" : "| %1$s | | %3$.2f | | %5$.0f |";
        return new Row(
                raced ? times.lead() : Double.POSITIVE_INFINITY,
                speed,
                String.format(Locale.ROOT, cells, job, times.peer(), times.abovo(), times.lead(), speed));
    }

    private static long bytes(String size) {
        if (!size.matches("[1-9]\\d*[mg]"))
            throw new IllegalArgumentException("--size is " + size + "; give a size such as 100m or 2g");
        return Long.parseLong(size.substring(0, size.length() - 1)) * (size.endsWith("g") ? 1_000_000_000 : 1_000_000);
    }

    private static List<String> all() throws IOException {
        try (Stream<Path> files = Files.list(JOBS)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".yaml"))
                    .map(name -> name.replace(".yaml", ""))
                    .sorted()
                    .toList();
        }
    }
}
