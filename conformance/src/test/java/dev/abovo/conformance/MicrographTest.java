package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MicrographTest {
    private static final String PLAN = """
            src: {type: input-file, path: in, format: 'record string(",") kind; string(",") k; decimal("\\n") v; end'}
            dealt: {type: partition-by-round-robin, in: src, layout: 3}
            run: {type: run-micrograph, in: dealt, key: k, plan-field: kind, plan: {sum: sum.yaml, rank: %s}, parameters: {N: 60}}
            res: {type: output-file, in: run, path: out}
            """;
    private static final String ENDS = """
            parameters: {N: 1}
            components:
              in: {type: micrograph-input, format: 'record string(",") kind; string(",") k; decimal("\\n") v; end'}
              reply: {type: micrograph-output, in: last}
            """;

    private Sandbox sandbox;

    @BeforeEach
    void writeMicrographs(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        sandbox.put(
                "sum.yaml",
                ENDS
                        + "  last: {type: rollup, in: in, key: {}, transform: 'out :: rollup(in) = begin out.v :: sum(${N} / in.v); out.* :: in.*; end;'}");
        sandbox.put("rank.yaml", ENDS + """
                  sorted: {type: sort, in: in, key: v descending}
                  last: {type: reformat, in: sorted, transform: 'out :: reformat(in) = begin out.v :: in.v * 10 + next_in_sequence(); out.* :: in.*; end;'}
                """);
    }

    @Test
    void eachRequestRunsAfreshThroughItsPlan() {
        sandbox.put("in", "sum,b,2\nrank,a,1\nsum,a,5\nrank,b,7\nrank,a,3\nsum,b,3\nrank,a,2\n");
        for (Sandbox.Way way : Sandbox.Way.ALL) {
            sandbox.run(PLAN.formatted("rank.yaml"), way);
            assertThat(sandbox.get("out"))
                    .isEqualTo("rank,a,31\nrank,a,22\nrank,a,13\nsum,a,12\nrank,b,71\nsum,b,50\n");
        }
    }

    @Test
    void aFailureNamesItsRequest() {
        sandbox.put("in", "sum,a,1\nsum,b,1\nsum,b,0\n");
        assertThatThrownBy(() -> sandbox.run(PLAN.formatted("rank.yaml"), Sandbox.Way.PLAIN))
                .hasMessageContainingAll(
                        "run: request {k", "record 2 of the request", "set reject-threshold inside the micrograph");
        sandbox.put("in", "sum,a,1\nrnak,b,1\n");
        assertThatThrownBy(() -> sandbox.run(PLAN.formatted("rank.yaml"), Sandbox.Way.PLAIN))
                .hasMessageContainingAll("record 2 of", "rnak");
    }

    @Test
    void whatIsNoMicrographIsRefused() {
        sandbox.put("writes.yaml", ENDS + "  last: {type: intermediate-file, in: in, path: copy}");
        assertThatThrownBy(() -> sandbox.compile(PLAN.formatted("writes.yaml"), Map.of()))
                .hasMessageContaining("move 'last'");
        sandbox.put("self.yaml", ENDS + "  last: {type: run-micrograph, in: in, plan: self.yaml}");
        assertThatThrownBy(() -> sandbox.compile(PLAN.formatted("self.yaml"), Map.of()))
                .hasMessageContaining("does one run itself?");
    }
}
