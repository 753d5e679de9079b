package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares forecasts from a sample with what the whole job then does. */
@Timeout(300)
class SizingTest {
    private static final String SOURCE = "src: {type: input-file, path: in, format: pairs.dml}\n";

    @TempDir
    static Path folder;

    private static Sandbox sandbox;

    @BeforeAll
    static void writeInput() throws IOException {
        sandbox = new Sandbox(folder);
        SplittableRandom random = new SplittableRandom(1);
        try (Writer lines = Files.newBufferedWriter(sandbox.path("in"))) {
            for (int v = 0; v < 2_500_000; v++)
                lines.write("key" + (1_000_000 + random.nextInt(1_000_000)) + "," + v + "\n");
        }
    }

    private static long figure(String command, String file, String name) throws Exception {
        Launch.of(sandbox, "$ABOVO " + command + " --threads 2").exits(0);
        return Long.parseLong(Pattern.compile("\"" + name + "\" : (\\d+)")
                .matcher(sandbox.get(file))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private static long spilled(long maxCore) throws Exception {
        return figure("run plan.yaml --tracking t.json --max-core " + maxCore, "t.json", "spilled_bytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"type: sort, in: src, key: k", "type: join, in: [src, src], key: v, driving: 1"})
    void theForecastAvoidsASpillAndHalfOfItDoesNot(String step) throws Exception {
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(SOURCE + "held: {" + step + "}\ndst: {type: output-file, in: held, path: out}"));
        Files.deleteIfExists(sandbox.path("out"));
        long enough = figure("size plan.yaml --json", "stdout", "no_spill_bytes");
        assertThat(sandbox.path("out")).doesNotExist();
        assertThat(spilled(enough)).isZero();
        assertThat(spilled(enough / 2)).isPositive();
        assertThat(sandbox.get("stderr")).contains("would be avoided with about --max-core");
        assertThat(figure("size plan.yaml --json --tracking t.json --growth 10", "stdout", "no_spill_bytes"))
                .isBetween(5 * enough, 12 * enough);
    }

    /** A million keys, drawn 2.5 million times, leave 1 - e^-2.5 of themselves. */
    @Test
    void groupsAreForecastFromHowTheirNumberSlows() throws Exception {
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        SOURCE
                                + "held: {type: rollup, in: src, key: k, transform: 'out :: rollup(in) = begin out.* :: in.*; end;'}\ndst: {type: output-file, in: held, path: out, phase: 1}"));
        assertThat(figure("size plan.yaml --json", "stdout", "dst\" : \\{\\s+\"records"))
                .isBetween(890_000L, 945_000L);
    }

    @Test
    void aPipeIsNotSampled() throws Exception {
        sandbox.put("plan.yaml", Sandbox.plan(SOURCE.replace("path: in", "path: '-'") + "end: {type: trash, in: src}"));
        Launch.of(sandbox, "$ABOVO size plan.yaml <in").exits(1);
        assertThat(sandbox.get("stderr")).contains("src cannot be sampled", "--tracking");
    }
}
