package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples {@code usage-rating} and {@code ledger} as their READMEs say. The figures are worked by hand. */
@Timeout(120)
class NightlyExamplesTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private void follow(String example, String before) throws Exception {
        Path folder = Sandbox.PROJECT.resolve("plans/examples").resolve(example);
        String commands = Files.readString(folder.resolve("README.md")).split("```(sh)?", -1)[1];
        Launch.of(sandbox, "set -e; EXAMPLE=" + folder + "; " + (before + commands).replace("abovo ", "$ABOVO "))
                .exits(0);
    }

    @Test
    void usageIsRatedOnceAndInTimeOrder() throws Exception {
        follow("usage-rating", "");
        // Account 100 has 10 free minutes: 8 of the first call, and 2 of the second, whose other 5 cost 0.20 each.
        assertThat(sandbox.lines("rated.dat"))
                .containsExactly(
                        "2,100,north,0.00",
                        "3,100,north,1.00",
                        "1,100,north,1.50",
                        "6,100,north,0.40",
                        "4,200,south,0.40");
        assertThat(sandbox.get("regions.dat")).isEqualTo("north,4,2.90\nsouth,1,0.40\n");
        assertThat(sandbox.get("unrated.dat")).startsWith("5,300,").hasLineCount(1);
        assertThat(sandbox.get("stdout")).contains("No spill with --max-core ");
    }

    @Test
    void theLedgerResumesAtItsTransferAndGivesEveryEntityAFile() throws Exception {
        follow("ledger", "touch sent; if abovo run $EXAMPLE/plan.yaml -p DAY=20270102; then exit 9; fi; rm sent");
        assertThat(sandbox.get("stderr")).contains("resumed after the checkpoint of phase 0");
        assertThat(sandbox.get("stdout")).contains("balances.opening", "settlements.settled");
        assertThat(sandbox.lines("sent/20270102/A1.dat"))
                .containsExactly(
                        "HA120270102                   ",
                        "D      10       40.00         ",
                        "D      30       15.25         ",
                        "T    2       55.25          40");
        assertThat(sandbox.lines("sent/20270102/C3.dat"))
                .containsExactly("HC320270102                   ", "T    0        0.00           0");
        assertThat(Stream.of("postings", "balances", "settlements")
                        .map(side -> sandbox.get("20270102/breaks-" + side + ".dat")))
                .containsExactly("40,B2,1.00\n", "50,9.99\n", "60,3.00\n");
    }
}
