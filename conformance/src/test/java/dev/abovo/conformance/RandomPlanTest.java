package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.conformance.random.Dice;
import dev.abovo.conformance.random.RandomPlan;
import dev.abovo.memory.SpillArea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs random plans on 1, 2 and 5 threads, in several layouts and amounts of memory, and compares their bytes with
 * DuckDB's. {@code -Dabovo.seed} is the first seed, {@code -Dabovo.plans} their number, and {@code -Dabovo.rows} fixes
 * the size of the inputs.
 */
class RandomPlanTest {
    static LongStream seeds() {
        long first = Long.getLong("abovo.seed", 0);
        return LongStream.range(first, first + Long.getLong("abovo.plans", 14));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithDuckDb(long seed, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
        Dice dice = new Dice(seed);
        int usualRows = seed % 50 == 49 ? 40_000 : dice.pick(1, 20, 100, 300, 300, 300, 1000, 3000);
        int rows = Integer.getInteger("abovo.rows", usualRows);
        try {
            check(dice, folder, rows);
        } catch (AssertionError | IOException | SQLException | RuntimeException e) {
            throw new AssertionError(
                    "seed " + seed + ": " + e.getMessage() + "\nThe plan, its SQL and its files are in " + folder
                            + ". To repeat it:\nbin/test -pl conformance -am -Dtest=RandomPlanTest"
                            + " -Dsurefire.failIfNoSpecifiedTests=false -Dabovo.plans=1 -Dabovo.seed=" + seed
                            + " -Dabovo.rows=" + rows,
                    e);
        }
    }

    private static void check(Dice dice, Path folder, int rows) throws IOException, SQLException {
        RandomPlan plan = RandomPlan.make(dice, folder, rows);
        Sandbox sandbox = new Sandbox(folder);
        List<Integer> threads = dice.shuffled(List.of(1, 2, 5));
        List<Integer> depths = dice.shuffled(List.of(1, 2, dice.pick(3, 17)));
        List<Long> memories =
                List.of(0L, dice.pick(0L, 400_000L, 1L << 20), rows > 2000 ? 20L * rows : dice.pick(1L, 40_000L));
        for (int run = 0; run < 3; run++) {
            Sandbox.Way way = new Sandbox.Way(
                    threads.get(run),
                    run == 0 ? 0 : dice.pick(0, rows / 4 + 1, 4 * rows),
                    memories.get(run),
                    run == 0 || rows > 2000 ? -1 : dice.pick(-1L, -1L, 0xFF000000000000FFL),
                    dice.pick(SpillArea.Compression.values()));
            String depth = depths.get(run).toString();
            sandbox.mfs("mfs" + depth, depths.get(run));
            String how = "with DEPTH=" + depth + " and " + way;
            try {
                sandbox.run(
                        sandbox.compile(new String(plan.yaml().getBytes(UTF_8), ISO_8859_1), Map.of("DEPTH", depth)),
                        way);
            } catch (RuntimeException e) {
                throw new AssertionError(e.getMessage() + " " + how, e);
            }
            for (Map.Entry<String, List<String>> output : plan.outputs().entrySet()) {
                compare(sandbox, output.getKey(), output.getValue(), how);
                Files.delete(sandbox.path(output.getKey()));
            }
        }
    }

    private static void compare(Sandbox sandbox, String file, List<String> stretches, String how) {
        String actual = sandbox.get(file);
        int start = 0;
        for (String stretch : stretches) {
            String found = actual.substring(start, Math.min(actual.length(), start + stretch.length()));
            if (!found.equals(stretch) && !sortedLines(found).equals(sortedLines(stretch))) break;
            start += stretch.length();
        }
        String expected = String.join("", stretches);
        if (start == expected.length() && start == actual.length()) return;
        sandbox.put(file + ".expected", expected);
        throw new AssertionError("%s differs from %s.expected after byte %d, %s".formatted(file, file, start, how));
    }

    private static List<String> sortedLines(String bytes) {
        return Arrays.stream(bytes.split("\n", -1)).sorted().toList();
    }
}
