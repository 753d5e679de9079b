package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.components.continuous.DurableQueue;
import dev.abovo.memory.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills either job of a landing zone, rollup, queue and PostgreSQL flow at random, while files keep coming. {@code
 * -Dabovo.kills=100} asks for more than the usual few.
 */
class ContinuousKillTest {
    private static final Map<String, String> PLANS = Map.of("rollup", """
            sub: {type: subscribe, landing-zone: zone, format: pairs.dml, settle: 0, until: "${env:UNTIL}"}
            sum: {type: continuous-rollup, in: sub, key: k, transform: 'out :: rollup(in) = begin out.k :: in.k; out.v :: sum(in.v); end;'}
            pub: {type: publish, in: sum, queue: q}
            """, "load", """
            sub: {type: subscribe, queue: q, subscriber: db, format: pairs.dml, until: "${env:UNTIL}"}
            add: {type: continuous-update-table, in: sub, db: db.dbc, sql: "update totals set v = v + :v where k = :k", insert-sql: "insert into totals values (:k, :v)"}
            run: {type: continuous-scan, in: sub, key: {}, state: state, transform: 'out :: scan(in) = begin out.k :: "all"; out.v :: sum(in.v); end;'}
            log: {type: output-file, in: run, path: log, append: true}
            """);

    private final SplittableRandom random = new SplittableRandom(12);
    private final Map<String, Long> totals = new TreeMap<>();
    private Sandbox sandbox;
    private int files;

    private Process start(String job) throws IOException {
        return Launch.of(sandbox, "UNTIL=stopped exec $ABOVO run " + job + ".yaml --work-dir work 2>" + job + ".err")
                .process();
    }

    private void drop() throws IOException {
        StringBuilder records = new StringBuilder();
        for (int left = random.nextInt(1, 50); left > 0; left--) {
            String key = "k" + random.nextInt(10);
            long value = random.nextLong(1, 1_000_000);
            totals.merge(key, value, Long::sum);
            records.append(key + "," + value + "\n");
        }
        sandbox.put("zone/next.part", records.toString());
        Files.move(sandbox.path("zone/next.part"), sandbox.path("zone/file" + files++));
    }

    /** What changes at each of a job's commits. */
    private Object progress(String job) {
        return job.equals("load")
                ? sandbox.path("log").toFile().length()
                : sandbox.path("zone/done").toFile().lastModified();
    }

    @Test
    void everyRecordCountsOnce(@TempDir Path folder) throws Exception {
        sandbox = new Sandbox(folder);
        PostgresOrH2 database = PostgresOrH2.in(sandbox, "postgres");
        database.execute("create table totals (k text primary key, v bigint not null)");
        DurableQueue.create(Disk.REAL, sandbox.path("q").toString(), List.of("db"), 1 << 20);
        Files.createDirectories(sandbox.path("zone/done"));
        Map<String, Process> running = new HashMap<>();
        try {
            for (String job : PLANS.keySet()) {
                sandbox.put(job + ".yaml", Sandbox.plan(PLANS.get(job)));
                running.put(job, start(job));
            }
            for (int kills = 0; kills < Integer.getInteger("abovo.kills", 4); kills++) {
                String victim = kills % 2 == 0 ? "load" : "rollup";
                // Most kills wait for a commit, so that they fall among the later ones and not in the start-up.
                Object before = progress(victim);
                boolean waits = random.nextInt(5) > 0;
                for (int more = random.nextInt(1, 30);
                        more > 0;
                        more -= waits && progress(victim).equals(before) ? 0 : 1) {
                    running.forEach((job, process) -> assertThat(process.isAlive())
                            .as(() -> sandbox.get(job + ".err"))
                            .isTrue());
                    drop();
                    LockSupport.parkNanos(random.nextInt(10_000_000));
                }
                assertThat(running.get(victim).destroyForcibly().waitFor()).isEqualTo(137);
                running.put(victim, start(victim));
            }
        } finally {
            for (Process job : running.values()) job.destroyForcibly().waitFor();
        }
        Launch.of(
                        sandbox,
                        "export UNTIL=drained; $ABOVO run rollup.yaml --work-dir work && $ABOVO run load.yaml --work-dir work")
                .exits(0);

        assertThat(database.rows("select k, v from totals order by k"))
                .isEqualTo(totals.keySet().stream()
                        .map(key -> key + "," + totals.get(key))
                        .toList());
        List<Long> sums = sandbox.lines("log").stream()
                .map(line -> Long.valueOf(line.substring(4)))
                .toList();
        assertThat(sums)
                .isSorted()
                .doesNotHaveDuplicates()
                .endsWith(totals.values().stream().reduce(0L, Long::sum));
        assertThat(sandbox.path("zone/done").toFile().list()).hasSize(files);
        assertThat(sandbox.path("q").toFile().list()).containsOnly("queue", "db.cursor");
        assertThat(sandbox.leftovers()).isEmpty();
    }
}
