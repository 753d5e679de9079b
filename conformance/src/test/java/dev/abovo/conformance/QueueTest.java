package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.components.continuous.DurableQueue;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Refusal;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.recovery.Recovery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queues between batch jobs and continuous ones. */
class QueueTest {
    private static final String PUBLISH = """
            src: {type: input-file, path: in, format: pairs.dml}
            pub: {type: publish, in: src, queue: "${PLAN_DIR}/q", end-marker: %s}
            """;
    private static final String BATCH = """
            sub: {type: batch-subscribe, queue: "${PLAN_DIR}/q", subscriber: %s, format: pairs.dml%s}
            res: {type: output-file, in: sub, path: out}
            """;
    private static final String COUNT = """
            sub: {type: subscribe, queue: "${PLAN_DIR}/q", subscriber: a, format: pairs.dml, %s}
            sum: {type: continuous-rollup, in: sub, key: {}, transform: 'out :: rollup(in) = begin out.k :: concatenation(in.k); out.v :: sum(in.v); end;'}
            res: {type: output-file, in: sum, path: sums, append: true}
            """;

    private Sandbox sandbox;
    private DurableQueue queue;

    @BeforeEach
    void makeQueue(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        queue = DurableQueue.create(Disk.REAL, sandbox.path("q").toString(), List.of("a", "b"), 1 << 20);
    }

    private void publish(String records, boolean marker) {
        sandbox.put("in", records);
        sandbox.run(PUBLISH.formatted(marker), Sandbox.Way.ALL.get(3));
    }

    private String consume(String subscriber, String settings) {
        sandbox.run(BATCH.formatted(subscriber, settings), Sandbox.Way.ALL.get(3));
        return sandbox.get("out");
    }

    /** Runs a plan beside a job that is running or unfinished. */
    private void runBeside(String components) {
        sandbox.put("other.yaml", Sandbox.plan(components.replace("path: out", "path: '${PLAN_DIR}/other'")));
        Graph graph = PlanCompiler.compile(sandbox.path("other.yaml"), Map.of());
        try (Job job = new Job(graph, sandbox.options(Sandbox.Way.PLAIN), false)) {
            job.run();
        }
    }

    private static String numbered(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "k," + i + "\n").collect(Collectors.joining());
    }

    @Test
    void dataGoesOnceEverySubscriberHasConsumedIt() {
        publish(numbered(0, 500), false);
        publish("", false);
        publish(numbered(500, 600), false);
        assertThat(consume("a", "")).isEqualTo(numbered(0, 600));
        assertThat(consume("a", "")).isEmpty();
        assertThat(List.of(queue.waiting("a"), queue.waiting("b"))).containsExactly(0L, 600L);
        assertThat(consume("b", "")).isEqualTo(numbered(0, 600));
        assertThat(queue.bytes()).isZero();
        publish("later,1\n", false);
        assertThat(consume("b", "")).isEqualTo("later,1\n");
    }

    @Test
    void aBatchEndsAtAMarkerOrAFalseCondition() {
        publish(numbered(0, 300), false);
        publish("", true);
        publish(numbered(300, 400), true);
        assertThat(consume("a", ", until: end-marker")).isEqualTo(numbered(0, 300));
        assertThat(consume("a", ", until: end-marker")).isEqualTo(numbered(300, 400));
        assertThat(consume("b", ", while: v != 123")).isEqualTo(numbered(0, 123));
        assertThat(consume("b", ", while: v != 123")).isEmpty();
        assertThat(consume("b", ", while: v < 300")).isEqualTo(numbered(123, 300));
        assertThat(consume("b", "")).isEqualTo(numbered(300, 400));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "until: drained; abcdefg,127",
                "until: drained, every: 3 records; abc,7 def,56 g,64",
                "until: drained, every: file; ab,3 cdef,60 g,64",
                "until: end-marker, every: [4 records, 1h]; abcd,15 ef,48"
            })
    void computePointsFallWhereAsked(String settings, String sums) {
        publish("a,1\nb,2\n", false);
        publish("c,4\nd,8\ne,16\nf,32\n", true);
        publish("g,64\n", false);
        sandbox.run(COUNT.formatted(settings), Sandbox.Way.PLAIN);
        assertThat(sandbox.lines("sums")).containsExactly(sums.split(" "));
    }

    @Test
    void recordsThatWaitForACountAreCommittedByADrain() {
        publish("a,1\nb,2\nc,4\n", false);
        try (Running job = new Running(sandbox, COUNT.formatted("every: 2 records"))) {
            job.await(() -> queue.waiting("a") == 1);
            assertThatThrownBy(() -> runBeside(BATCH.formatted("a", ""))).isInstanceOf(Refusal.class);
            assertThat(sandbox.get("sums")).isEqualTo("ab,3\n");
        }
        assertThat(sandbox.get("sums")).isEqualTo("ab,3\nc,4\n");
    }

    @Test
    void aRollbackGivesTheRecordsBack() {
        publish("a,1\n", false);
        Graph graph = sandbox.compile(
                BATCH.formatted("a", "")
                        + "bad: {type: filter-by-expression, in: sub, select: 1 / (v - 1) > 0, phase: 1}\nend: {type: trash, in: bad}",
                Map.of());
        assertThatThrownBy(() -> sandbox.run(graph, Sandbox.Way.PLAIN)).isInstanceOf(JobFailure.class);
        assertThat(queue.waiting("a")).isZero();
        runBeside(BATCH.formatted("b", ""));
        try (Recovery recovery = new Recovery(Disk.REAL, sandbox.path("work"), graph.name())) {
            assertThat(recovery.rollBack()).isEmpty();
        }
        assertThat(consume("a", "")).isEqualTo("a,1\n");
    }

    @Test
    void aSlowConsumerHoldsBackItsProducer() {
        DurableQueue narrow =
                DurableQueue.create(Disk.REAL, sandbox.path("narrow").toString(), List.of("c"), 1);
        publish(numbered(0, 5), false);
        String relay = """
                sub: {type: subscribe, queue: "${PLAN_DIR}/q", subscriber: a, format: pairs.dml, every: 1 record}
                pub: {type: publish, in: sub, queue: "${PLAN_DIR}/narrow"}
                """;
        String slow = BATCH.formatted("c", "").replace("/q", "/narrow");
        try (Running job = new Running(sandbox, relay)) {
            for (int record = 0; record < 2; record++) {
                job.await(() -> narrow.waiting("c") > 0);
                runBeside(slow);
                assertThat(sandbox.get("other")).isEqualTo(numbered(record, record + 1));
            }
            job.await(() -> narrow.waiting("c") > 0);
        }
        assertThat(List.of(queue.waiting("a"), narrow.waiting("c"))).containsExactly(2L, 1L);
    }

    @Test
    void anotherFormatStopsASubscriberOnlyWhenItComesToIt() {
        publish("a,1\n", false);
        sandbox.put("in", "b|2\n");
        sandbox.run(
                PUBLISH.formatted(false).replace("pairs.dml", "'record string(\"|\") k; decimal(\"\\n\") v; end'"),
                Sandbox.Way.PLAIN);
        assertThat(consume("a", "")).isEqualTo("a,1\n");
        assertThatThrownBy(() -> consume("a", "")).hasMessageContainingAll("another format", "string(\"|\") k");
        assertThat(queue.waiting("a")).isEqualTo(1);
    }

    @Test
    void noDamageGoesUnnoticed() throws IOException {
        publish("a,1\nb,2\n", false);
        publish("c,3\n", false);
        Path segment = sandbox.path("q/000000000000.segment");
        byte[] sound = Files.readAllBytes(segment);
        for (int at = 0; at < sound.length; at += 7) {
            byte[] flipped = sound.clone();
            flipped[at] ^= 1;
            Files.write(segment, at % 3 == 0 ? Arrays.copyOf(sound, at) : flipped);
            assertThatThrownBy(() -> consume("a", "")).hasMessageMatching(".*(is damaged|a later version).*");
        }
        Files.delete(segment);
        assertThatThrownBy(() -> consume("a", "")).hasMessageContaining("000000000000.segment is missing");
    }

    @Test
    void removingNeverDropsRecordsUnasked() {
        publish("a,1\n", false);
        consume("a", "");
        assertThatThrownBy(() -> queue.remove(Disk.REAL, List.of(), false)).hasMessageContaining("subscriber b");
        assertThatThrownBy(() -> queue.remove(Disk.REAL, List.of("a", "b"), true))
                .hasMessageContaining("needs a subscriber");
        queue.remove(Disk.REAL, List.of("b"), true);
        assertThat(queue.bytes()).isZero();
        queue.remove(Disk.REAL, List.of(), false);
        assertThat(sandbox.path("q")).doesNotExist();
        assertThatThrownBy(() -> DurableQueue.create(Disk.REAL, sandbox.path("").toString(), List.of("a"), 1))
                .hasMessageContaining("holds other files");
    }

    /** It was published as a,1 b,2 and then c,3 with a marker, and its subscriber has consumed the first record. */
    @Test
    void theFirstVersionOfTheFormatStillOpens() throws IOException {
        queue.remove(Disk.REAL, List.of(), false);
        Running.copy("conformance/fixtures/queue-1", sandbox.path("q"));
        assertThat(consume("a", ", until: end-marker")).isEqualTo("b,2\nc,3\n");
    }
}
