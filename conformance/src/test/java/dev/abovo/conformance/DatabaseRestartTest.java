package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Stops loads at exact points, where the server waits for a lock that the test holds, and then runs them again. */
@Timeout(180)
class DatabaseRestartTest {
    private static final String RUN = "exec $ABOVO run plan.yaml --tracking tracking.json";
    private static final int ROWS = 9000;

    @TempDir
    Path folder;

    private Sandbox sandbox;
    private PostgresOrH2 db;

    @BeforeEach
    void makeALoadWithRejects() throws Exception {
        sandbox = new Sandbox(folder);
        db = PostgresOrH2.in(sandbox, "postgres");
        db.execute("""
                create function pause() returns boolean language sql as 'select pg_advisory_xact_lock_shared(1) is not null';
                create table t (k text, v integer check (v % 4000 <> 0));
                insert into t values ('old', 1)""");
        sandbox.put(
                "in.dat",
                IntStream.rangeClosed(1, ROWS).mapToObj(n -> "k," + n + "\n").collect(Collectors.joining()));
        sandbox.put("plan.yaml", Sandbox.plan("""
                src: {type: input-file, path: in.dat, format: pairs.dml}
                load: {type: output-table, in: src, db: db.dbc, table: t, reject-threshold: never}
                bad: {type: output-file, in: load.reject, path: bad.dat}
                why: {type: output-file, in: load.error, path: why.dat}
                """));
    }

    private void pauseInMidLoad() throws SQLException {
        db.execute("alter table t add check (case when v = 7000 then pause() else true end)");
    }

    private void pauseInCommit() throws SQLException {
        db.execute("""
                create table abovo_commits (run_id text, phase int, label text, entry numeric, place numeric, detail text, primary key (run_id, phase, label, entry));
                create function paused() returns trigger language plpgsql as 'begin perform pause(); return null; end';
                create constraint trigger paused after update on abovo_commits initially deferred for each row execute function paused()""");
    }

    private interface Mishap {
        void befall(Launch job) throws Exception;
    }

    private void whilePaused(String command, Mishap mishap) throws Exception {
        try (Connection holder = db.connect();
                Connection watcher = db.connect()) {
            holder.createStatement().execute("select pg_advisory_lock(1)");
            Launch job = Launch.of(sandbox, command);
            while (!watcher.createStatement()
                    .executeQuery("select from pg_locks where locktype = 'advisory' and not granted")
                    .next())
                assertThat(job.process().waitFor(20, TimeUnit.MILLISECONDS))
                        .as(() -> sandbox.get("stderr"))
                        .isFalse();
            mishap.befall(job);
        }
    }

    private static void kill(Launch job) throws InterruptedException {
        job.process().destroyForcibly().waitFor();
    }

    private void rerunGivesExactlyTheTable() throws Exception {
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> Files.isRegularFile(file) && !file.endsWith("password.txt")))
                    .noneMatch(file -> sandbox.get(file.toString()).contains(Postgres.PASSWORD));
        }
        Launch.of(sandbox, RUN).exits(0);
        assertThat(db.rows("select v from t where k = 'k' order by v"))
                .isEqualTo(IntStream.rangeClosed(1, ROWS)
                        .filter(n -> n % 4000 != 0)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(sandbox.lines("bad.dat")).containsExactly("k,4000", "k,8000");
        assertThat(sandbox.lines("why.dat").getLast()).contains("record 8000 of in.dat", "violates check constraint");
        assertThat(db.rows("select * from abovo_commits")).isEmpty();
    }

    @Test
    void theJobIsStoppedAndThenKilledInMidLoad() throws Exception {
        sandbox.put("plan.yaml", sandbox.get("plan.yaml").replace("table: t,", "table: t, truncate: true,"));
        pauseInMidLoad();
        whilePaused(RUN, job -> {
            job.process().destroy();
            job.exits(143);
            assertThat(db.rows("select * from t")).containsExactly("old,1");
        });
        whilePaused(RUN, DatabaseRestartTest::kill);
        assertThat(db.rows("select * from t")).containsExactly("old,1");
        rerunGivesExactlyTheTable();
    }

    @Test
    void theDatabaseDiesInMidLoad() throws Exception {
        pauseInMidLoad();
        whilePaused(RUN, job -> {
            Postgres.shared().crash();
            Postgres.shared().start();
            job.exits(1);
        });
        assertThat(sandbox.get("stderr")).contains("load: ", "run the job again");
        assertThat(db.rows("select * from t")).containsExactly("old,1");
        rerunGivesExactlyTheTable();
    }

    @Test
    void theJobIsKilledAsTheDatabaseCommits() throws Exception {
        pauseInCommit();
        whilePaused(RUN, DatabaseRestartTest::kill);
        String input = sandbox.get("in.dat");
        changeUnnoticed(input.replace("k,17\n", "k,18\n"));
        Launch.of(sandbox, RUN).exits(1);
        assertThat(sandbox.get("stderr")).contains("committed this phase", "not the same");
        assertThat(db.rows("select count(*) from t")).containsExactly(Integer.toString(ROWS - 1));
        // Other rows here would mean that a job begun by an earlier version cannot be finished.
        assertThat(db.rows("select phase, label, entry, place, detail from abovo_commits order by label, entry"))
                .isEqualTo(Files.readAllLines(Path.of("fixtures/commit-table-1.txt")));
        changeUnnoticed(input);
        rerunGivesExactlyTheTable();
    }

    /** As a table or a program might: the file's size and time stay the same. */
    private void changeUnnoticed(String input) throws IOException {
        java.nio.file.attribute.FileTime time = Files.getLastModifiedTime(sandbox.path("in.dat"));
        sandbox.put("in.dat", input);
        Files.setLastModifiedTime(sandbox.path("in.dat"), time);
    }
}
