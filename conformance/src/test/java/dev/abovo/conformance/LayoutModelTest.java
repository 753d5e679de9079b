package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.Explanation;
import dev.abovo.conformance.RandomJob.Row;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compares parallel plans with the same plans written serially, and partitioners with a model of lists. */
class LayoutModelTest {
    private static final Comparator<Row> BY_KEY = Row.BY_K.thenComparing(Row.BY_N);
    private static final String TOTALS =
            "transform: 'out :: %s(in) = begin out.v :: sum(in.v); out.id :: count(1); out.k :: min(in.k); out.n :: max(in.n) + 0.00; out.pad :: \"\"; out.spare :: 0; end;'";

    @TempDir
    Path folder;

    private static String source(String label) {
        return label + ": {type: input-file, path: " + label + ", format: rows.dml}\n";
    }

    /** A flow named {@code NAME-dealt} with the records of a file, in a random layout that may have been stored. */
    private static String dealt(RandomJob job, String name, boolean mayStore) {
        int depth = job.pick(1, 2, 3, 3, 17);
        String how = job.pick(
                "partition-by-key, key: [k, n]",
                "partition-by-key, key: [n, k]",
                "partition-by-key, key: k",
                "partition-by-key, key: id",
                "partition-by-round-robin",
                "partition-by-range, key: k",
                "partition-by-range, key: v",
                "partition-by-expression, expression: id % " + depth);
        String plan = source(name) + name + "-dealt: {in: " + name + ", layout: " + depth + ", type: " + how + "}\n";
        if (!mayStore || job.pick(true, false)) return plan;
        job.sandbox.mfs("mfs-" + name, depth);
        job.run(plan + "dst: {type: output-file, in: " + name + "-dealt, path: mfs-" + name + "/x}");
        return name + "-dealt: {type: input-file, path: mfs-" + name + "/x, format: rows.dml}\n";
    }

    private static void assertSameAsSerial(RandomJob job, String sources, String parallel, String step) {
        job.run(sources + "keyed: {" + step.replace("-dealt", "")
                + "}\ndst: {type: output-file, in: keyed, path: serial}");
        job.run(parallel + "keyed: {" + step + "}\nall: {in: keyed, type: "
                + job.pick("gather", "concatenate", "interleave")
                + "}\ndst: {type: output-file, in: all, path: parallel}");
        job.assertOutput("parallel", job.sandbox.lines("serial"), false);
    }

    @TestFactory
    Stream<DynamicTest> noLayoutChangesARollup() {
        return RandomJob.seeded(folder, 24, job -> {
            boolean sorted = job.pick(true, false);
            job.input("a", 300, sorted ? BY_KEY : null);
            assertSameAsSerial(
                    job,
                    source("a"),
                    dealt(job, "a", true),
                    "type: rollup, in: a-dealt, key: " + job.pick("[k, n]", "k", "{}") + ", sorted-input: " + sorted
                            + ", " + TOTALS.formatted("rollup"));
        });
    }

    @TestFactory
    Stream<DynamicTest> noLayoutChangesWhatDependsOnTheOrderOfAGroup() {
        return RandomJob.seeded(folder, 24, job -> {
            job.input("a", 300, BY_KEY);
            String step = job.pick(
                    "dedup-sorted",
                    "dedup-sorted, keep: last",
                    "dedup-sorted, keep: unique-only",
                    "scan, " + TOTALS.formatted("scan"),
                    "scan, sorted-input: true, " + TOTALS.formatted("scan"));
            assertSameAsSerial(job, source("a"), dealt(job, "a", false), "in: a-dealt, key: [k, n], type: " + step);
        });
    }

    @TestFactory
    Stream<DynamicTest> aRollupThatTakesOverItsSortGivesTheSame() {
        return RandomJob.seeded(folder, 16, job -> {
            job.input("a", 300, null);
            String plan = source("a") + """
                    sorted: {type: partition-by-key-and-sort, in: a, key: [k descending, n], layout: %d}
                    totals: {type: rollup, in: sorted, key: [k descending, n], sorted-input: true, transform: 'out :: rollup(in) = begin out.v :: sum(in.v); out.* :: in.*; end; out :: output_select(out) = begin out :: out.id %% 5 > 0; end;'}
                    all: {type: merge, in: totals, key: [k descending, n]}
                    """.formatted(job.pick(1, 4));
            job.run(plan + "dst: {type: output-file, in: all, path: plain}\nsecond: {type: trash, in: sorted}");
            String taken = plan + "dst: {type: output-file, in: all, path: taken}";
            assertThat(Explanation.of(job.sandbox.compile(taken, Map.of()), job.sandbox.options(job.way)))
                    .contains("groups first");
            job.run(taken);
            job.assertOutput("taken", job.sandbox.lines("plain"), true);
        });
    }

    @TestFactory
    Stream<DynamicTest> noLayoutChangesAJoin() {
        return RandomJob.seeded(folder, 30, job -> {
            job.input("a", 100, BY_KEY);
            job.input("b", 40, BY_KEY);
            String left = dealt(job, "a", true);
            String right = job.pick(true, true, false)
                    ? dealt(job, "b", true)
                    : source("b") + "b-dealt: {type: broadcast, in: b, layout: 3}\n";
            assertSameAsSerial(
                    job,
                    source("a") + source("b"),
                    left + right,
                    "type: join, in: [a-dealt, b-dealt], key: [k, n], sorted-input: " + job.pick(true, false)
                            + ", join-type: " + job.pick("inner", "left", "right", "full-outer")
                            + ", format: 'record decimal(\",\") a = NULL(\"\"); decimal(\"\\n\") b = NULL(\"\"); end', transform: 'out :: join(a, b) = begin out.a :: a.id; out.b :: b.id; end;'");
        });
    }

    @TestFactory
    Stream<DynamicTest> departitionersFollowTheirModels() {
        return RandomJob.seeded(folder, 24, job -> {
            List<Row> rows = job.input("a", 300, null);
            int depth = job.pick(1, 2, 5, 64);
            int block = job.pick(1, 3);
            List<List<Row>> parts = IntStream.range(0, depth)
                    .mapToObj(part -> rows.stream()
                            .filter(row -> row.id() / block % depth == part)
                            .toList())
                    .toList();
            String dealt = source("a") + "dealt: {type: partition-by-round-robin, in: a, layout: " + depth
                    + ", block-size: " + block + "}\n";
            if (job.pick(true, false)) {
                job.sandbox.mfs("mfs", depth);
                job.run(dealt + "dst: {type: output-file, in: dealt, path: mfs/x}");
                dealt = "dealt: {type: input-file, path: mfs/x, format: rows.dml}\n";
            }
            job.run(dealt + """
                    sorted: {type: sort, in: dealt, key: k}
                    few: {type: leading-records, in: dealt, records: 2}
                    merged: {type: merge, in: sorted, key: k}
                    chained: {type: concatenate, in: [few, dealt]}
                    woven: {type: interleave, in: dealt, block-size: %d}
                    m: {type: output-file, in: merged, path: merged}
                    c: {type: output-file, in: chained, path: chained}
                    w: {type: output-file, in: woven, path: woven}
                    """.formatted(block));
            job.assertOutput(
                    "merged",
                    RandomJob.lines(parts.stream().flatMap(List::stream).sorted(Row.BY_K)),
                    true);
            job.assertOutput(
                    "chained",
                    RandomJob.lines(Stream.concat(
                            parts.stream().flatMap(part -> part.stream().limit(2)),
                            parts.stream().flatMap(List::stream))),
                    true);
            job.assertOutput("woven", RandomJob.lines(rows.stream()), true);
        });
    }

    @TestFactory
    Stream<DynamicTest> everyWayToSortInParallelGivesTheStableOrder() {
        return RandomJob.seeded(folder, 16, job -> {
            List<Row> rows = job.input("a", 300, null);
            String key = "key: [k descending, n]";
            job.run(source("a")
                    + job.pick(
                                    "sorted: {type: partition-by-key-and-sort, in: a, layout: 5, KEY}\nall: {type: merge, in: sorted, KEY}",
                                    "sorted: {type: partition-by-key-and-sort, in: a, count: 2, KEY}\nall: {type: merge, in: [sorted.out0, sorted.out1], KEY}",
                                    "dealt: {type: partition-by-range, in: a, layout: 5, KEY}\nsorted: {type: sort, in: dealt, KEY}\nall: {type: concatenate, in: sorted}",
                                    "cuts: {type: find-splitters, in: a, partitions: 3, KEY}\ndealt: {type: partition-by-range, in: a, layout: 3, splitters: cuts, KEY}\nsorted: {type: sort, in: dealt, KEY}\nall: {type: interleave, in: sorted, block-size: 999}")
                            .replace("KEY", key)
                    + "\ndst: {type: output-file, in: all, path: out}");
            job.assertOutput(
                    "out",
                    RandomJob.lines(rows.stream().sorted(Row.BY_K.reversed().thenComparing(Row.BY_N))),
                    true);
        });
    }
}
