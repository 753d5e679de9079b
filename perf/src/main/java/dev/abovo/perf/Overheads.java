package dev.abovo.perf;

import dev.abovo.memory.Disk;
import dev.abovo.mfs.MultifileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Times plans that use a feature of the engine against plans that do the same work without it. */
public final class Overheads {
    private final Path data;
    private final int runs;

    private Overheads(Path data, int runs) {
        this.data = data;
        this.runs = runs;
    }

    /** Takes {@code --scale=S} and {@code --runs=N}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        double scale = Double.parseDouble(options.getOrDefault("--scale", "3"));
        Overheads overheads =
                new Overheads(Race.dataFolder(scale), Integer.parseInt(options.getOrDefault("--runs", "3")));
        Tables.provide(overheads.data, "items", scale);
        System.out.println("| feature | without, s | with, s | ratio |\n|---|---|---|---|");
        overheads.all();
    }

    private void all() throws Exception {
        String serial = data.resolve("result").toString();
        String copy = data.resolve("copy.dat").toString();
        compare("8 partitions", () -> run("classic-serial", serial), () -> run("classic", serial));
        compare(
                "a checkpoint, against a file",
                () -> run("store-serial", copy) + run("copy", serial),
                () -> run("checkpoint", serial));
        Files.delete(Path.of(copy));
        Path control = data.resolve("mfs");
        MultifileSystem.create(
                Disk.REAL,
                control,
                IntStream.range(0, 8).mapToObj(i -> data.resolve("disk" + i)).toList());
        String multifile = control.resolve("result").toString();
        compare(
                "an 8-way multifile",
                () -> run("store-serial", serial) + reread(serial),
                () -> run("store", multifile) + reread(multifile));
        Race.process("bin/abovo", "mfs", "rm", multifile, control.toString());
        Files.delete(Path.of(serial));
    }

    private void compare(String feature, Callable<Double> plain, Callable<Double> featured) throws Exception {
        double without = Double.MAX_VALUE;
        double with = Double.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            without = Math.min(without, plain.call());
            with = Math.min(with, featured.call());
        }
        System.out.printf(Locale.ROOT, "| %s | %.2f | %.2f | %.2f |%n", feature, without, with, with / without);
    }

    private double run(String job, String out) throws IOException, InterruptedException {
        return Race.process(
                "bin/abovo",
                "run",
                "perf/jobs/" + job + ".yaml",
                "-p",
                "DATA=" + data,
                "-p",
                "OUT=" + out,
                "--work-dir",
                data.resolve("work").toString());
    }

    private static double reread(String out) throws IOException, InterruptedException {
        return Race.process("bin/abovo", "run", "perf/jobs/reread.yaml", "-p", "OUT=" + out);
    }
}
