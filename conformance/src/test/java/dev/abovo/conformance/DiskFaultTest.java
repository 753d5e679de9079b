package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.recovery.Recovery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails every call to the disk in turn, and cuts the power at every one, over a job of three phases. */
class DiskFaultTest {
    private static final String PLAN = """
            src: {type: input-file, path: in, format: pairs.dml}
            sorted: {type: checkpointed-sort, in: src, key: k}
            first: {type: output-file, in: sorted, path: new/first}
            logged: {type: output-file, in: sorted, path: log, append: true}
            dealt: {type: partition-by-round-robin, in: sorted, phase: 1}
            parts: {type: output-file, in: dealt, path: mfs/parts, append: true}
            again: {type: output-file, in: sorted, path: log, append: true, phase: 1}
            all: {type: concatenate, in: dealt, phase: 2}
            checked: {type: filter-by-expression, in: all, select: v > 0}
            last: {type: output-file, in: checked, path: last}
            """;
    private static final Map<String, String> BEFORE =
            Map.of("log", "old,0\n", "last", "old\n", "mfs-0/parts", "", "mfs-1/parts", "");
    private static final Map<String, String> AFTER = Map.of(
            "new/first", "a,2\nb,3\nc,1\n",
            "log", "old,0\na,2\nb,3\nc,1\na,2\nb,3\nc,1\n",
            "mfs-0/parts", "a,2\nc,1\n",
            "mfs-1/parts", "b,3\n",
            "last", "a,2\nc,1\nb,3\n");
    private static final long FOR_EVER = Long.MAX_VALUE;

    private final SplittableRandom random = new SplittableRandom(5);
    private final Map<Path, byte[]> original = new HashMap<>();
    private Path root;
    private Sandbox sandbox;
    private Graph graph;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) throws IOException {
        root = folder.toRealPath().resolve("root");
        sandbox = new Sandbox(root);
        sandbox.mfs("mfs", 2);
        sandbox.put("in", "");
        sandbox.run(PLAN, Sandbox.Way.PLAIN);
        Files.delete(sandbox.path("new/first"));
        BEFORE.forEach(sandbox::put);
        sandbox.put("in", "c,1\na,2\nb,3\n");
        graph = sandbox.compile(PLAN, Map.of());
        for (Path path : FaultyDisk.tree(root)) {
            if (Files.isRegularFile(path)) original.put(path, Files.readAllBytes(path));
        }
    }

    private void reset() throws IOException {
        for (Path path : FaultyDisk.tree(root).reversed()) Files.delete(path);
        for (Map.Entry<Path, byte[]> file : original.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.write(file.getKey(), file.getValue());
        }
    }

    private FaultyDisk sound() throws IOException {
        return new FaultyDisk(root, FOR_EVER, FOR_EVER);
    }

    private boolean succeeds(Disk disk) {
        try (Job job = new Job(
                graph, new JobOptions(64 << 20, 1, sandbox.path("work"), disk, JobOptions.Tuning.DEFAULT), false)) {
            job.run();
        } catch (JobFailure failure) {
            assertThat(failure).hasMessageMatching("(?s).*(Input/output error|not a valid).*");
            return false;
        }
        return true;
    }

    private void assertHolds(Map<String, String> files, String when) {
        files.forEach(
                (name, text) -> assertThat(sandbox.get(name)).as(name + when).isEqualTo(text));
        Multifile.named(sandbox.path("mfs/parts").toString()).verified();
    }

    /** A run that succeeded despite its disk may have been unable to tidy up, but is not repeated. */
    private void assertRerunCompletes(boolean succeeded, String when) throws IOException {
        assertThat(sandbox.get("last")).as(when).isIn(BEFORE.get("last"), AFTER.get("last"));
        if (!succeeded) {
            assertThat(succeeds(sound())).as(when).isTrue();
            assertThat(sandbox.leftovers()).as(when).isEmpty();
        }
        assertHolds(AFTER, when);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyCallMayFail(boolean fromThenOn) throws IOException {
        for (int call = 1; ; call++) {
            reset();
            FaultyDisk disk = new FaultyDisk(root, call, fromThenOn ? FOR_EVER : call);
            assertRerunCompletes(succeeds(disk), " after call " + call + " failed");
            if (!disk.hasFailed()) {
                assertThat(call).isGreaterThan(200);
                return;
            }
        }
    }

    /** With luck, some of what was not flushed survives, and the power is cut again at some call of the recovery. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePowerMayBeCutAtAnyCall(boolean withLuck) throws IOException {
        BooleanSupplier lucky = () -> withLuck && random.nextBoolean();
        for (int round = 0; round < Integer.getInteger("abovo.rounds", 1); round++) {
            boolean failed = true;
            for (int call = 1; failed; call++) {
                reset();
                FaultyDisk disk = new FaultyDisk(root, call, FOR_EVER);
                boolean succeeded = succeeds(disk);
                failed = disk.hasFailed();
                disk.cutPower(lucky);
                if (withLuck && !succeeded) {
                    disk = new FaultyDisk(root, random.nextInt(1, 60), FOR_EVER);
                    succeeded = succeeds(disk);
                    disk.cutPower(lucky);
                }
                assertRerunCompletes(succeeded, " after a cut at call " + call);
            }
        }
    }

    private boolean rollsBack(Disk disk) {
        try (Recovery recovery = new Recovery(disk, sandbox.path("work"), graph.name())) {
            assertThat(recovery.rollBack()).isEmpty();
            return true;
        } catch (JobFailure failure) {
            assertThat(failure).hasMessageContaining("Input/output error");
            return false;
        }
    }

    /** The last phase fails on its data, if the power lasts that long. */
    @Test
    void aRollbackAfterAnyCutPutsEverythingBack() throws IOException {
        original.put(sandbox.path("in"), "c,x\na,2\n".getBytes(UTF_8));
        boolean failed = true;
        for (int call = 1; failed; call += 2) {
            reset();
            FaultyDisk disk = new FaultyDisk(root, call, FOR_EVER);
            assertThat(succeeds(disk)).isFalse();
            failed = disk.hasFailed();
            disk.cutPower(random::nextBoolean);
            disk = new FaultyDisk(root, random.nextInt(1, 80), FOR_EVER);
            rollsBack(disk);
            disk.cutPower(random::nextBoolean);
            assertThat(rollsBack(sound())).isTrue();
            assertHolds(BEFORE, " after a cut at call " + call);
            assertThat(sandbox.path("new/first")).doesNotExist();
        }
    }
}
