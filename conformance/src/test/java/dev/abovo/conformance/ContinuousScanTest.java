package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContinuousScanTest {
    private static final String PLAN = """
            sub: {type: subscribe, landing-zone: "${PLAN_DIR}/zone", format: pairs.dml, settle: 0, every: file, until: drained}
            dealt: {type: partition-by-round-robin, in: sub, layout: 2}
            run: {type: continuous-scan, in: %s, key: k, transform: run.xfr, state: "${PLAN_DIR}/state"%s}
            all: {type: gather, in: run}
            res: {type: output-file, in: all, path: out, append: true}
            end: {type: trash, in: dealt}
            """;
    private static final String TEMPLATE = """
            out :: scan(in) = begin out.k :: string_concat(in.k, ":", (string("")) first(in.v)); out.v :: sum(in.v); end;
            """;
    private static final String EXPANDED = """
            type temporary_type = record decimal("") total; string("") opening; string("") unused; end;
            temp :: initialize(in) = begin temp.total :: 0; temp.opening :: (string("")) in.v; temp.unused :: ""; end;
            temp :: scan(temp, in) = begin temp.total :: temp.total + in.v; temp.* :: temp.*; end;
            out :: finalize(temp, in) = begin out.k :: string_concat(in.k, ":", temp.opening); out.v :: temp.total; end;
            """;

    /** Each run of the job takes another way, so that states are saved under one memory and fetched under another. */
    @ParameterizedTest
    @CsvSource({"false, sub", "true, sub", "false, dealt"})
    void groupsGoOnAcrossComputePointsAndRuns(boolean expanded, String input, @TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put("run.xfr", expanded ? EXPANDED : TEMPLATE);
        SplittableRandom random = new SplittableRandom(7);
        Map<String, BigInteger> firsts = new HashMap<>();
        Map<String, BigInteger> sums = new HashMap<>();
        List<String> expected = new ArrayList<>();
        for (Sandbox.Way way : Sandbox.Way.ALL) {
            for (int file = 0; file < 2; file++) {
                StringBuilder records = new StringBuilder();
                for (int left = way.operatorBytes() == 0 ? 1500 >> 4 * file : 20; left > 0; left--) {
                    String key = "k" + random.nextInt(random.nextBoolean() ? 10 : 2000);
                    BigInteger value =
                            BigInteger.valueOf(random.nextInt(-99, 99)).pow(random.nextInt(20) == 0 ? 12 : 1);
                    records.append(key + "," + value + "\n");
                    firsts.putIfAbsent(key, value);
                    expected.add(key + ":" + firsts.get(key) + "," + sums.merge(key, value, BigInteger::add));
                }
                sandbox.put("zone/" + file, records.toString());
            }
            sandbox.run(PLAN.formatted(input, ""), way);
        }
        List<String> found = new ArrayList<>(sandbox.lines("out"));
        if (input.equals("dealt")) List.of(found, expected).forEach(Collections::sort);
        assertThat(found).isEqualTo(expected);
        assertThat(sandbox.path("state").toFile().list()).hasSizeBetween(1, 8);
    }

    /** The fixture's state is that after a,1 b,5 a,2. */
    @Test
    void aStateOpensOnlyUnderTheRulesThatMadeIt(@TempDir Path folder) throws IOException {
        Sandbox sandbox = new Sandbox(folder);
        Running.copy("conformance/fixtures/state-1", sandbox.path("state"));
        sandbox.put("zone/1", "b,10\na,10\nc,10\n");
        sandbox.put("run.xfr", EXPANDED);
        assertThatThrownBy(() -> sandbox.run(PLAN.formatted("sub", ", state-version: one"), Sandbox.Way.PLAIN))
                .hasMessageContaining("other aggregates");
        sandbox.put("run.xfr", TEMPLATE);
        assertThatThrownBy(() -> sandbox.run(PLAN.formatted("sub", ""), Sandbox.Way.PLAIN))
                .hasMessageContaining("set state-version: one;");
        sandbox.run(PLAN.formatted("sub", ", state-version: one"), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo("b:5,15\na:1,13\nc:10,10\n");
    }
}
