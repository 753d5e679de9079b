package dev.abovo.perf;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the plans in {@code conformance/tpch} against DuckDB on the same text files, each as a {@link Heat}. */
public final class TpchRace {
    private static final Path PLANS = Path.of("conformance/tpch");

    private TpchRace() {}

    /** Takes {@code --scale=S}, {@code --runs=N}, and queries such as {@code q09} or {@code q09@64m}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        double scale = Double.parseDouble(options.getOrDefault("--scale", "1"));
        int runs = Integer.parseInt(options.getOrDefault("--runs", "3"));
        Path data = Race.dataFolder(scale);
        List<String> queries = Race.jobs(arguments, Tpch.QUERIES);
        System.out.println("| query | DuckDB, s | Abovo, s | lead |\n|---|---|---|---|");
        double product = 1;
        for (String query : queries) {
            Heat heat = new Heat(PLANS, query, data, name -> Tables.provide(data, name.replace(".dat", ""), scale));
            Heat.Times times = heat.run(runs, true);
            System.out.printf(
                    Locale.ROOT, "| %s | %.2f | %.2f | %.1fx |%n", query, times.peer(), times.abovo(), times.lead());
            product *= times.lead();
        }
        System.out.printf(Locale.ROOT, "| geometric mean | | | %.2fx |%n", Math.pow(product, 1.0 / queries.size()));
    }
}
