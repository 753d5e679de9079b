package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.conformance.RandomJob.Row;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compares each operator with a simple model in memory, over seeded data and ways of running. */
class ModelTest {
    private static final String SOURCE = "src: {type: input-file, path: in, format: rows.dml}\n";
    private static final Comparator<Row> BY_KEY = Row.BY_K.thenComparing(Row.BY_N);

    @TempDir
    Path folder;

    private Stream<DynamicTest> seeded(int count, Consumer<RandomJob> property) {
        return RandomJob.seeded(folder, count, property);
    }

    private static Collection<List<Row>> groups(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(Row::key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    @TestFactory
    Stream<DynamicTest> sort() {
        return seeded(30, job -> {
            List<Row> rows = job.input("in", 1500, null);
            job.run(SOURCE + """
                    sorted: {type: sort, in: src, key: [k descending, n]}
                    whole: {type: output-file, in: sorted, path: whole}
                    again: {type: sort, in: src, key: [k]}
                    within: {type: sort-within-groups, in: again, major-key: k, minor-key: v descending}
                    some: {type: leading-records, in: within, records: 700}
                    ids: {type: output-file, in: some, path: ids, format: 'record decimal("\\n") id; end'}
                    """);
            job.assertOutput(
                    "whole",
                    RandomJob.lines(rows.stream().sorted(Row.BY_K.reversed().thenComparing(Row.BY_N))),
                    true);
            job.assertOutput(
                    "ids",
                    RandomJob.lines(rows.stream()
                            .sorted(Row.BY_K.thenComparing(Row::v, Comparator.reverseOrder()))
                            .limit(700)
                            .map(Row::id)),
                    true);
        });
    }

    @TestFactory
    Stream<DynamicTest> dedup() {
        return seeded(30, job -> {
            List<Row> rows = job.input("in", 1000, BY_KEY);
            String keep = job.pick("first", "last", "unique-only");
            job.run(SOURCE + "one: {type: dedup-sorted, in: src, key: [k, n], keep: " + keep + "}\n" + """
                    kept: {type: output-file, in: one, path: kept}
                    rest: {type: output-file, in: one.dup, path: rest}
                    """);
            List<Row> kept = groups(rows).stream()
                    .filter(group -> group.size() == 1 || !keep.equals("unique-only"))
                    .map(group -> keep.equals("last") ? group.getLast() : group.getFirst())
                    .toList();
            job.assertOutput("kept", RandomJob.lines(kept.stream()), true);
            job.assertOutput(
                    "rest", RandomJob.lines(rows.stream().filter(Predicate.not(new HashSet<>(kept)::contains))), true);
        });
    }

    @TestFactory
    Stream<DynamicTest> rollupAndScan() {
        return seeded(80, job -> {
            boolean sorted = job.pick(true, false, false);
            boolean scan = job.pick(true, false);
            boolean template = job.pick(true, false);
            List<Row> rows = job.input("in", 2500, sorted ? BY_KEY : null);
            job.sandbox.put("t.xfr", (template ? """
                    out :: STEP(in) = begin out.total :: sum(in.v); out.mark :: max(in.id) + count(1) + min(in.id); out.* :: in.*; end;
                    """ : """
                    type temporary_type = record decimal("") total; string("") mark; end;
                    temp :: initialize(in) = begin temp.mark :: "1"; end;
                    temp :: STEP(temp, in) = begin temp.total :: temp.total + in.v; temp.mark :: ((long) temp.mark * 31 + in.id) % 1000003; end;
                    out :: finalize(temp, in) = begin out.* :1: temp.*; out.* :2: in.*; end;
                    """).replace("STEP", scan ? "scan" : "rollup"));
            job.sandbox.put(
                    "out.dml",
                    "record string(',') k = NULL(''); decimal(',') n = NULL(''), id, mark; decimal('\\n'.2) total; end");
            job.run(SOURCE
                    + "dst: {type: output-file, in: folded, path: out}\nfolded: {in: src, key: [k, n], transform: t.xfr, format: out.dml, sorted-input: "
                    + sorted + ", type: " + (scan ? "scan}" : "rollup}"));
            Map<Row, String> results = new HashMap<>();
            for (List<Row> group : groups(rows)) {
                BigDecimal total = BigDecimal.ZERO;
                long mark = 1;
                int count = 0;
                for (Row row : group) {
                    total = total.add(row.v());
                    mark = template ? row.id() + ++count + group.getFirst().id() : (mark * 31 + row.id()) % 1_000_003;
                    if (scan || row.id() == group.getLast().id())
                        results.put(row, row.k() + "," + row.n() + "," + row.id() + "," + mark + "," + total);
                }
            }
            job.assertOutput(
                    "out",
                    rows.stream().filter(results::containsKey).map(results::get).toList(),
                    scan || sorted);
        });
    }

    @TestFactory
    Stream<DynamicTest> sample() {
        String plan = SOURCE
                + "some: {type: sample, in: src, records: 20, seed: 3}\ndst: {type: output-file, in: some, path: out}";
        return seeded(10, job -> {
            List<String> rows = RandomJob.lines(job.input("in", 2000, null).stream());
            job.sandbox.run(plan, Sandbox.Way.PLAIN);
            List<String> drawn = job.sandbox.lines("out");
            assertThat(rows.stream().filter(drawn::contains).toList())
                    .hasSize(Math.min(20, rows.size()))
                    .isEqualTo(drawn);
            job.run(plan);
            job.assertOutput("out", drawn, true);
        });
    }

    @Test
    void sampleFavoursNoPartOfItsInput() {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put(
                "in",
                IntStream.range(0, 20_000).mapToObj(i -> i / 5000 + ",0\n").collect(Collectors.joining()));
        sandbox.run(
                "src: {type: input-file, path: in, format: pairs.dml}\nsome: {type: sample, in: src, records: 2000, seed: 1}\ndst: {type: output-file, in: some, path: out}",
                Sandbox.Way.PLAIN);
        // Each quarter expects 500, with a standard deviation of 18.
        assertThat(sandbox.lines("out").stream()
                        .collect(Collectors.groupingBy(line -> line, Collectors.counting()))
                        .values())
                .hasSize(4)
                .allMatch(count -> Math.abs(count - 500) < 75);
    }

    /** Unique keys in order are walked, not hashed, for as long as the driving keys are near to being in order. */
    @TestFactory
    Stream<DynamicTest> joinToOrderedKeys() {
        return seeded(30, job -> {
            Set<Integer> held = IntStream.range(0, 3000)
                    .filter(_ -> job.pick(true, true, false))
                    .boxed()
                    .collect(Collectors.toCollection(TreeSet::new));
            int stride = job.pick(1, 1, 30);
            int jump = job.pick(0, 9, 400, 3000);
            List<Integer> keys = IntStream.range(-20, 3100 / stride)
                    .map(i -> i * stride + (i > 500 || i % 20 == 0 ? job.pick(0, 0, 0, jump, -jump) : 0))
                    .boxed()
                    .toList();
            job.sandbox.put(
                    "held",
                    held.stream().map(key -> "h" + key + "," + key + "\n").collect(Collectors.joining()));
            job.sandbox.put("in", keys.stream().map(key -> "none," + key + "\n").collect(Collectors.joining()));
            job.run("""
                    src: {type: input-file, path: in, format: pairs.dml}
                    held: {type: input-file, path: held, format: pairs.dml}
                    joined: {type: join, in: [held, src], key: v, join-type: right, driving: 1, maintain-order: true}
                    dst: {type: output-file, in: joined, path: out}
                    """);
            job.assertOutput(
                    "out",
                    keys.stream()
                            .map(key -> (held.contains(key) ? "h" + key : "none") + "," + key)
                            .toList(),
                    true);
        });
    }

    @TestFactory
    Stream<DynamicTest> join() {
        return seeded(120, job -> new JoinModel(job).check());
    }
}
