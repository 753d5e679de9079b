package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.conformance.Sandbox.Way;
import dev.abovo.memory.SpillArea.Compression;
import dev.abovo.perf.Tpch;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The plans in {@code conformance/tpch} give the bytes of DuckDB's answers, in memory and on disk. */
class TpchTest {
    private static final Path PLANS = Sandbox.PROJECT.resolve("conformance/tpch");
    private static final double SCALE = Double.parseDouble(System.getProperty("abovo.scale", "0.02"));
    private static final long AMPLE_BYTES = 4L << 30;
    private static final long SCARCE_BYTES = (long) (SCALE * (8 << 20));

    @TempDir
    static Path data;

    private static Tpch tpch;

    @TempDir
    Path folder;

    @BeforeAll
    static void generate() throws Exception {
        tpch = new Tpch(PLANS, data, SCALE);
    }

    @AfterAll
    static void close() throws Exception {
        tpch.close();
    }

    @ParameterizedTest
    @FieldSource("dev.abovo.perf.Tpch#QUERIES")
    void agreesWithDuckDb(String query) throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        tpch.writeAnswer(query, sandbox.path("expected"));
        assertThat(sandbox.get("expected")).isNotBlank();

        assertThat(spilledBytes(query, AMPLE_BYTES, sandbox)).isZero();
        // The least memory is slow, so it is only for the queries that hold next to nothing.
        assertThat(spilledBytes(query, SCARCE_BYTES, sandbox) > 0 || spilledBytes(query, 1, sandbox) > 0)
                .as("spills")
                .isTrue();
    }

    /** Runs the plan with so much memory for each operator, and checks its answer. */
    private static long spilledBytes(String query, long operatorBytes, Sandbox sandbox) {
        String answer = "answer-in-" + operatorBytes;
        Graph plan = PlanCompiler.compile(
                PLANS.resolve(query + ".yaml"),
                Map.of("DATA", data.toString(), "OUT", sandbox.path(answer).toString()));
        Job job = sandbox.run(plan, new Way(3, 0, operatorBytes, -1, Compression.AUTO));
        assertThat(sandbox.get(answer)).as(answer).isEqualTo(sandbox.get("expected"));
        return job.spillArea().spilledBytes();
    }
}
