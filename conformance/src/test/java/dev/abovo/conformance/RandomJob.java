package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.SpillArea;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Seeded records, and a seeded way to run a plan on them. */
final class RandomJob {
    static final String FORMAT =
            "record string(',') k = NULL(''); decimal(',') n = NULL(''); decimal(',') id; string(',') pad; decimal(',') spare; decimal('\\n'.2) v; end";

    /** Keys come in several spellings of one value; empty text is NULL. */
    record Row(String k, String n, int id, String pad, BigDecimal v) {
        static final Comparator<Row> BY_K =
                Comparator.comparing(Row::text, Comparator.nullsFirst(Comparator.naturalOrder()));
        static final Comparator<Row> BY_N =
                Comparator.comparing(Row::number, Comparator.nullsFirst(Comparator.naturalOrder()));

        String text() {
            return k.isEmpty() ? null : k.stripTrailing();
        }

        BigDecimal number() {
            return n.isEmpty() ? null : new BigDecimal(n).stripTrailingZeros();
        }

        List<Object> key() {
            return Arrays.asList(text(), number());
        }

        @Override
        public String toString() {
            return k + "," + n + "," + id + "," + pad + ",0," + v;
        }
    }

    final Sandbox sandbox;
    final Sandbox.Way way;
    private final SplittableRandom random;

    RandomJob(Path folder, long seed) {
        random = new SplittableRandom(seed);
        sandbox = new Sandbox(folder);
        sandbox.put("rows.dml", FORMAT);
        way = new Sandbox.Way(
                pick(1, 2, 5),
                pick(1, 100, 2000, 0),
                pick(1L, 40_000L, 400_000L, 0L),
                pick(-1L, -1L, 0L, 0xFF000000000000FFL),
                pick(SpillArea.Compression.values()));
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Writes an input: uniform or skewed, over few keys or many, and now and then with a long record. */
    List<Row> input(String name, int most, Comparator<Row> order) {
        int keys = pick(1, 4, 40, 2000);
        double skew = pick(1.0, 6.0);
        List<Row> rows = new ArrayList<>();
        for (int id = 0, count = pick(most, most, most / 10, 1, 0); id < count; id++) {
            int key = (int) (Math.pow(random.nextDouble(), skew) * keys);
            String k = random.nextInt(20) == 0 ? "" : "key".repeat(key % 5) + key % 50 + pick("", "", " ");
            String n = random.nextInt(20) == 0
                    ? ""
                    : pick("%d", "%d", "%d.0", "%04d")
                            .replace("%d", "" + (key / 50 - 3))
                            .replace("%04d", "%04d".formatted(key / 50 - 3));
            BigDecimal v = random.nextInt(50) == 0
                    ? BigDecimal.valueOf(random.nextLong(), 2)
                    : BigDecimal.valueOf(random.nextInt(-9999, 99_999), 2);
            rows.add(new Row(k, n, id, "p".repeat(random.nextInt(500) == 0 ? pick(300, 70_000) : 3), v));
        }
        if (order != null) rows.sort(order);
        sandbox.put(name, rows.stream().map(row -> row + "\n").collect(Collectors.joining()));
        return rows;
    }

    /** Runs a property on so many seeds, or with {@code -Dabovo.rounds=N} on N times as many. */
    static Stream<DynamicTest> seeded(Path folder, int count, Consumer<RandomJob> property) {
        return IntStream.range(0, count * Integer.getInteger("abovo.rounds", 1))
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "seed " + seed,
                        () -> property.accept(new RandomJob(Files.createTempDirectory(folder, "job"), seed))));
    }

    static List<String> lines(Stream<?> rows) {
        return rows.map(Object::toString).toList();
    }

    void run(String components) {
        sandbox.run(components, way);
    }

    void assertOutput(String name, List<String> expected, boolean inOrder) {
        List<String> actual = sandbox.lines(name);
        assertThat(inOrder ? actual : actual.stream().sorted().toList())
                .as(name + " " + way)
                .isEqualTo(inOrder ? expected : expected.stream().sorted().toList());
    }
}
