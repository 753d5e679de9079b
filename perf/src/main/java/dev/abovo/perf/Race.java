package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Times the whole jobs in {@code perf/jobs} against their peers, each as a {@link Heat}. */
public final class Race {
    static final List<String> ALL = List.of(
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

    private Race() {}

    /** Takes {@code --scale=S}, {@code --runs=N}, and jobs such as {@code sort} or {@code sort@512m}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = options(arguments);
        System.out.println("| job | peer | peer, s | Abovo, s | lead |\n|---|---|---|---|---|");
        for (String job : jobs(arguments, ALL)) {
            Heat heat = heat(job, Double.parseDouble(options.getOrDefault("--scale", "3")));
            Heat.Times times = heat.run(Integer.parseInt(options.getOrDefault("--runs", "3")), true);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.2f | %.2f | %.1fx |%n",
                    job,
                    heat.peer(),
                    times.peer(),
                    times.abovo(),
                    times.lead());
        }
    }

    static Heat heat(String job, double scale) throws Exception {
        Path data = dataFolder(scale);
        return new Heat(Path.of("perf/jobs"), job, data, name -> Tables.provide(data, name.replace(".dat", ""), scale));
    }

    /** The arguments that are not options, or all jobs if there are none. */
    static List<String> jobs(String[] arguments, List<String> all) {
        List<String> named =
                Stream.of(arguments).filter(argument -> !argument.contains("=")).toList();
        return named.isEmpty() ? all : named;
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

    static double process(String... command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) throw new IOException(command[0] + " failed: " + said);
        return secondsSince(start);
    }

    static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
