package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportPathsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "run p.yaml --log new.jsonl --tracking p.yaml, the plan",
        "explain p.yaml --report pairs.dml, the plan is made from",
        "run p.yaml --log here/in-1.dat, the input of 'src'",
        "run p.yaml --metrics link, the output of 'dst'",
        "run p.yaml --log new.jsonl --report ./new.jsonl, the file of --report"
    })
    void noOptionWritesToAFileOfTheJob(String command, String reason) throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        String plan = Sandbox.plan("""
                src: {type: input-file, path: in-*.dat, format: pairs.dml}
                dst: {type: output-file, in: src, path: out.dat}
                """);
        sandbox.put("p.yaml", plan);
        sandbox.put("in-1.dat", "a,1\n");
        String format = sandbox.get("pairs.dml");
        Launch.of(sandbox, "ln -s . here; ln -s out.dat link; $ABOVO " + command)
                .exits(2);
        assertThat(sandbox.get("stderr")).contains(reason);
        assertThat(Stream.of("p.yaml", "pairs.dml", "in-1.dat").map(sandbox::get))
                .containsExactly(plan, format, "a,1\n");
        assertThat(sandbox.path("out.dat")).doesNotExist();
        assertThat(sandbox.path("new.jsonl")).doesNotExist();
    }
}
