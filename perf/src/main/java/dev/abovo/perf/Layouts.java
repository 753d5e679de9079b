package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Times the reading of conditional and vector formats, as whole jobs, and checks their totals. */
public final class Layouts {
    private static final List<String> ALL = List.of("conditional", "vectors", "counted");
    private static final String MEMO = "standing order for the rent of the flat above the shop";

    private Layouts() {}

    /** Takes {@code --scale=S}, at which a file has S times ten million records, and {@code --runs=N}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        double scale = Double.parseDouble(options.getOrDefault("--scale", "3"));
        int runs = Integer.parseInt(options.getOrDefault("--runs", "3"));
        Path data = Files.createDirectories(Race.dataFolder(scale));
        System.out.println("| format | MB | MB/s, one thread | MB/s, all cores |\n|---|---|---|---|");
        for (String layout : ALL) {
            Path file = data.resolve(layout + ".dat");
            long cents = write(layout, file, (long) (scale * 10_000_000));
            double megabytes = Files.size(file) / 1e6;
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.0f | %.0f | %.0f |%n",
                    layout,
                    megabytes,
                    megabytes / seconds(layout, data, 1, runs, cents),
                    megabytes / seconds(layout, data, Runtime.getRuntime().availableProcessors(), runs, cents));
            Files.delete(file);
        }
    }

    private static double seconds(String layout, Path data, int threads, int runs, long cents)
            throws IOException, InterruptedException {
        Path result = data.resolve("result");
        double least = Double.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            least = Math.min(
                    least,
                    Race.process(
                            "bin/abovo",
                            "run",
                            "perf/jobs/read-" + layout + ".yaml",
                            "-p",
                            "DATA=" + data,
                            "-p",
                            "OUT=" + result,
                            "--threads",
                            "" + threads,
                            "--work-dir",
                            data.resolve("work").toString()));
            if (!Files.readString(result).equals(money(cents) + "\n"))
                throw new IllegalStateException(layout + ": the total is wrong");
            Files.delete(result);
        }
        return least;
    }

    /** Returns the total of the amounts, in cents. */
    private static long write(String layout, Path file, long records) throws IOException {
        SplittableRandom random = new SplittableRandom(records);
        long total = 0;
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (long i = 0; i < records; i++) {
                int count = layout.equals("conditional") ? (i % 20 < 2 ? 0 : 1) : random.nextInt(8);
                long[] amounts = random.longs(count, -10_000, 1_000_000).toArray();
                total += LongStream.of(amounts).sum();
                int account = random.nextInt(100_000_000);
                String memo = MEMO.substring(random.nextInt(MEMO.length()));
                if (layout.equals("counted")) {
                    out.writeInt(account);
                    out.writeUTF(memo);
                    out.writeShort(count);
                    for (long amount : amounts) out.writeLong(amount);
                } else {
                    out.write((layout.equals("vectors")
                                    ? vectorLine(account, amounts, memo)
                                    : conditionalLine(i, account, amounts, memo))
                            .getBytes(UTF_8));
                }
            }
        }
        return total;
    }

    /** Batches of a header, eighteen details and a trailer. */
    private static String conditionalLine(long number, int account, long[] amounts, String memo) {
        if (amounts.length == 0) return number % 20 == 0 ? "T|18\n" : "H|batch " + number / 20 + "\n";
        return "D|" + account + "|20270102|" + money(amounts[0]) + "|" + memo + "\n";
    }

    private static String vectorLine(int account, long[] amounts, String memo) {
        StringBuilder line = new StringBuilder()
                .append(account)
                .append('|')
                .append(amounts.length)
                .append('|');
        for (long amount : amounts)
            line.append("ART")
                    .append(10_000 + Math.floorMod(amount, 90_000))
                    .append(money(amount))
                    .append('|');
        return line.append(memo).append('\n').toString();
    }

    private static BigDecimal money(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }
}
