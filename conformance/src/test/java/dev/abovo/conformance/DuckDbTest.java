package dev.abovo.conformance;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the operators with an independent engine, on the same files. */
class DuckDbTest {
    private static final String PLAN = """
            a: {type: input-file, path: a, format: rows.dml}
            b: {type: input-file, path: b, format: rows.dml}
            sorted: {type: sort, in: a, key: [k, n descending]}
            last: {type: dedup-sorted, in: sorted, key: k, keep: last}
            joined:
              type: join
              in: [a, b]
              key: [k, n]
              join-type: full-outer
              format: record decimal(",") x = -1; decimal("\\n") y = -1; end
              transform: "out :: join(in0, in1) = begin out.x :: in0.id; out.y :: in1.id; end;"
            totals:
              type: rollup
              in: a
              key: [k, n]
              format: &sums record decimal(",") id, many; decimal("\\n".2) total; end
              transform: "out :: rollup(in) = begin out.id :: min(in.id); out.many :: count(in.n); out.total :: sum(in.v); end;"
            running: {type: scan, in: a, key: k, format: *sums, transform: "out :: scan(in) = begin out.id :: in.id; out.many :: count(1); out.total :: sum(in.v); end;"}
            o1: {type: output-file, in: sorted, path: sorted, format: &id 'record decimal("\\n") id; end'}
            o2: {type: output-file, in: last, path: last, format: *id}
            o3: {type: output-file, in: joined, path: joined}
            o4: {type: output-file, in: totals, path: totals}
            o5: {type: output-file, in: running, path: running}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void agreesOnSortDedupJoinRollupAndScan(long seed) throws SQLException {
        RandomJob job = new RandomJob(folder, seed);
        job.input("a", 2000, null);
        job.input("b", 50, null);
        job.run(PLAN);
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement sql = duck.createStatement()) {
            sql.execute("SET autoinstall_known_extensions = false");
            for (String table : List.of("a", "b")) {
                sql.execute(
                        "CREATE TABLE " + table + " AS SELECT rtrim(k) k, n, id, v FROM read_csv('"
                                + job.sandbox.path(table) + "', auto_detect = false, header = false,"
                                + " columns = {k: 'TEXT', n: 'DECIMAL(9,1)', id: 'INT', pad: 'TEXT', spare: 'INT', v: 'DECIMAL(30,2)'})");
            }
            job.assertOutput(
                    "sorted", lines(sql, "SELECT id FROM a ORDER BY k NULLS FIRST, n DESC NULLS LAST, id"), true);
            job.assertOutput(
                    "last",
                    lines(
                            sql,
                            "SELECT id FROM a QUALIFY row_number() OVER (PARTITION BY k ORDER BY n NULLS FIRST, id DESC) = 1 ORDER BY k NULLS FIRST"),
                    true);
            job.assertOutput(
                    "joined",
                    lines(
                            sql,
                            "SELECT coalesce(a.id, -1) || ',' || coalesce(b.id, -1) FROM a FULL JOIN b ON a.k = b.k AND a.n = b.n"),
                    false);
            job.assertOutput(
                    "totals",
                    lines(sql, "SELECT concat_ws(',', min(id), count(n), sum(v)) FROM a GROUP BY k, n"),
                    false);
            job.assertOutput(
                    "running",
                    lines(
                            sql,
                            "SELECT concat_ws(',', id, count(*) OVER w, sum(v) OVER w) FROM a WINDOW w AS (PARTITION BY k ORDER BY id) ORDER BY id"),
                    true);
        }
    }

    private static List<String> lines(java.sql.Statement sql, String query) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) lines.add(rows.getString(1));
        }
        return lines;
    }
}
