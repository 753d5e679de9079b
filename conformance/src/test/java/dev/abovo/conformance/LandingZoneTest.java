package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.dml.source.PlanError;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LandingZoneTest {
    private static final String PLAN = """
            sub: {type: subscribe, format: pairs.dml, %s}
            res: {type: output-file, in: sub, path: out, append: true}
            """;
    private static final String ZONE = "landing-zone: '${PLAN_DIR}/zone', ";

    private Sandbox sandbox;

    @BeforeEach
    void makeZone(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        Files.createDirectory(sandbox.path("zone"));
    }

    private void drop(String name, String records) throws IOException {
        sandbox.put("zone/" + name + ".part", records);
        Files.move(sandbox.path("zone/" + name + ".part"), sandbox.path("zone/" + name));
    }

    @Test
    void eachMatchingFileIsTakenOnceInTheOrderOfNames() {
        Map.of("2.dat", "c,3", "1.dat", "a,1\r\nb,2\r\n", "3.dat", "", "notes.txt", "x", ".4.dat", "x")
                .forEach((name, text) -> sandbox.put("zone/" + name, text));
        String plan = PLAN.formatted("landing-zone: '${PLAN_DIR}/zone/*.dat', settle: 0, until: drained, every: file");
        assertThat(sandbox.run(plan, Sandbox.Way.PLAIN).computePoints()).isEqualTo(3);
        assertThat(sandbox.run(plan, Sandbox.Way.PLAIN).computePoints()).isZero();
        sandbox.put("zone/1.dat", "d,4\n");
        sandbox.run(plan, Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo("a,1\nb,2\nc,3\nd,4\n");
        assertThat(sandbox.path("zone/done").toFile().list()).hasSize(4);
        assertThat(sandbox.path("zone").toFile().list()).containsOnly("notes.txt", ".4.dat", "done", "in-progress");
    }

    @Test
    void filesThatAreFoundTogetherSettleTogether() {
        List<String> lines =
                IntStream.range(1000, 1900).mapToObj(number -> "a," + number).toList();
        for (String line : lines) sandbox.put("zone/" + line.substring(2), line + "\n");
        String plan = PLAN.formatted(ZONE + "settle: 200ms, until: drained");
        assertThat(sandbox.run(plan, Sandbox.Way.PLAIN).computePoints()).isOne();
        assertThat(sandbox.lines("out")).isEqualTo(lines);
    }

    @Test
    void aRenamedFileDoesNotPassOneFromBeforeTheJob() throws IOException {
        sandbox.put("zone/in-progress/0", "first,0\n");
        sandbox.put("zone/b", "b,2\n");
        try (Running job = new Running(sandbox, PLAN.formatted(ZONE + "settle: 1h"))) {
            job.awaitComputePoints(1);
            drop("c", "c,3\n");
            drop("a", "a,1\n");
            job.awaitComputePoints(2);
            assertThat(sandbox.get("out")).isEqualTo("first,0\na,1\n");
            Files.delete(sandbox.path("zone/b"));
        }
        assertThat(sandbox.get("out")).isEqualTo("first,0\na,1\nc,3\n");
    }

    @Test
    void anOutputThatThePatternPassesOverMayBeInTheZone() {
        sandbox.put("zone/1.dat", "a,1\n");
        String plan = PLAN.formatted("landing-zone: '${PLAN_DIR}/zone/*.dat', settle: 0, until: drained");
        sandbox.run(plan.replace("path: out", "path: zone/out"), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("zone/out")).isEqualTo("a,1\n");
    }

    @Test
    void filesAreReadAsAnInputFileWouldReadThem() {
        sandbox.put("zone/1.csv", "V;K\r\n1;a\r\n");
        sandbox.put("zone/2.csv", "Sales\nk,v\n\"b\",2");
        sandbox.run(
                PLAN.formatted("landing-zone: '${PLAN_DIR}/zone/*.csv', settle: 0, until: drained"), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo("a,1\nb,2\n");
    }

    /** One writer opened its file before the job began, and the other after. */
    @Test
    void aFileIsNotTakenWhileItIsOpen() throws IOException {
        OutputStream early = Files.newOutputStream(sandbox.path("zone/a"));
        early.write("a,1".getBytes(UTF_8));
        drop("0", "first,0\n");
        try (Running job = new Running(sandbox, PLAN.formatted(ZONE + "settle: 0"))) {
            job.awaitComputePoints(1);
            try (early;
                    OutputStream late = Files.newOutputStream(sandbox.path("zone/b"))) {
                late.write("b,2".getBytes(UTF_8));
                drop("c", "c,3\n");
                job.awaitComputePoints(2);
                assertThat(sandbox.get("out")).isEqualTo("first,0\nc,3\n");
                early.write("1\n".getBytes(UTF_8));
                late.write("2\n".getBytes(UTF_8));
            }
        }
        assertThat(sandbox.lines("out")).containsExactlyInAnyOrder("first,0", "c,3", "a,11", "b,22");
    }

    @Test
    void onlyAFileThatIsRenamedIntoPlaceNeedNotSettle() throws IOException {
        sandbox.put("zone/in-progress/0", "first,0\n");
        try (Running job = new Running(sandbox, PLAN.formatted(ZONE + "settle: 1h"))) {
            job.awaitComputePoints(1);
            sandbox.put("zone/a", "a,1\n");
            drop("b", "b,2\n");
            job.awaitComputePoints(2);
            Files.delete(sandbox.path("zone/a"));
        }
        assertThat(sandbox.get("out")).isEqualTo("first,0\nb,2\n");
    }

    @Test
    void aLookupSeesANewGenerationAtTheNextComputePoint() throws IOException {
        sandbox.put("prices.yaml", Sandbox.plan("""
                src: {type: input-file, path: "${PLAN_DIR}/prices", format: pairs.dml}
                res: {type: output-file, in: src, path: "${PLAN_DIR}/prices.icff", key: k, append: true}
                """));
        addPrices("a,1\nb,2\n");
        try (Running job = new Running(sandbox, """
                sub: {type: subscribe, landing-zone: "${PLAN_DIR}/zone", format: pairs.dml, settle: 0}
                prices: {type: lookup-file, path: prices.icff, format: pairs.dml, key: k}
                cost: {type: reformat, in: sub, transform: 'out :: reformat(in) = begin out.k :: in.k; out.v :: in.v * lookup("prices", in.k).v; end;'}
                res: {type: output-file, in: cost, path: out, append: true}
                """)) {
            drop("1", "a,10\nb,10\n");
            job.awaitComputePoints(1);
            addPrices("a,5\n");
            drop("2", "a,10\nb,10\n");
        }
        assertThat(sandbox.get("out")).isEqualTo("a,10\nb,20\na,50\nb,20\n");
    }

    private void addPrices(String records) {
        sandbox.put("prices", records);
        Graph graph = PlanCompiler.compile(sandbox.path("prices.yaml"), Map.of());
        try (Job job = new Job(graph, sandbox.options(Sandbox.Way.PLAIN), false)) {
            job.run();
        }
    }

    @Test
    void aBadFileStaysUntilItIsCorrected() {
        sandbox.put("zone/a", "a,1\n");
        sandbox.put("zone/b", "b,2\nnonsense\n");
        String plan = PLAN.formatted(ZONE + "settle: 0, until: drained, every: file, keep-files: false");
        assertThatThrownBy(() -> sandbox.run(plan, Sandbox.Way.PLAIN))
                .hasMessageContainingAll("record 2 of", "zone/in-progress/b");
        assertThat(sandbox.get("out")).isEqualTo("a,1\n");
        sandbox.put("zone/in-progress/b", "b,2\nc,3\n");
        sandbox.run(plan, Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo("a,1\nb,2\nc,3\n");
        assertThat(sandbox.path("zone/in-progress")).isEmptyDirectory();
        assertThat(sandbox.path("zone/done")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x: {type: output-file, in: sub, path: other} | set append: true
            x: {type: output-file, in: sub, path: zone/../zone/sums, append: true} | in the landing zone of 'sub'
            x: {type: output-file, in: sub, path: zone/in-progress/sums, append: true} | in the landing zone of 'sub'
            x: {type: subscribe, queue: q, subscriber: a, format: pairs.dml};y: {type: subscribe, queue: ./q, subscriber: a, format: pairs.dml};z: {type: trash, in: [x, y]} | add a subscriber
            x: {type: trash, in: sub, phase: 1} | one phase
            x: {type: batch-subscribe, queue: q, subscriber: a, format: pairs.dml};y: {type: trash, in: x} | use subscribe
            x: {type: input-file, path: in, format: pairs.dml};y: {type: trash, in: x} | may only fill a lookup-file
            x: {type: publish, in: sub, queue: q, end-marker: true} | would publish an end marker
            x: {type: filter-by-expression, in: sub, select: next_in_sequence() > 1};y: {type: trash, in: x} | would start again
            x: {type: subscribe, landing-zone: z, format: pairs.dml, every: 5 records} | committed whole
            x: {type: subscribe, queue: q, subscriber: a, format: pairs.dml, every: 5} | a count such as
            x: {type: subscribe, queue: q, subscriber: a/b, format: pairs.dml} | a subscriber's name
            x: {type: subscribe, queue: q, subscriber: a, format: pairs.dml, settle: 1s} | does not go with a queue
            """)
    void whatWouldLoseOrRepeatRecordsIsRefused(String more, String message) {
        assertThatThrownBy(
                        () -> sandbox.compile(PLAN.formatted(ZONE + "settle: 0") + more.replace(';', '\n'), Map.of()))
                .isInstanceOf(PlanError.class)
                .hasMessageContaining(message);
    }
}
