package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Disk;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Multifiles;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the real jar at random moments, and reruns it. {@code -Dabovo.kills=500} asks for more than the usual few. */
class KillTest {
    private static final int RECORDS = 300_000;
    private static final String PLAN = """
            src: {type: input-file, path: "in?", format: pairs.dml}
            sorted: {type: checkpointed-sort, in: src, key: v, max-core: 2m}
            whole: {type: output-file, in: sorted, path: out}
            dealt: {type: partition-by-round-robin, in: sorted, phase: 1}
            parts: {type: output-file, in: dealt, path: mfs/parts, append: true}
            woven: {type: interleave, in: dealt, phase: 2}
            logged: {type: output-file, in: woven, path: log, append: true}
            """;

    private static String lines(IntStream values) {
        return values.mapToObj(value -> "key," + value + "\n").collect(Collectors.joining());
    }

    @Test
    void noRecordIsLostOrRepeated(@TempDir Path folder) throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.mfs("mfs", 3);
        sandbox.put("plan.yaml", Sandbox.plan(PLAN));
        sandbox.put("in0", "");
        sandbox.put("in1", lines(IntStream.range(0, RECORDS / 2).map(i -> (int) (i * 7919L % RECORDS))));
        sandbox.put("in2", lines(IntStream.range(RECORDS / 2, RECORDS).map(i -> (int) (i * 7919L % RECORDS))));
        String all = lines(IntStream.range(0, RECORDS));
        SplittableRandom random = new SplittableRandom(1);
        long whole = 0;
        for (int kills = 0; kills < Integer.getInteger("abovo.kills", 6); ) {
            sandbox.put("out", "old\n");
            sandbox.put("log", "old\n");
            long start = System.nanoTime();
            // A job that has said that it is done is forgotten an instant later, and must not be run again.
            int attempts = 0;
            do {
                // The first run is left alone, and timed. Later ones get longer each time, so that they end on a busy
                // machine too.
                long patience =
                        whole == 0 ? Long.MAX_VALUE : random.nextLong(whole / 8, whole + whole * attempts++ / 8);
                Process job = Launch.of(sandbox, "exec $ABOVO run plan.yaml --work-dir work")
                        .process();
                if (!job.waitFor(patience, TimeUnit.NANOSECONDS)) kills++;
                assertThat(job.destroyForcibly().waitFor())
                        .as(sandbox.get("stderr"))
                        .isIn(0, 137);
                assertThat(sandbox.get("out").equals(all) || sandbox.get("out").equals("old\n"))
                        .isTrue();
            } while (!sandbox.get("stderr").contains("done in") || hasJournal(sandbox));
            // Every unbroken run is timed, since the load on the machine may have changed.
            if (attempts <= 1) whole = System.nanoTime() - start;
            assertThat(sandbox.get("out").equals(all) && sandbox.get("log").equals("old\n" + all))
                    .isTrue();
            for (int part = 0; part < 3; part++)
                assertThat(sandbox.get("mfs-" + part + "/parts")
                                .equals(lines(IntStream.iterate(part, i -> i < RECORDS, i -> i + 3))))
                        .isTrue();
            assertThat(sandbox.leftovers()).allMatch(name -> name.endsWith("/lock"));
            Multifiles.remove(
                    Disk.REAL, Multifile.named(sandbox.path("mfs/parts").toString()));
        }
    }

    private static boolean hasJournal(Sandbox sandbox) {
        return sandbox.leftovers().stream().anyMatch(name -> name.endsWith("/journal"));
    }
}
