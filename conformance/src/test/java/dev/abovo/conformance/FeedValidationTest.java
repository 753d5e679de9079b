package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the example {@code feed-validation} on good feeds and on those that it must refuse. */
class FeedValidationTest {
    private static final Path EXAMPLE = Sandbox.PROJECT.resolve("plans/examples/feed-validation");
    private static final int DEPTH = 8;

    private Sandbox sandbox;
    private String feed;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        sandbox.mfs("m", DEPTH);
        sandbox.put("SEQUENCE", "17\n");
        feed = Files.readString(EXAMPLE.resolve("feed.dat"));
    }

    private void run(String text, Sandbox.Way way) {
        sandbox.put("FEED", text);
        Map<String, String> parameters = new HashMap<>(Map.of(
                "BUSINESS_DATE",
                "20270102",
                "REJECT_LIMIT",
                "1",
                "POSTINGS",
                sandbox.path("m/postings").toString()));
        for (String file : List.of("FEED", "SEQUENCE", "REJECTS", "REASONS", "AUDIT"))
            parameters.put(file, sandbox.path(file).toString());
        sandbox.run(PlanCompiler.compile(EXAMPLE.resolve("plan.yaml"), parameters), way);
    }

    private List<String> postings() {
        return IntStream.range(0, DEPTH)
                .boxed()
                .flatMap(partition -> sandbox.lines("m-" + partition + "/postings").stream())
                .toList();
    }

    @Test
    void loadsTheCleanDetailsOnce() {
        for (Sandbox.Way way : Sandbox.Way.ALL) {
            sandbox.put("SEQUENCE", "17\n");
            run(feed, way);
            assertThat(postings())
                    .containsExactlyInAnyOrder("A-100|20270102|12.50", "A-300|20270101|-2.25", "A-100|20270102|0.75");
            assertThat(sandbox.get("REJECTS")).isEqualTo("A-200|20270230|100.00\n");
            assertThat(sandbox.get("REASONS")).contains("record 3 of", "value_date", "20270230");
            assertThat(sandbox.get("AUDIT")).isEqualTo("4|3|1\n");
            assertThat(sandbox.get("SEQUENCE")).isEqualTo("19\n");
        }
        assertThatThrownBy(() -> run(feed, Sandbox.Way.PLAIN)).hasMessageContaining("out of sequence");
    }

    @Test
    void takesWindowsLineEndsAndAByteOrderMark() {
        run("\u00EF\u00BB\u00BF" + feed.strip().replace("\n", "\r\n"), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("AUDIT")).isEqualTo("4|3|1\n");
    }

    @Test
    void aDayWithoutDetailsIsValid() {
        run("H|20270102|18\nT|0|0.00\n", Sandbox.Way.PLAIN);
        assertThat(postings()).isEmpty();
        assertThat(sandbox.get("AUDIT")).isEqualTo("0|0|0\n");
        assertThat(sandbox.get("SEQUENCE")).isEqualTo("18\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            110.25;          110.26;   add up to 110.25
            T\\|3;           T|4;      has 3 details
            H\\|20270102;    H|20270101; business date
            \\|19;           |20;      out of sequence
            T\\|1.*\\n;      '';       no trailer
            H.*19\\n;        '';       no header
            100.00;          1oo.00;   add up to 10.25
            20270101;        20271301; reject-threshold
            (?s).*;          '';       the feed is empty
            """)
    void aFailedControlPublishesNothing(String pattern, String replacement, String message) {
        assertThatThrownBy(() -> run(feed.replaceFirst(pattern, replacement), Sandbox.Way.PLAIN))
                .isInstanceOf(JobFailure.class)
                .hasMessageContaining(message);
        assertThat(List.of("m/postings", "m-0/postings", "AUDIT"))
                .allSatisfy(file -> assertThat(sandbox.path(file)).doesNotExist());
        assertThat(sandbox.get("SEQUENCE")).isEqualTo("17\n");
        assertThat(sandbox.path("REJECTS")).exists();
    }
}
