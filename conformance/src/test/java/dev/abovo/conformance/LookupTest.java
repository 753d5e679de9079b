package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.components.lookup.ConsolidationJob;
import dev.abovo.icff.Consolidation;
import dev.abovo.icff.Icff;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.SpillArea;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lookups and ICFFs over several runs. What one run shows is in {@code cases/lookups.yaml}. */
@Timeout(120)
class LookupTest {
    /** For each key: its count, its first value, and all its values in order. */
    private static final String PROBE = """
            src: {type: input-file, path: keys, format: 'record string("\\n") k; end'}
            found:
              type: reformat
              in: src
              format: record decimal(",") n; decimal(",") first = NULL(""); string("\\n") all; end
              transform: |
                out :: reformat(in) = begin
                  let int n = lookup_count("t", in.k);
                  let string("") all = "";
                  let int i = 0;
                  for (i, i < n) all = string_concat(all, " ", lookup_next("t").v);
                  out.n :: n;
                  out.first :: lookup("t", in.k).v;
                  out.all :: all;
                end;
            dst: {type: output-file, in: found, path: out}
            """;

    private static final String INDEXED =
            "t: {type: lookup-file, path: table, format: pairs.dml, key: k, index: '${PLAN_DIR}/table.idx'}\n";

    /** {@code -Dabovo.values=2100} takes them past 2 GiB. */
    private static final int LARGE_VALUES = Integer.getInteger("abovo.values", 70);

    private final SplittableRandom random = new SplittableRandom(7);
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder.toRealPath().resolve("root"));
    }

    private List<String> pairs(int count, int keys) {
        return Stream.generate(() -> "k" + random.nextInt(1 + random.nextInt(keys)) + "," + random.nextInt(1_000_000))
                .limit(count)
                .toList();
    }

    private void put(String name, List<String> lines) {
        sandbox.put(name, lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
    }

    /** Probes some keys, and expects the values that the lines have for them, in their order. */
    private Job assertFinds(String table, List<String> lines, int keys, Sandbox.Way way) {
        Map<String, List<String>> model = lines.stream()
                .map(line -> line.split(",", -1))
                .collect(Collectors.groupingBy(
                        pair -> pair[0], Collectors.mapping(pair -> pair[1], Collectors.toList())));
        List<String> wanted =
                IntStream.range(0, keys + 3).mapToObj(key -> "k" + key).toList();
        put("keys", wanted);
        Job job = sandbox.run(table + PROBE, way);
        assertThat(sandbox.lines("out"))
                .as(table + way)
                .isEqualTo(wanted.stream()
                        .map(key -> model.getOrDefault(key, List.of()))
                        .map(values -> values.isEmpty()
                                ? "0,,"
                                : values.size() + "," + values.getFirst() + ", " + String.join(" ", values))
                        .toList());
        return job;
    }

    private static long figure(Job job, String name) {
        return job.component("t").meter().figures().get(name).getAsLong();
    }

    @Test
    void aTableGivesTheSameInMemoryOnDiskAndPartlyLoaded() {
        List<String> lines = pairs(12_000, 500);
        put("table", lines);
        String table = "t: {type: lookup-file, path: table, format: pairs.dml, key: k}\n";
        Job roomy = assertFinds(table, lines, 500, Sandbox.Way.PLAIN);
        assertThat(roomy.component("t").meter().figures()).doesNotContainKey("bytes_on_disk");
        assertThat(figure(roomy, "misses")).isGreaterThanOrEqualTo(3);
        assertThat(roomy.component("t")
                        .meter()
                        .histograms()
                        .get("lookup_latency_nanos")
                        .getTotalCount())
                .isEqualTo(figure(roomy, "hits") + figure(roomy, "misses"));
        Job tight = assertFinds(table, lines, 500, new Sandbox.Way(3, 2048, 400_000, -1, SpillArea.Compression.NEVER));
        assertThat(figure(tight, "bytes_on_disk")).isPositive();
        assertThat(figure(tight, "blocks_read")).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "v"})
    void anIcffFromAnEarlierPhaseIsSearchedByAnyKeyFromTheFirstRun(String written) {
        put("table", List.of("k1,5", "k0,6", "k1,7"));
        put("keys", List.of("k0", "k1", "k2"));
        String plan = """
                rows: {type: input-file, path: table, format: pairs.dml}
                stored: {type: output-file, in: rows, path: t.icff, key: %s}
                t: {type: lookup-file, path: t.icff, format: pairs.dml, key: k}
                """.formatted(written) + PROBE.replace("path: keys,", "path: keys, phase: 1,");
        for (int run = 0; run < 2; run++) {
            Job job = sandbox.run(plan, Sandbox.Way.PLAIN);
            assertThat(sandbox.lines("out")).containsExactly("1,6, 6", "2,5, 5 7", "0,,");
            assertThat(job.component("t").meter().figures().containsKey("index_bytes"))
                    .isEqualTo(written.equals("k"));
        }
    }

    @Test
    void aSavedIndexIsReusedUntilItsDataChangesAndOutgrowsNoEstimate() throws IOException {
        List<String> lines = pairs(10, 10);
        put("table", lines);
        assertThat(figure(assertFinds(INDEXED, lines, 10, Sandbox.Way.PLAIN), "index_reused"))
                .isZero();
        assertThat(figure(assertFinds(INDEXED, lines, 10, Sandbox.Way.PLAIN), "index_reused"))
                .isOne();

        java.nio.file.attribute.FileTime date = Files.getLastModifiedTime(sandbox.path("table"));
        put("table", lines.reversed());
        Files.setLastModifiedTime(sandbox.path("table"), date);
        assertThat(figure(assertFinds(INDEXED, lines.reversed(), 10, Sandbox.Way.PLAIN), "index_reused"))
                .isZero();

        lines = Stream.concat(IntStream.range(0, 10_000).mapToObj(i -> "k" + i + "," + i), pairs(1000, 2).stream())
                .toList();
        put("table", lines);
        sandbox.run(INDEXED, Sandbox.Way.PLAIN);
        Job reusing = assertFinds(INDEXED, lines, 10_000, Sandbox.Way.PLAIN);
        assertThat(figure(reusing, "index_reused")).isOne();
        assertThat(reusing.component("t/input-file").meter().received()).isZero();
    }

    /** One batch of keys finds more values of a mebibyte than max-core holds. */
    @Test
    void largeKeysAndValuesAreFoundInEveryKindOfTable() throws IOException {
        try (BufferedWriter table = Files.newBufferedWriter(sandbox.path("table"))) {
            for (int i = 0; i < 3; i++) table.write("k".repeat(300) + i + "," + "v".repeat(1 << 20) + i + "\n");
        }
        String format = "format: 'record string(\",\") k; string(\"\\n\") v; end'";
        sandbox.run(
                "src: {type: input-file, path: table, " + format
                        + "}\ndst: {type: output-file, in: src, path: table.icff, key: k}",
                Sandbox.Way.PLAIN);
        String saved = "path: table, index: '${PLAN_DIR}/table.idx'";
        for (String source : List.of("path: table", "path: table.icff", saved, saved)) {
            put(
                    "keys",
                    IntStream.range(0, source.endsWith("icff") ? LARGE_VALUES : 6)
                            .mapToObj(i -> "" + i % 3)
                            .toList());
            Job job = sandbox.run("""
                    t: {type: lookup-file, key: k, %s, %s}
                    src: {type: input-file, path: keys, format: 'record string("\\n") n; end'}
                    found: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.n :: ends_with(lookup("t", "%s" + in.n).v, in.n) * (decimal("")) in.n; end;'}
                    dst: {type: output-file, in: found, path: out}
                    """.formatted(source, format, "k".repeat(300)), Sandbox.Way.PLAIN);
            assertThat(sandbox.get("out")).as(source).isEqualTo(sandbox.get("keys"));
            assertThat(job.ledger().peak()).as(source).isLessThan(64 << 20);
        }
    }

    /** Runs a job on a disk that fails from some call on, as when its process is killed. */
    private boolean survives(Graph graph) throws IOException {
        FaultyDisk disk = new FaultyDisk(sandbox.path(""), random.nextInt(1, 90), Long.MAX_VALUE);
        try (Job job = new Job(
                graph, new JobOptions(64 << 20, 2, sandbox.path("work"), disk, JobOptions.Tuning.DEFAULT), false)) {
            job.run();
        } catch (JobFailure failure) {
            assertThat(failure).hasMessageContaining("Input/output error");
            return false;
        }
        return true;
    }

    private void runToTheEnd(Graph graph) {
        try (Job job = new Job(graph, sandbox.options(Sandbox.Way.PLAIN), false)) {
            job.run();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"h.icff", "m/h.icff"})
    void eachAppendHappensOnceWhereverItsJobDies(String name) throws IOException {
        sandbox.mfs("m", 2);
        String path = sandbox.path(name).toString();
        Graph append = sandbox.compile("""
                src: {type: input-file, path: day, format: pairs.dml}
                dealt: {type: partition-by-round-robin, in: src, layout: %d}
                dst: {type: output-file, in: dealt, path: %s, key: k, append: true}
                """.formatted(name.startsWith("m/") ? 2 : 1, name), Map.of());
        Graph consolidate =
                ConsolidationJob.of(path, new Consolidation(Integer.MAX_VALUE, Instant.MIN, Instant.MIN), _ -> {});
        List<String> lines = new ArrayList<>();
        for (int day = 0; day < 30; day++) {
            List<String> more = day % 5 == 4 ? List.of() : pairs(40, 20);
            Graph graph = more.isEmpty() ? consolidate : append;
            put("day", more);
            if (day == 0 || !survives(graph)) {
                if (day > 0 && !more.isEmpty()) {
                    try (Icff reader = Icff.open(path)) {
                        assertThat(reader.records()).isIn((long) lines.size(), lines.size() + 40L);
                    }
                }
                runToTheEnd(graph);
            }
            lines.addAll(0, more);
        }
        runToTheEnd(consolidate);
        runToTheEnd(consolidate);
        try (Stream<Path> files = Files.walk(sandbox.path(""))) {
            // A job that succeeded on a failing disk could not tidy up.
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (sandbox.leftovers()
                        .contains(sandbox.path("").relativize(file).toString())) Files.delete(file);
            }
        }
        assertFinds("t: {type: lookup-file, path: " + name + "}\n", lines, 20, Sandbox.Way.PLAIN);
    }

    /** Its appends were the lines {@code b,1 a,2 b,3} and {@code c,1 b,4}, and then 300 lines {@code z,0}. */
    @Test
    void aFileOfVersionOneIsStillRead() throws IOException {
        Files.copy(Sandbox.PROJECT.resolve("conformance/fixtures/icff-1/pairs.icff"), sandbox.path("old.icff"));
        sandbox.put("in", "b,1\nz,2\nq,0\n");
        sandbox.run("""
                by_k: {type: lookup-file, path: old.icff}
                by_v: {type: lookup-file, path: old.icff, key: v}
                src: {type: input-file, path: in, format: pairs.dml}
                found: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.k :: lookup("by_v", in.v).k; out.v :: lookup_count("by_k", in.k); end;'}
                dst: {type: output-file, in: found, path: out}
                more: {type: output-file, in: src, path: old.icff, key: k, secondary-keys: v, append: true}
                """, Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo("c,3\na,300\nz,0\n");
    }

    @Test
    void theCardArchiveExampleAddsEachDayOnceAndAnswersCommands() throws Exception {
        Launch.of(sandbox, """
                set -e
                example=%s
                run() { $ABOVO run $example/plan.yaml -p DISPUTES=disputes -p DAY=$1 "${@:2}"; }
                $ABOVO mfs create archive disk0 disk1
                cp $example/disputes.dat disputes
                run 2031-01-05
                run 2031-03-30
                echo unreadable >disputes
                if run 2031-04-20; then exit 9; fi
                cp $example/disputes.dat disputes
                run 2031-04-20 --tracking tracking.json
                $ABOVO icff info archive/cards.icff >info
                $ABOVO icff consolidate archive/cards.icff --keep 2
                $ABOVO icff verify archive/cards.icff
                $ABOVO icff get archive/cards.icff 4001 2031-01-05 4002 2031-03-30
                $ABOVO icff get archive/cards.icff --key id T106
                """.formatted(Sandbox.PROJECT.resolve("plans/examples/card-archive")))
                .exits(0);
        assertThat(sandbox.lines("duplicates.dat")).containsExactly("4002,2031-03-30,T102,18.99");
        assertThat(sandbox.lines("history.dat"))
                .containsExactly(
                        "4002,2031-03-30,T102,18.99",
                        "4002,2031-04-20,T106,5.25",
                        "4001,2031-03-29,T103,7.50",
                        "4001,2031-04-20,T105,120.00");
        assertThat(sandbox.get("info"))
                .contains("key: {account; day}", "secondary key: {id}", "generations: 3", "records: 7");
        assertThat(sandbox.get("tracking.json"))
                .contains(
                        "\"hits\" : 2",
                        "\"misses\" : 1",
                        "\"generations\" : 3",
                        "blocks_read",
                        "index_bytes",
                        "lookup_latency_nanos");
        assertThat(sandbox.get("stdout"))
                .endsWith(
                        "archive/cards.icff is sound: 5 records\n4002,2031-03-30,T102,18.99\n4002,2031-04-20,T106,5.25\n");
    }
}
