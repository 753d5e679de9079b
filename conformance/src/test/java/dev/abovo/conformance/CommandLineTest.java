package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real launcher and jar, as a scheduler meets them. */
@Timeout(120)
class CommandLineTest {
    private static final String EXAMPLE =
            Sandbox.PROJECT.resolve("plans/examples/sales-by-state/plan.yaml").toString();
    private static final String TOTALS = "CA,3,75.55\nNY,2,100.50\nTX,2,100.00\nWA,1,310.00\n";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private void copyPlan(String from, String to) {
        sandbox.put(
                "plan.yaml",
                Sandbox.plan("src: {type: input-file, path: '" + from
                        + "', format: pairs.dml}\nbig: {type: filter-by-expression, in: src, select: v > 0}\ndst: {type: output-file, in: big, path: '"
                        + to + "'}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"$ABOVO", "$JAVA -jar $JAR"})
    void theExamplePrintsItsTotalsAndASummary(String program) throws Exception {
        Launch.of(sandbox, program + " run " + EXAMPLE).exits(0);
        assertThat(sandbox.get("stdout")).isEqualTo(TOTALS);
        assertThat(sandbox.get("stderr")).matches("abovo: done in \\S+ s: 8 records read, 4 written, 0 rejected\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            rnu plan.yaml                   # 2 # did you mean 'run'?
            run                             # 2 # takes one PLAN
            run plan.yaml --thread 2        # 2 # did you mean '--threads'?
            run plan.yaml --max-core 1m     # 2 # the least is 24m
            run plan.yaml --max-core lots   # 2 # --max-core: expected a size
            run missing.yaml                # 2 # cannot read missing.yaml
            run plan.yaml --max-core 1.5GiB # 1 # cannot read in
            check plan.yaml                 # 0 # valid plan of 3 components
            eval '1 +'                      # 2 # expression:1:4
            eval '-1 / 0'                   # 1 # division by zero
            """)
    void eachOutcomeHasItsExitCode(String arguments, int code, String message) throws Exception {
        copyPlan("in", "out");
        Launch.of(sandbox, "$ABOVO " + arguments).exits(code);
        assertThat(sandbox.get("stderr")).contains(message);
        assertThat(sandbox.get("stdout")).isEmpty();
    }

    @Test
    void checkDoesNotCountCheckpointsAsComponents() throws Exception {
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        "src: {type: input-file, path: in, format: pairs.dml}\nend: {type: trash, in: src, phase: 1}"));
        Launch.of(sandbox, "$ABOVO check plan.yaml").exits(0);
        assertThat(sandbox.get("stderr")).contains("valid plan of 2 components");
    }

    @Test
    void argumentsAreUtf8WithoutALocaleAndNestingHasALimit() throws Exception {
        Launch.of(
                        sandbox,
                        "$ABOVO eval \"string_length('$(printf '\\303\\251')')\"; $ABOVO eval '" + "(".repeat(900) + "2"
                                + ")".repeat(900) + "'")
                .exits(0);
        assertThat(sandbox.get("stdout")).isEqualTo("1\n2\n");
        Launch.of(sandbox, "$ABOVO eval '" + "1+".repeat(5000) + "1'").exits(2);
        assertThat(sandbox.get("stderr")).contains("nests more than");
    }

    @Test
    void explainShowsPipelinesAndPruning() throws Exception {
        Launch.of(sandbox, "$ABOVO explain " + EXAMPLE).exits(0);
        assertThat(sandbox.get("stdout")).contains("pipeline 3", "out: state_code, sale_amount (1 of 3 fields pruned)");
    }

    @Test
    void trackingIsWrittenOnFailureToo() throws Exception {
        copyPlan("-", "-");
        Launch.of(sandbox, "printf 'a,1\\nb,0\\n' | $ABOVO run plan.yaml --tracking t.json")
                .exits(0);
        assertThat(sandbox.get("stdout")).isEqualTo("a,1\n");
        assertThat(sandbox.get("t.json").replaceAll("\\s", ""))
                .contains("\"status\":\"succeeded\"", "\"deselect\":{\"records\":1,", "\"cpu_seconds\"", "\"p99\"");
        Launch.of(sandbox, "echo 'a,\"' | $ABOVO run plan.yaml --tracking t.json")
                .exits(1);
        assertThat(sandbox.get("t.json").replaceAll("\\s", ""))
                .contains("\"status\":\"failed\"", "record1ofstandardinput");
    }

    @Test
    void aRunningJobsOutputIsRefusedAndASignalLeavesTheOldFile() throws Exception {
        copyPlan("-", "out");
        sandbox.put("out", "old");
        Process first = Launch.of(sandbox, "exec $ABOVO run plan.yaml").process();
        // More than a pipe holds, so that the job has started by the time this returns.
        first.getOutputStream().write("a,1\n".repeat(100_000).getBytes(UTF_8));
        first.getOutputStream().flush();
        Launch.of(sandbox, "$ABOVO run plan.yaml </dev/null").exits(3);
        first.toHandle().destroy();
        assertThat(first.waitFor()).isEqualTo(143);
        assertThat(sandbox.get("out")).isEqualTo("old");
        assertThat(sandbox.path("").toFile().list()).noneMatch(name -> name.contains(".abovo-"));
    }

    @Test
    void aDescriptorIsAppendedToAndNotReplaced() throws Exception {
        copyPlan("-", "/dev/stdout");
        Launch.of(sandbox, "echo before >log; echo a,1 | $ABOVO run plan.yaml >>log")
                .exits(0);
        assertThat(sandbox.get("log")).isEqualTo("before\na,1\n");
    }

    @Test
    void aWriteErrorIsAnOrdinaryFailure() throws Exception {
        copyPlan("in", "out");
        sandbox.put("in", "a,1\n".repeat(3_000_000));
        sandbox.put("out", "old");
        Launch.of(sandbox, "trap '' XFSZ; ulimit -f 4096; $ABOVO run plan.yaml").exits(1);
        assertThat(sandbox.get("stderr")).contains("cannot write out");
        assertThat(sandbox.get("out")).isEqualTo("old");
    }
}
