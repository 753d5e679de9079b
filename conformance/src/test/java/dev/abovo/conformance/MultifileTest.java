package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.compiler.Explanation;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.SpillArea;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Phaser;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class MultifileTest {
    private static final String READ = "src: {type: input-file, path: mfs/x, format: pairs.dml}\n";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        sandbox.mfs("mfs", 2);
        sandbox.put("in", "a,1\nb,2\nc,3\n");
    }

    private void write(String partitioner, boolean append) {
        sandbox.run(
                "src: {type: input-file, path: in, format: pairs.dml}\ndealt: {in: src, type: " + partitioner
                        + "}\ndst: {type: output-file, in: dealt, path: mfs/x, append: " + append + "}",
                Sandbox.Way.PLAIN);
    }

    private String explain(String components) {
        return Explanation.of(sandbox.compile(components, Map.of()), sandbox.options(Sandbox.Way.PLAIN));
    }

    private String abovo(String line, int code) throws Exception {
        Launch.of(sandbox, "set -e; " + line.replace("abovo ", "$ABOVO ")).exits(code);
        return sandbox.get(code == 0 ? "stdout" : "stderr");
    }

    @Test
    void remembersItsPartitioningUntilAnAppendIsDealtOtherwise() {
        String unique = READ + "once: {type: dedup-sorted, in: src, key: k}\nend: {type: trash, in: once}";
        write("partition-by-key, key: k", false);
        write("partition-by-key, key: k", true);
        assertThat(explain(unique)).contains("2 partitions by key {k}", "no exchange is needed");
        assertThat(explain(unique.replace("pairs.dml", "'record string(1) k; string(\"\\n\") rest; end'")))
                .contains("added: deals on {k}");
        write("partition-by-round-robin", true);
        assertThat(explain(unique)).contains("added: merges the partitions on {k}", "added: deals on {k}");
        assertThat(sandbox.get("mfs-0/x") + sandbox.get("mfs-1/x")).hasLineCount(9);
    }

    @Test
    void explainShowsWhatIsDropped() {
        write("partition-by-key, key: k", false);
        assertThat(explain(READ + """
                again: {type: partition-by-key, in: src, key: k}
                sorted: {type: sort, in: again, key: [k, v]}
                all: {type: merge, in: sorted, key: k}
                end: {type: trash, in: all}
                """)).contains("again (partition-by-key) [dropped", "all (merge) [dropped");
    }

    @ParameterizedTest
    @CsvSource({"mfs-1/x, partition 1 of", "mfs/x, not an Abovo multifile"})
    void damageIsNamed(String file, String message) {
        write("partition-by-round-robin", false);
        sandbox.put(file, "");
        assertThatThrownBy(() -> sandbox.run(READ + "end: {type: trash, in: src}", Sandbox.Way.PLAIN))
                .hasMessageContainingAll(message, file);
    }

    @Test
    void aGlobInAFoldersNameFindsMultifiles() {
        write("partition-by-round-robin", false);
        sandbox.run(
                READ.replace("mfs/x", "mf?/x")
                        + "all: {type: interleave, in: src}\ndst: {type: output-file, in: all, path: out}",
                Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo(sandbox.get("in"));
    }

    @ParameterizedTest
    @CsvSource({"mfs-0/x, holds data", "mfs/x, a plain file"})
    void aStrayFileIsNotWrittenOver(String stray, String message) {
        sandbox.put(stray, "mine\n");
        assertThatThrownBy(() -> write("partition-by-round-robin", true)).hasMessageContaining(message);
        assertThat(sandbox.get(stray)).isEqualTo("mine\n");
    }

    @Test
    void aChangedEntryFailsItsChecksum() {
        write("partition-by-round-robin", false);
        sandbox.put("mfs/x", sandbox.get("mfs/x").replace("bytes\t4", "bytes\t0"));
        assertThatThrownBy(
                        () -> Multifile.named(sandbox.path("mfs/x").toString()).entry())
                .hasMessageContaining("damaged");
    }

    @Test
    void aDiskThatIsNotMountedIsNotWritten() throws IOException {
        Files.delete(sandbox.path("mfs-1/.abovo-partition"));
        assertThatThrownBy(() -> write("partition-by-round-robin", false))
                .hasMessageContainingAll("partition 1", "mounted");
        assertThat(sandbox.path("mfs-1")).isEmptyDirectory();
    }

    @Test
    void theFirstFormatStillOpens() {
        Path fixture = Sandbox.PROJECT.resolve("conformance/fixtures/multifile-1/control/pairs.dat");
        String plan = "src: {type: input-file, path: " + fixture
                + ", format: pairs.dml}\nall: {type: concatenate, in: src}\ndst: {type: output-file, in: all, path: out}";
        sandbox.run(plan, Sandbox.Way.PLAIN);
        assertThat(sandbox.lines("out")).containsExactlyInAnyOrder("a,1", "b,2", "c,3", "d,4");
        assertThat(Multifile.named(fixture.toString()).entry().partitioning().key())
                .isEqualTo("{k}");
    }

    @Test
    void theCommandsActOnAllPartitions() throws Exception {
        write("partition-by-round-robin", false);
        assertThat(abovo(
                        "abovo mfs create other o0 o1; abovo mfs cp mfs/x other; abovo mfs mv other/x other/sub/y; abovo mfs ls mfs other; abovo mfs cat other/sub/y; abovo mfs du other | cut -f1",
                        0))
                .isEqualTo("""
                        name         partitions  bytes  skew  partitioning
                        mfs/x                 2     12   25%  unknown
                        other/sub/y           2     12   25%  unknown
                        a,1
                        c,3
                        b,2
                        8
                        4
                        12
                        """);
        assertThat(abovo("abovo mfs rm other", 1)).contains("not empty");
        assertThat(abovo("abovo mfs create third o0", 1)).contains("not empty");
        abovo("abovo mfs rm other/sub/y other/sub other", 0);
        assertThat(sandbox.path("o0")).doesNotExist();
    }

    @Test
    void dumpShowsRangesPartitionsAndBadFields() throws Exception {
        sandbox.put("in", "a,1\nb\t,2x\nc,3\nd,40\ne,5\n");
        write("partition-by-round-robin", false);
        assertThat(abovo(
                        "abovo dump mfs/x --format pairs.dml --start 2 --end 4 --select 'v != 5'; abovo count mfs/x --format pairs.dml --partition 1",
                        0))
                .isEqualTo("""
                        record  partition  k                    v
                             2          0  "c"                  3
                             4          1  "b\\t"  bad 0x3278 "2x"
                        2
                        """);
    }

    @Test
    void hundredsOfPartitionsFitInTheLeastMemoryAndSkewIsReported() throws Exception {
        sandbox.mfs("wide", 256);
        sandbox.put(
                "in",
                IntStream.range(0, 1_000_000)
                        .mapToObj(i -> (i % 2 == 0 ? 0 : i) + "," + i + "\n")
                        .collect(Collectors.joining()));
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        "src: {type: input-file, path: in, format: pairs.dml}\nsorted: {type: partition-by-key-and-sort, in: src, key: k}\ndst: {type: output-file, in: sorted, path: wide/x}"));
        Launch.of(sandbox, "exec $ABOVO run plan.yaml --max-core 24m --tracking t.json")
                .succeedsWithin(24);
        assertThat(sandbox.get("stderr")).contains("skew 99%");
        assertThat(sandbox.get("t.json")).contains("\"skew_percent\" : 99");
        assertThat(abovo("abovo count wide/x --format pairs.dml", 0)).isEqualTo("1000000\n");
    }

    /** Four workers on two nodes. Each notes the partitions that it is given, and all wait until each has had one. */
    @Test
    void workersReadTheirOwnNodesPartitionsFirst() {
        sandbox.put("in", "a,1\n".repeat(4000));
        write("partition-by-percentage, percentages: [90]", false);
        Node source = sandbox.compile(READ + "end: {type: trash, in: src}", Map.of())
                .nodes()
                .getFirst();
        List<List<Integer>> seen =
                Stream.<List<Integer>>generate(ArrayList::new).limit(4).toList();
        Phaser allStarted = new Phaser(4);
        Blueprint watcher = _ -> new Operator() {
            @Override
            public Turns turns() {
                return Turns.DO_NOT_MATTER;
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                if (seen.get(worker.index()).isEmpty()) allStarted.arriveAndAwaitAdvance();
                seen.get(worker.index()).add(Origin.partition(Mem.word(batch.stored(Batch.ORIGIN), 0)) ^ worker.node());
            }
        };
        sandbox.run(Graph.into(source, "watcher", watcher), new Sandbox.Way(4, 16, 0, -1, SpillArea.Compression.AUTO));
        assertThat(seen)
                .allSatisfy(strangers -> assertThat(strangers).startsWith(0).isSorted());
    }
}
