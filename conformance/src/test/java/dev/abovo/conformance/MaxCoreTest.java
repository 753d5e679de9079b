package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs far larger than their memory, through the real launcher. */
@Timeout(300)
class MaxCoreTest {
    private static final String SOURCE = "src: {type: input-file, path: in, format: pairs.dml}\n";
    private static final String TOTAL = """
            total: {type: rollup, in: last, key: {}, transform: 'out :: rollup(in) = begin out.k :: count(1); out.v :: sum(in.v); end;'}
            dst: {type: output-file, in: total, path: out}
            """;

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    /** Lines whose values count from 1, with keys in a shuffled order. */
    private void input(int count, int keys, String padding) throws IOException {
        try (Writer lines = Files.newBufferedWriter(sandbox.path("in"))) {
            for (long v = 1; v <= count; v++) lines.write(v * 104_729 % keys + padding + "," + v + "\n");
        }
    }

    private void runWithin(int maxCoreMiB, String components) throws Exception {
        sandbox.put("plan.yaml", Sandbox.plan(SOURCE + components));
        Launch.of(sandbox, "ulimit -n 64; exec $ABOVO run plan.yaml --threads 4 --max-core " + maxCoreMiB + "m")
                .succeedsWithin(maxCoreMiB);
    }

    @Test
    void aSortMergesInSeveralPassesWithFewFileHandles() throws Exception {
        input(3_000_000, 50_021, "");
        runWithin(
                24,
                "sorted: {type: sort, in: src, key: k, max-core: 1m}\ndst: {type: output-file, in: sorted, path: out}");
        Launch.of(sandbox, "LC_ALL=C sort -s -t, -k1,1 in | cmp - out").exits(0);
    }

    @Test
    void aSelfJoinLosesNoRecordWhenItSpills() throws Exception {
        input(2_000_000, 1, "");
        runWithin(
                24,
                "last: {type: join, in: [src, src], key: v, maintain-order: true}\nordered: {type: check-order, in: last, key: v}\n"
                        + TOTAL);
        assertThat(sandbox.get("out")).isEqualTo("2000000,2000001000000\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void oneDominantKeyMayBeOnEitherSide(int driving) throws Exception {
        input(1_000_000, 1, "x".repeat(100));
        runWithin(
                24,
                "two: {type: leading-records, in: src, records: 2}\nlast: {type: join, in: [src, two], key: k, join-type: left, driving: "
                        + driving + "}\n" + TOTAL);
        assertThat(sandbox.get("out")).isEqualTo("2000000,1000001000000\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sum(in.v)", "first(in.v) + last(in.v)"})
    void millionsOfGroupsSpill(String aggregate) throws Exception {
        input(4_000_000, 2_000_000, "");
        runWithin(
                24,
                "last: {type: rollup, in: src, key: k, transform: 'out :: rollup(in) = begin out.k :: in.k; out.v :: "
                        + aggregate + "; end;'}\n" + TOTAL);
        assertThat(sandbox.get("out")).isEqualTo("2000000,8000002000000\n");
    }

    @Test
    void tenOperatorsShareTheLeastMemory() throws Exception {
        input(500_000, 500_000, "");
        StringBuilder chain = new StringBuilder();
        for (int i = 0; i < 10; i++) {
            String step = List.of(
                            "sort, key: k",
                            "rollup, key: v, transform: 'out :: rollup(in) = begin out.* :: in.*; end;'",
                            "scan, key: k, transform: 'out :: scan(in) = begin out.k :: in.k; out.v :: sum(in.v); end;'")
                    .get(i % 3);
            chain.append(i == 9 ? "last" : "s" + i)
                    .append(": {in: ")
                    .append(i == 0 ? "src" : "s" + (i - 1))
                    .append(", type: ")
                    .append(step)
                    .append("}\n");
        }
        runWithin(24, chain + TOTAL);
        assertThat(sandbox.get("out")).isEqualTo("500000,125000250000\n");
    }

    @Test
    void recordsOfMegabytesAreSortedJoinedAndGrouped() throws Exception {
        input(100, 50, "x".repeat(3 << 20));
        runWithin(64, """
                sorted: {type: sort, in: src, key: v descending}
                joined: {type: join, in: [sorted, src], key: v}
                last: {type: rollup, in: joined, key: v, transform: 'out :: rollup(in) = begin out.k :: in.k; out.v :: string_length(string_filter(in.k, "x")); end;'}
                """ + TOTAL);
        assertThat(sandbox.get("out")).isEqualTo("100," + 100 * (3 << 20) + "\n");
    }

    @Test
    void aThousandFieldsStayCompiled() throws Exception {
        List<Integer> fields = IntStream.range(0, 1000).boxed().toList();
        Function<Function<Integer, String>, String> each =
                text -> fields.stream().map(text).collect(Collectors.joining());
        sandbox.put("pairs.dml", "record " + each.apply(i -> "decimal(',') f" + i + ";") + " string(1) newline; end");
        sandbox.put(
                "t.xfr",
                "out :: reformat(in) = begin " + each.apply(i -> "out.f" + i + " :: in.f" + i + " * 2;") + " end;");
        sandbox.put("in", (each.apply(i -> i + ",") + "\n").repeat(5000));
        runWithin(
                24,
                "twice: {type: reformat, in: src, transform: t.xfr}\ndst: {type: output-file, in: twice, path: out}");
        assertThat(sandbox.lines("out")).hasSize(5000).containsOnly(each.apply(i -> 2 * i + ","));
    }
}
