package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RunProgramTest {
    private static final String PLAN = """
            src: {type: input-file, path: in.dat, format: pairs.dml}
            dealt: {type: partition-by-round-robin, in: src, layout: 3}
            program: {type: run-program, in: dealt, command: [sh, -c, 'SCRIPT']}
            all: {type: interleave, in: program}
            out: {type: output-file, in: all, path: out.dat}
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void makeMoreThanAPipeHolds() {
        sandbox = new Sandbox(folder);
        sandbox.put(
                "in.dat",
                IntStream.range(0, 9000)
                        .mapToObj(n -> "x".repeat(90) + "," + n + "\n")
                        .collect(Collectors.joining()));
    }

    @Test
    void fullPipesDoNotBlock() {
        sandbox.run(PLAN.replace("SCRIPT", "head -c 300000 /dev/zero >&2; cat"), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out.dat")).isEqualTo(sandbox.get("in.dat"));
    }

    @Test
    void readsWhatAChildWritesAfterTheProgramHasEnded() {
        sandbox.run("""
                program: {type: run-program, format: pairs.dml, command: [sh, -c,
                  '(for n in 1 2 3; do sleep 0.1; echo note >&2; echo late,$$n; done) & echo early,0']}
                out: {type: output-file, in: program, path: out.dat}
                """, Sandbox.Way.PLAIN);
        assertThat(sandbox.lines("out.dat")).containsExactly("early,0", "late,1", "late,2", "late,3");
    }

    @Test
    void aProgramMayStopReading() {
        sandbox.run(PLAN.replace("SCRIPT", "head -n 1"), Sandbox.Way.PLAIN);
        assertThat(sandbox.lines("out.dat")).isEqualTo(sandbox.lines("in.dat").subList(0, 3));
    }

    @Test
    void aFailureEndsTheOtherPartitionsAndTheirChildren() throws Exception {
        String script = "cd " + folder
                + "; case $ABOVO_PARTITION in 0) cat; until [ -s pid ]; do sleep 0.02; done; exit 3;; 1) setsid sleep 600 & echo $! >pid; cat; wait;; *) cat;; esac";
        assertThatThrownBy(() -> sandbox.run(PLAN.replace("SCRIPT", script), Sandbox.Way.PLAIN))
                .hasMessageContaining("sh in partition 0 ended with exit code 3");
        awaitEndOf("pid");
    }

    @Test
    void aSignalEndsTheChildren() throws Exception {
        sandbox.put(
                "plan.yaml",
                Sandbox.plan(
                        "program: {type: run-program, command: [sh, -c, 'sleep 600 & echo $! >new; mv new pid; wait']}"));
        Launch job = launchUntilPid();
        job.process().destroy();
        job.exits(143);
        awaitEndOf("pid");
    }

    /** The sleeper's parent has ended, and {@code timeout} has given it a process group of its own. */
    @Test
    void aKillOfTheJobEndsAllDescendantsBeforeTheirInputEnds() throws Exception {
        sandbox.put("sleeper.sh", "echo $$ >new; mv new pid; exec sleep 600");
        sandbox.put("plan.yaml", Sandbox.plan("""
                src: {type: input-file, path: in.dat, format: pairs.dml}
                dealt: {type: partition-by-round-robin, in: src, layout: 2}
                program: {type: run-program, in: dealt, command: [sh, program.sh]}
                """));
        // The second partition reads nothing, so the job cannot send the first all of its input.
        sandbox.put("program.sh", """
                [ $ABOVO_PARTITION = 0 ] && echo $$ >reader && cat >/dev/null && : >took-it-for-the-whole && exit
                (timeout 600 sh sleeper.sh >/dev/null &)
                exec sleep 600""");
        Launch job = launchUntilPid();
        job.process().destroyForcibly().waitFor();
        awaitEndOf("pid");
        awaitEndOf("reader");
        assertThat(sandbox.path("took-it-for-the-whole")).doesNotExist();
    }

    @Test
    void aFailedProgramLeavesNoOrphan() throws Exception {
        String script = "cd " + folder + "; [ $ABOVO_PARTITION = 0 ] || exec cat; sleep 600 & echo $! >pid; exit 3";
        assertThatThrownBy(() -> sandbox.run(PLAN.replace("SCRIPT", script), Sandbox.Way.PLAIN))
                .hasMessageContaining("exit code 3");
        awaitEndOf("pid");
    }

    private Launch launchUntilPid() throws Exception {
        Launch job = Launch.of(sandbox, "exec $ABOVO run plan.yaml");
        while (!Files.exists(sandbox.path("pid")))
            assertThat(job.process().waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
        return job;
    }

    /** A dead process that nobody has reaped still has its id, but no command. */
    private void awaitEndOf(String pidFile) throws InterruptedException {
        long pid = Long.parseLong(sandbox.get(pidFile).strip());
        while (ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isPresent()) Thread.sleep(10);
    }
}
