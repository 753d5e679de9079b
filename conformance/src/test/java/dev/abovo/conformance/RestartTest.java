package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.mfs.Refusal;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.recovery.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class RestartTest {
    private static final String PLAN = """
            parameters: {DAY: monday}
            components:
              src: {type: input-file, path: in, format: pairs.dml}
              doubled: {type: reformat, in: src, transform: double.xfr}
              logged: {type: output-file, in: doubled, path: log, append: true}
              kept: {type: output-file, in: doubled, path: kept}
              late: {type: filter-by-expression, in: doubled, phase: 1, select: 'CONDITION'}
              dst: {type: output-file, in: late, path: out}
              logs: {type: gather-logs, in: [doubled.log, late.error], path: logs}
            """;
    private static final String FAILING = PLAN.replace("CONDITION", "1 / (v - 4) != 0");
    private static final String MENDED = PLAN.replace("CONDITION", "k != \"a\"");

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        sandbox.put("in", "a,1\nb,2\n");
        sandbox.put("log", "old,0\n");
        sandbox.put("kept", "old\n");
        sandbox.put("double.xfr", "out :: reformat(in) = begin out.k :: in.k; out.v :: 2 * in.v; end;");
    }

    private Job run(String plan) {
        return sandbox.run(plan, Sandbox.Way.PLAIN);
    }

    private static final String GLOB = """
            parts: {type: input-file, path: "parts/*.dat", format: pairs.dml, partitioned: true, phase: 1}
            tagged: {type: reformat, in: parts, transform: 'out :: reformat(in) = begin out.k :: in.k; out.v :: this_partition(); end;'}
            all: {type: concatenate, in: tagged}
            same: {type: output-file, in: all, path: tagged}
            late: {type: filter-by-expression, in: all, phase: 2, select: 'CONDITION'}
            dst: {type: output-file, in: late, path: out}
            src: {type: input-file, path: in, format: pairs.dml}
            first: {type: filter-by-expression, in: src, select: v == 1}
            a: {type: output-file, in: first, path: parts/a.dat}
            c: {type: output-file, in: first.deselect, path: parts/c.dat}
            other: {type: output-file, in: src, path: parts/d.txt}
            """;

    @Test
    void aPartitionedGlobCountsTheFilesThatAnEarlierPhaseWillWrite() throws Exception {
        Files.createDirectory(sandbox.path("parts"));
        sandbox.put("parts/b.dat", "old,9\n");
        String plan = GLOB.replace("CONDITION", "v >= 0");
        for (int night = 0; night < 2; night++) {
            run(plan);
            assertThat(sandbox.get("out")).isEqualTo("a,0\nold,1\nb,2\n");
        }
    }

    @Test
    void filesThatTheJobItselfAddedToAGlobDoNotKeepItFromResuming() throws Exception {
        Files.createDirectory(sandbox.path("parts"));
        assertThatThrownBy(() -> run(GLOB.replace("CONDITION", "1 / v > 0"))).hasMessageContaining("late: record");
        assertThat(run(GLOB.replace("CONDITION", "v > 0")).resumedAfter()).isPositive();
        assertThat(sandbox.get("out")).isEqualTo("b,1\n");
    }

    private void failInPhaseOne() {
        assertThatThrownBy(() -> run(FAILING)).hasMessageContaining("late: record 2 of");
    }

    private String shell(String line, int code) throws Exception {
        Launch.of(sandbox, line.replace("abovo ", "$ABOVO ")).exits(code);
        return sandbox.get("stdout") + sandbox.get("stderr");
    }

    private Path checkpoint() throws IOException {
        return FaultyDisk.tree(sandbox.path("work")).stream()
                .filter(path -> path.getFileName().toString().startsWith("pages-"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void resumesWithMendedRulesAndStillKnowsWhereRecordsCameFrom() {
        failInPhaseOne();
        failInPhaseOne();
        assertThat(run(MENDED).component("src").meter().received()).isZero();
        assertThat(sandbox.get("out")).isEqualTo("b,4\n");
        assertThat(sandbox.get("log")).isEqualTo("old,0\na,2\nb,4\n");
        assertThat(sandbox.lines("logs"))
                .hasSize(4)
                .filteredOn(line -> line.startsWith("late: record 2"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"in", "double.xfr", "pairs.dml", "kept"})
    void aChangeToWhatAFinishedPhaseUsedIsNamed(String file) {
        failInPhaseOne();
        sandbox.put(file, sandbox.get(file) + "\n");
        assertThatThrownBy(() -> run(MENDED))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("/" + file + " has changed", "rollback");
    }

    @Test
    void aChangedComponentIsNamed() {
        failInPhaseOne();
        assertThatThrownBy(() -> run(MENDED.replace("in: src,", "in: src, select: v > 1,")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("the component doubled has changed");
    }

    @Test
    void anUnfinishedJobKeepsItsOutputsFromOtherJobs() {
        failInPhaseOne();
        assertThatThrownBy(() -> run(MENDED.replace("monday", "tuesday")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("claimed by an unfinished job");
        run(MENDED);
        run(MENDED.replace("monday", "tuesday"));
        assertThat(sandbox.lines("log")).hasSize(5);
    }

    @Test
    void appendedRejectsAreNotRepeatedByARerun() {
        String rejects = "\n  bad: {type: output-file, in: late.reject, path: bad, append: true}";
        sandbox.put("bad", "earlier,1\n");
        for (int attempt = 0; attempt < 2; attempt++)
            assertThatThrownBy(() -> run(FAILING + rejects)).hasMessageContaining("late:");
        assertThat(sandbox.get("bad")).isEqualTo("earlier,1\nb,4\n");
    }

    @Test
    void aMovedJobNeitherAppendsAgainNorRollsBackFromAfar() throws Exception {
        sandbox.put("plan.yaml", FAILING);
        shell("mkdir a; mv in log *.yaml *.dml *.xfr a; cd a; abovo run plan.yaml", 1);
        assertThat(shell("mv a b; cd b; abovo run plan.yaml", 3)).contains("claimed by an unfinished job");
        assertThat(shell("cd b; abovo rollback $(ls .abovo)", 3)).contains("moved or copied");
        assertThat(sandbox.lines("b/log")).hasSize(3);
    }

    @Test
    void aJobMayReplaceItsOwnInputAndResume() {
        String again = "\n  again: {type: output-file, in: doubled, path: in}";
        assertThatThrownBy(() -> run(FAILING + again)).hasMessageContaining("late:");
        run(MENDED + again);
        assertThat(sandbox.get("in")).isEqualTo("a,2\nb,4\n");
    }

    @Test
    void aRollbackLeavesWhatHasChangedSince() throws Exception {
        failInPhaseOne();
        sandbox.put("log", sandbox.get("log") + "someone,1\n");
        assertThat(shell("abovo status --work-dir work", 0))
                .contains("failed", "late: record 2", "resumes after the checkpoint of phase 0");
        assertThat(shell("abovo rollback plan.yaml --work-dir work", 0)).contains("log has changed since");
        assertThat(sandbox.get("kept")).isEqualTo("old\n");
        assertThat(sandbox.lines("log")).hasSize(4);
        assertThat(sandbox.leftovers()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {4100, 8200, 12290, -1})
    void aDamagedCheckpointFailsTheJob(int at) throws IOException {
        failInPhaseOne();
        byte[] bytes = Files.readAllBytes(checkpoint());
        if (at >= 0) bytes[at] ^= 1;
        Files.write(checkpoint(), at >= 0 ? bytes : Arrays.copyOf(bytes, 8192));
        assertThatThrownBy(() -> run(MENDED))
                .isNotInstanceOf(Refusal.class)
                .hasMessageContainingAll("a checkpoint in", "is damaged", "rollback");
        assertThat(sandbox.path("out")).doesNotExist();
    }

    @Test
    void aCheckpointedSortResumesFromItsRunsAndPublishesNothingEarly() {
        String plan = """
                src: {type: input-file, path: in, format: pairs.dml}
                sorted: {type: checkpointed-sort, in: src, key: k descending}
                copy: {type: output-file, in: src, path: kept}
                late: {type: filter-by-expression, in: sorted, select: CONDITION}
                dst: {type: output-file, in: late, path: out}
                """;
        assertThatThrownBy(() -> run(plan.replace("CONDITION", "1 / (v - 1) > 0")))
                .hasMessageContaining("record 1 of");
        assertThat(sandbox.get("kept")).isEqualTo("old\n");
        assertThat(run(plan.replace("CONDITION", "v > 0"))
                        .component("sorted/runs")
                        .meter()
                        .received())
                .isZero();
        assertThat(sandbox.get("out") + sandbox.get("kept")).isEqualTo("b,2\na,1\na,1\nb,2\n");
    }

    @Test
    void aPipeCannotBeComparedSoResumingIsAskedFor() throws Exception {
        sandbox.put("plan.yaml", FAILING.replace("path: in", "path: '-'"));
        shell("abovo run plan.yaml <in", 1);
        sandbox.put("plan.yaml", MENDED.replace("path: in", "path: '-'"));
        assertThat(shell("abovo run plan.yaml </dev/null", 3)).contains("standard input", "--resume");
        assertThat(shell("abovo run plan.yaml --resume </dev/null && cat out", 0))
                .startsWith("b,4\n");
        assertThat(sandbox.path(".abovo")).isEmptyDirectory();
    }

    /** The job waits on a pipe, with its output staged, while the shell line acts. */
    private String whileRunning(String action, int code) throws Exception {
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        "src: {type: input-file, path: [pipe, in], format: pairs.dml}\ndst: {type: output-file, in: src, path: sub/kept}"));
        sandbox.put("sub/kept", "old\n");
        return shell(
                "mkfifo pipe; abovo run plan.yaml & job=$!; exec 9>pipe; yes a,1 | head -n 99999 >&9; " + action
                        + "; exec 9>&-; wait $job",
                code);
    }

    @Test
    void statusShowsARunningJobAndStopEndsIt() throws Exception {
        assertThat(whileRunning(
                        "until abovo status | grep 'dst: records received'; do sleep 0.1; done; abovo stop plan.yaml",
                        143))
                .contains("has stopped");
        assertThat(sandbox.path("sub").toFile().list()).containsExactly("kept");
        assertThat(shell("abovo status", 0)).contains("stopped by a signal");
    }

    @Test
    void aVanishedFolderIsAnOrdinaryFailure() throws Exception {
        assertThat(whileRunning("rm -r sub", 1)).contains("cannot write sub/kept", "has been removed");
    }

    @Test
    void anInputThatShrinksWhileMappedIsAnOrdinaryFailure() throws Exception {
        sandbox.put("in", "a,1\n".repeat(8_000_000));
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        "src: {type: input-file, path: in, format: pairs.dml}\nslow: {type: output-file, in: src, path: pipe}\ndst: {type: output-file, in: src, path: kept}"));
        assertThat(shell(
                        "mkfifo pipe; { head -c 1 >/dev/null; truncate -s 9 in; cat >/dev/null; } <pipe & abovo run plan.yaml",
                        1))
                .contains("in became shorter");
        assertThat(sandbox.get("kept")).isEqualTo("old\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sort", "checkpointed-sort"})
    void aFullWorkFolderIsAnOrdinaryFailure(String sort) throws Exception {
        sandbox.put("in", "a,1\n".repeat(1_000_000));
        sandbox.put(
                "plan.yaml",
                Sandbox.plan("src: {type: input-file, path: in, format: pairs.dml}\nsorted: {type: " + sort
                        + ", in: src, key: k, max-core: 1m}\ndst: {type: output-file, in: sorted, path: kept}"));
        assertThat(shell("trap '' XFSZ; ulimit -f 1024; abovo run plan.yaml --work-dir small", 1))
                .contains("cannot write a", "small", "--work-dir");
        assertThat(sandbox.get("kept")).isEqualTo("old\n");
    }

    @Test
    void aFullDiskDuringAnAppendLeavesTheOldBytesAndARerunPublishes() throws Exception {
        sandbox.put("log", "a,1\n".repeat(256 * 1024 - 1));
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        "src: {type: input-file, path: in, format: pairs.dml}\na: {type: output-file, in: src, path: log, append: true}\nb: {type: output-file, in: src, path: kept}"));
        assertThat(shell("trap '' XFSZ; ulimit -f 1024; abovo run plan.yaml", 1))
                .contains("cannot append to");
        assertThat(sandbox.get("log").length() + sandbox.get("kept")).isEqualTo("1048572old\n");
        shell("abovo run plan.yaml", 0);
        assertThat(sandbox.get("log").length() + sandbox.get("kept")).isEqualTo("1048580a,1\nb,2\n");
    }

    @Test
    void jobsThatShareAWorkFolderKeepToTheirOwnFiles() throws IOException {
        String other = FAILING.replace("monday", "monday1").replaceAll("path: (log|kept|out)", "path: other-$1");
        assertThatThrownBy(() -> run(other)).hasMessageContaining("late:");
        Path theirs = checkpoint();
        failInPhaseOne();
        try (Job job = new Job(sandbox.compile(MENDED, Map.of()), sandbox.options(Sandbox.Way.PLAIN), false)) {
            job.run();
        }
        assertThat(checkpoint()).isEqualTo(theirs);
    }

    @Test
    void theFirstFormatsStillOpen() throws IOException {
        Path fixture = Sandbox.PROJECT.resolve("conformance/fixtures/checkpoint-1");
        assertThat(new JobFolder(fixture).journal().finished()).isZero();
        failInPhaseOne();
        for (String name : List.of(checkpoint().getFileName().toString(), "origins-0"))
            Files.copy(fixture.resolve(name), checkpoint().resolveSibling(name), StandardCopyOption.REPLACE_EXISTING);
        run(MENDED);
        assertThat(sandbox.get("out")).isEqualTo("stored,14\n");
    }
}
