package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.connectors.database.Database;
import dev.abovo.connectors.database.Dbc;
import dev.abovo.dml.source.PlanError;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.SpillArea;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DatabaseTest {
    private static final String SOURCE = "src: {type: input-file, path: in.dat, format: pairs.dml}\n";
    private static final String PAIRS = "create table t (k varchar(5) primary key, v integer check (v >= 0))";
    private static final String REJECTS = """
            bad: {type: output-file, in: load.reject, path: bad.dat}
            why: {type: output-file, in: load.error, path: why.dat}
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;
    private PostgresOrH2 db;

    static Stream<Arguments> ways() {
        return Stream.of("postgres", "h2")
                .flatMap(product ->
                        Stream.of(Sandbox.Way.PLAIN, Sandbox.Way.ALL.getLast()).map(way -> Arguments.of(product, way)));
    }

    private void given(String product, String sql, String input) throws Exception {
        sandbox = new Sandbox(folder);
        db = PostgresOrH2.in(sandbox, product);
        db.execute(sql);
        sandbox.put("in.dat", input);
    }

    private void fails(String plan, Sandbox.Way way, String... words) {
        assertThatThrownBy(() -> sandbox.run(plan, way))
                .isInstanceOf(JobFailure.class)
                .hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @MethodSource("ways")
    void refusedRowsTakeNoNeighbours(String product, Sandbox.Way way) throws Exception {
        Random random = new Random(9);
        Map<String, String> loaded = new TreeMap<>();
        List<String> lines = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            String key = (i % 41 == 7 ? "toolong" : i % 53 == 9 ? "\377" : "k") + random.nextInt(700);
            String value = i % 23 == 5 ? List.of("-1", "x", "3000000000").get(i % 3) : Integer.toString(i);
            lines.add(key + "," + value);
            if (!key.startsWith("k") || i % 23 == 5 || loaded.putIfAbsent(key, lines.getLast()) != null)
                refused.add(lines.getLast());
        }
        given(product, PAIRS, String.join("\n", lines));
        sandbox.run(
                SOURCE + "load: {type: output-table, in: src, db: db.dbc, table: t, reject-threshold: never}\n"
                        + REJECTS,
                way);
        assertThat(db.rows("select * from t order by k")).containsExactlyElementsOf(loaded.values());
        assertThat(sandbox.lines("bad.dat")).isEqualTo(refused);
        assertThat(sandbox.lines("why.dat"))
                .hasSameSizeAs(refused)
                .anyMatch(line -> line.matches("load: record 8 of .*refused.*too long.*"));
        assertThat(db.rows("select * from abovo_commits")).isEmpty();
    }

    /** Refusals are far apart, so one COPY has taken many batches by the time that it fails. */
    @Test
    void aRefusalLateInALongCopyTakesNoNeighbours() throws Exception {
        List<String> lines = new ArrayList<>();
        List<String> loaded = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        Set<Integer> negative = Set.of(1, 2500, 2501, 7001, 12_000);
        for (int n = 1; n <= 12_000; n++) {
            String line = n == 9000 ? "2,1" : n + "," + (negative.contains(n) ? -n : n % 1100 == 0 ? "x" : n);
            boolean skipped = n % 7 == 3;
            lines.add(skipped ? "skip,1" : line);
            if (!skipped) (line.equals(n + "," + n) ? loaded : refused).add(line);
        }
        given("postgres", PAIRS, String.join("\n", lines));
        String plan = SOURCE
                + "load: {type: output-table, in: src, db: db.dbc, table: t, truncate: true, select: 'k != \"skip\"', reject-threshold: never}\n"
                + REJECTS;
        Sandbox.Way smallBatches = new Sandbox.Way(3, 2048, 0, -1, SpillArea.Compression.AUTO);
        for (String threshold : List.of("never", "{limit: 1, ramp: 0.002}")) {
            sandbox.run(plan.replace("never", threshold), smallBatches);
            assertThat(db.rows("select * from t order by v")).isEqualTo(loaded);
            assertThat(sandbox.lines("bad.dat")).isEqualTo(refused);
            assertThat(sandbox.lines("why.dat").getLast()).contains("record 12000 of", "check constraint");
        }
        fails(plan.replace("never", "{limit: 4}"), smallBatches, "record 2501 of", "reject 5");
        assertThat(db.rows("select * from t order by v")).isEqualTo(loaded);
    }

    @ParameterizedTest
    @MethodSource("ways")
    void aFailedReloadKeepsTheOldRows(String product, Sandbox.Way way) throws Exception {
        given(product, PAIRS + "; insert into t values ('old', 1)", "a,1\nb,2\nc,-3\nd,4\n");
        String plan = SOURCE + "load: {type: output-table, in: src, db: db.dbc, table: T, truncate: true}\n";
        fails(plan, way, "load: ", " 3 of ", "refused", "reject-threshold");
        fails(
                "empty: {type: truncate-table, db: db.dbc, table: t}\nsorted: {type: checkpointed-sort, in: src, key: k}\n"
                        + plan.replace("in: src", "in: sorted"),
                way,
                "refused");
        assertThat(db.rows("select * from t")).containsExactly("old,1");
        sandbox = new Sandbox(folder.resolve("next"));
        for (String file : List.of("db.dbc", "password.txt")) Files.copy(folder.resolve(file), sandbox.path(file));
        sandbox.put("in.dat", "a,1\n");
        sandbox.run(plan, way);
        assertThat(db.rows("select * from t")).containsExactly("a,1");
        sandbox.put("in.dat", "");
        sandbox.run(plan, way);
        assertThat(db.rows("select * from t")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("ways")
    void updatesComeInRecordOrder(String product, Sandbox.Way way) throws Exception {
        given(product, PAIRS + "; insert into t values ('a', 1), ('z', 9)", "a,2\nb,3\nb,4\nc,-1\na,-5\nc,6\n");
        sandbox.run(
                SOURCE + "load: {type: update-table, in: src, db: db.dbc, table: t, key: k, reject-threshold: never}\n"
                        + REJECTS,
                way);
        assertThat(db.rows("select * from t order by k")).containsExactly("a,2", "b,4", "c,6", "z,9");
        assertThat(sandbox.lines("bad.dat")).containsExactly("c,-1", "a,-5");

        sandbox.put("in.dat", "a,1\nn,5\nn,6\n");
        String adding = SOURCE
                + "load: {type: update-table, in: src, db: db.dbc, sql: 'update t set v = v + :v where k = :k', reject-threshold: never";
        sandbox.run(adding + "}\n" + REJECTS, way);
        assertThat(sandbox.lines("why.dat")).hasSize(2).allMatch(line -> line.contains("changed no row"));
        sandbox.run(adding + ", insert-sql: 'insert into t values (:k, :v)'}\n", way);
        assertThat(db.rows("select * from t where k in ('a', 'n') order by k")).containsExactly("a,4", "n,11");
    }

    @ParameterizedTest
    @MethodSource("ways")
    void componentsOfAPhaseShareOneTransactionInTheirListedOrder(String product, Sandbox.Way way) throws Exception {
        given(product, PAIRS + "; insert into t values ('old', 1)", "a,1\nb,2\nc,3\n");
        sandbox.run(SOURCE + """
                after-out: {type: output-file, in: after, path: after.dat}
                before: {type: input-table, db: db.dbc, table: t, format: pairs.dml}
                empty: {type: truncate-table, db: db.dbc, table: t}
                dealt: {type: partition-by-round-robin, in: src, layout: 2}
                load: {type: output-table, in: dealt, db: db.dbc, table: t}
                again: {type: update-table, in: src, db: db.dbc, sql: 'update t set v = v * 10 + :v'}
                script: {type: run-sql, db: db.dbc, sql: "delete from t where k = 'b'; insert into t values (';:k', 0) -- ;"}
                after: {type: input-table, db: db.dbc, query: select * from t order by k, format: pairs.dml}
                before-out: {type: output-file, in: before, path: before.dat}
                """, way);
        assertThat(sandbox.lines("before.dat")).containsExactly("old,1");
        assertThat(sandbox.lines("after.dat"))
                .containsExactly(";:k,0", "a,1123", "c,3123")
                .isEqualTo(db.rows("select * from t order by k"));
    }

    @ParameterizedTest
    @MethodSource("ways")
    void joinsWithQueries(String product, Sandbox.Way way) throws Exception {
        given(
                product,
                "create table r (k varchar(5), rate numeric(5, 2)); insert into r values ('a', 1.5), ('a', 2), ('c', 4), ('z', 1)",
                "a,1\nb,1\nz,0\nc,x\nc,2\n");
        String plan = SOURCE + """
                load:
                  type: join-with-db
                  in: src
                  db: db.dbc
                  query: select rate / :v as share from r where k = :k order by rate
                  query-format: record decimal("") share; end
                  transform: "out :: join_with_db(in, row) = begin out.k :: in.k; out.v :: first_defined(row.share, -1); end;"
                  reject-threshold: never
                  join-type: inner
                out: {type: output-file, in: load, path: out.dat}
                unused: {type: output-file, in: load.unused, path: unused.dat}
                """ + REJECTS;
        sandbox.run(plan, way);
        assertThat(sandbox.lines("out.dat")).containsExactly("a,1.5", "a,2", "c,2");
        assertThat(sandbox.lines("unused.dat")).containsExactly("b,1");
        assertThat(sandbox.lines("bad.dat")).containsExactly("z,0", "c,x");
        sandbox.run(plan.replace("inner", "left"), way);
        assertThat(sandbox.lines("out.dat")).containsExactly("a,1.5", "a,2", "b,-1", "c,2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "h2"})
    void valuesAndNamesStayText(String product) throws Exception {
        given(
                product,
                "create table \"a \"\"b\"\"; c\" (\"K\" varchar(50), \"v \" integer, noted date)",
                "'); drop table x; --,1\n");
        sandbox.put("note.sql", "update \"a \"\"b\"\"; c\" set noted = :DAY where \"K\" <> :OTHER;\n");
        sandbox.run(
                sandbox.compile(
                        "parameters: {TABLE: '', DAY: '', OTHER: ''}\ncomponents:\n" + (SOURCE + """
                load: {type: output-table, in: src, db: db.dbc, table: "${TABLE}"}
                note: {type: run-sql, db: db.dbc, sql: note.sql}
                """).indent(2),
                        Map.of("TABLE", "\"a \"\"b\"\"; c\"", "DAY", "2027-01-02", "OTHER", "' or '")),
                Sandbox.Way.PLAIN);
        assertThat(db.rows("select * from \"a \"\"b\"\"; c\"")).containsExactly("'); drop table x; --,1,2027-01-02");
    }

    @ParameterizedTest
    @CsvSource({
        "postgres, utility, table: a",
        "postgres, api, query: 'select * from a where ''x'' = :X'",
        "postgres, utility, query: select * from a;",
        "h2, api, table: a"
    })
    void describedFormatsCarryEveryValueOutAndBack(String product, String how, String source) throws Exception {
        String columns =
                " (id bigint not null, n numeric(38, 9), \"date\" date, at timestamp, zoned timestamp with time zone, s varchar(20), b boolean, r double precision, tiny smallint)";
        given(product, "create table a" + columns + "; create table b" + columns + """
                ; insert into a values
                (-9223372036854775808, -99999999999999999999999999999.999999999, '0001-01-01', '9999-12-31 23:59:59.999999', '2027-03-28 01:30:00+02', 'é\t\\x', true, 1.0e-300, -32768),
                (9223372036854775807, 0.000000001, '1582-10-10', '1899-12-31 00:00:00.5', '1950-01-01 00:00:00.01-05', '', false, -0.1, 32767),
                (0, null, null, null, null, null, null, null, null)""", "");
        describe("a");
        sandbox.run(
                "parameters: {X: x}\ncomponents:\n  src: {type: input-table, db: db.dbc, format: a.dml, " + source
                        + "}\n  out: {type: output-file, in: src, path: a.dat}",
                Sandbox.Way.PLAIN);
        assertThat(sandbox.get("a.dat"))
                .contains(
                        "-99999999999999999999999999999.999999999\0010001-01-01\0019999-12-31 23:59:59.999999\0012027-03-27 23:30:00.000000\001");
        sandbox.run(
                "src: {type: input-file, path: a.dat, format: a.dml}\nload: {type: output-table, in: src, db: db.dbc, table: b, interface: "
                        + how + "}",
                Sandbox.Way.PLAIN);
        assertThat(db.rows("select * from a except select * from b")).isEmpty();
        assertThat(db.rows("select * from b")).hasSize(3);
    }

    @Test
    void copyEncodesAnyDecimalAsTheServerParsesIt() throws Exception {
        Random random = new Random(4);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            BigDecimal value = new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(37));
            String text = (random.nextBoolean() ? value : value.negate()).toPlainString();
            lines.add(text + "," + text);
        }
        given("postgres", "create table t (k text, v numeric)", String.join("\n", lines));
        sandbox.run(SOURCE + "load: {type: output-table, in: src, db: db.dbc, table: t}", Sandbox.Way.PLAIN);
        assertThat(db.rows("select * from t")).containsExactlyInAnyOrderElementsOf(lines);
    }

    /** The server's own spelling is the oracle, both for the rows that are read and for those that are rejected. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            decimal("\\n"); trim_scale(round((random() - 0.5)::numeric * 10::numeric ^ (n % 23 - 4), n % 19)); 'NaN', 'Infinity', '-Infinity'
            decimal("\\n"); (n % 3 - 1) * (1::int8 << n % 63) + n % 2; null
            decimal("\\n".6); round((n % 7 - 3) * 10::numeric ^ (n % 25 - 6), 6); 'NaN'
            decimal("\\n"); (n * 21 - 32000)::int2; null
            date("YYYY-MM-DD")("\\n"); date '0001-01-01' + n * 1217 + n / 3000 * 1058; 'infinity', '-infinity', '0001-12-31 BC', '10000-01-01'
            datetime("YYYY-MM-DD HH24:MI:SS.NNNNNN")("\\n"); timestamp '0001-01-01 00:00:00.000001' + n * interval '1217 days 7.00001 s'; 'infinity', '-infinity', '0044-03-15 12:00:00.25 BC', '10000-01-01'
            string("\\n"); n::char(6); null
            string("\\n"); inet '10.0.0.0' + n; null
            string("\\n"); array[n / 7.0::float8]; null
            """)
    void copyDecodesAnyValueAsTheServerSpellsIt(String type, String usual, String unfit) throws Exception {
        given(
                "postgres",
                "select setseed(0.5); create table t as select n, " + usual + " as v from generate_series(0, 3000) n",
                "");
        List<String> fit = db.rows("select concat(v) from t order by n");
        db.execute("insert into t (v) values (" + unfit.replace(", ", "), (") + ")");
        String plan = "load: {type: input-table, db: db.dbc, table: t, reject-threshold: never, format: 'record " + type
                + " v; end'}\nout: {type: output-file, in: load, path: out.dat}\n" + REJECTS;
        sandbox.run(plan, Sandbox.Way.PLAIN);
        assertThat(sandbox.lines("out.dat")).isEqualTo(fit);
        assertThat(sandbox.lines("bad.dat"))
                .isEqualTo(db.rows("select coalesce(v::text, '\\N') from t where n is null"));
    }

    @Test
    void rowsThatAFormatCannotHoldAreRejected() throws Exception {
        given(
                "postgres",
                "create table t (k text, v numeric, d date); insert into t values ('a', 1, '2000-01-01'), ('b', null, '2000-01-01'), ('c,', 1, '2000-01-01'), ('d', 'NaN', '2000-01-01'), (E'e\\n', 1, '2000-01-01'), ('f', 1, 'infinity'), ('g', 1, '0044-03-15 BC'), ('h', 2.5, '2000-01-02')",
                "");
        for (String source : List.of("table: t", "query: 'select * from t where ''x'' = :X'")) {
            sandbox.run(
                    "parameters: {X: x}\ncomponents:\n"
                            + ("load: {type: input-table, db: db.dbc, " + source + """
                    , reject-threshold: never, format: 'record string(",") k; decimal(",") v; date("DD/MM/YYYY")("\\n") d; end'}
                    out: {type: output-file, in: load, path: out.dat}
                    """ + REJECTS).indent(2),
                    Sandbox.Way.PLAIN);
            assertThat(sandbox.lines("out.dat")).containsExactly("a,1,01/01/2000", "h,2.5,02/01/2000");
            assertThat(sandbox.lines("bad.dat")).hasSize(6).contains("b\t\\N\t2000-01-01", "e\\n\t1\t2000-01-01");
            assertThat(sandbox.get("why.dat")).contains("record 4 of", "field v, value \"NaN\"");
        }
    }

    @Test
    void aParallelUnloadSeesOneSnapshotInOneOrder() throws Exception {
        given("postgres", "create table t as select 'k' || n as k, 100 as v from generate_series(1, 20000) n", "");
        String plan =
                "src: {type: input-table, db: db.dbc, table: t, format: pairs.dml}\nout: {type: output-file, in: src, path: out.dat}";
        Sandbox.Way pageByPage = new Sandbox.Way(4, 2048, 0, -1, SpillArea.Compression.AUTO);
        sandbox.run(plan, pageByPage);
        assertThat(sandbox.lines("out.dat"))
                .isEqualTo(IntStream.rangeClosed(1, 20_000)
                        .mapToObj(n -> "k" + n + ",100")
                        .toList());

        AtomicBoolean done = new AtomicBoolean();
        try (ExecutorService background = Executors.newSingleThreadExecutor();
                Connection connection = db.connect()) {
            Future<?> transfers = background.submit(() -> {
                for (int n = 1; !done.get(); n++)
                    connection
                            .createStatement()
                            .execute(
                                    "update t set v = v + case k when 'k20000' then 1 else -1 end where k in ('k20000', 'k"
                                            + (n * 197 % 19_999 + 1) + "')");
                return null;
            });
            try {
                sandbox.run(plan, pageByPage);
            } finally {
                done.set(true);
            }
            transfers.get();
        }
        assertThat(sandbox.lines("out.dat").stream()
                        .map(line -> line.split(",", -1)[0])
                        .distinct()
                        .count())
                .isEqualTo(20_000);
        assertThat(sandbox.lines("out.dat").stream()
                        .mapToInt(line -> Integer.parseInt(line.split(",", -1)[1]))
                        .sum())
                .isEqualTo(2_000_000);
    }

    @Test
    void aCheckpointMayNotLetAReaderOvertakeAChange() throws Exception {
        given("h2", PAIRS, "");
        assertThatThrownBy(() -> sandbox.run("""
                fill: {type: run-sql, db: db.dbc, sql: "insert into t values ('a', 1)"}
                src: {type: input-table, db: db.dbc, table: t, format: pairs.dml}
                sorted: {type: checkpointed-sort, in: src, key: k}
                out: {type: trash, in: sorted}
                """, Sandbox.Way.PLAIN))
                .isInstanceOf(PlanError.class)
                .hasMessageContaining("before 'fill'");
    }

    @Test
    void aTextThatIsTheNullMarkerIsRejected() throws Exception {
        given(
                "h2",
                "create table a (id int, v varchar(9)); create table b (id int, v varchar(9)); insert into a values (1, '\\N'), (2, null), (3, '')",
                "");
        describe("a");
        sandbox.run("""
                src: {type: input-table, db: db.dbc, table: a, format: a.dml, reject-threshold: never}
                load: {type: output-table, in: src, db: db.dbc, table: b}
                why: {type: output-file, in: src.error, path: why.dat}
                """, Sandbox.Way.PLAIN);
        assertThat(db.rows("select * from b order by id")).containsExactly("2,null", "3,");
        assertThat(sandbox.lines("why.dat")).singleElement().asString().contains("NULL marker");
    }

    private void describe(String table) throws Exception {
        try (Database database = Database.connect(Dbc.read(sandbox.path("db.dbc"), PlanError::new))) {
            sandbox.put(table + ".dml", database.dml(table));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"table: a", "query: 'select * from a where length(''?'') = 1'"})
    void moneyIsADecimalWithCopyOrWithout(String source) throws Exception {
        given(
                "postgres",
                "create table a (m money, x bytea); create table b (like a); insert into a (m) values (-92233720368547758.07), (0.05), (1234.5), (null)",
                "");
        describe("a");
        sandbox.run("""
                src: {type: input-table, db: db.dbc, SOURCE, format: a.dml}
                load: {type: output-table, in: src, db: db.dbc, table: b}
                """.replace("SOURCE", source), Sandbox.Way.PLAIN);
        assertThat(db.rows("select m::numeric from b order by m"))
                .containsExactly("-92233720368547758.07", "0.05", "1234.50", "null");
    }

    @Test
    void anUpdateThatATriggerSkipsInsertsNothing() throws Exception {
        given("postgres", """
                create table t (k text, v integer); insert into t values ('a', 1), ('b', 1);
                create trigger z before update on t for each row execute function suppress_redundant_updates_trigger()""", "a,1\nb,2\nc,3\nc,3\n");
        sandbox.run(SOURCE + "load: {type: update-table, in: src, db: db.dbc, table: t, key: k}", Sandbox.Way.PLAIN);
        assertThat(db.rows("select * from t order by k")).containsExactly("a,1", "b,2", "c,3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "h2"})
    void aPhaseMayNotEmptyWhatItHasLoaded(String product) throws Exception {
        given(product, PAIRS + "; insert into t values ('old', 1)", "a,1\n");
        String table = db.rows("select current_schema").getFirst() + ".T";
        for (String second : List.of("truncate-table", "output-table, in: src, truncate: true"))
            fails(
                    SOURCE + "load: {type: output-table, in: src, db: db.dbc, table: t}\nlate: {type: " + second
                            + ", db: db.dbc, table: " + table + "}",
                    Sandbox.Way.PLAIN,
                    "late: ",
                    "discard what 'load' has loaded");
        assertThat(db.rows("select * from t")).containsExactly("old,1");
    }

    @Test
    void scriptsMayUsePostgresOwnSyntax() throws Exception {
        given("postgres", PAIRS, "");
        sandbox.put("script.sql", """
                create function f(n int) returns int language sql BEGIN /* ; */ ATOMIC
                  select 0; select case when n > 0 then n + 1 end as end;
                end;
                insert into t select '?', f(1) where '{"a": 1}'::jsonb ? 'a' and '{"a": 1}'::jsonb ?| array['a'];
                set search_path to pg_catalog""");
        sandbox.run("script: {type: run-sql, db: db.dbc, sql: script.sql}", Sandbox.Way.PLAIN);
        assertThat(db.rows("select * from t")).containsExactly("?,2");
        assertThat(db.rows("select * from abovo_commits")).isEmpty();
    }

    @Test
    void aBadPortIsNamedInOneLine() throws Exception {
        sandbox = new Sandbox(folder);
        sandbox.put("db.dbc", "url: jdbc:postgresql://127.0.0.1:x/postgres\n");
        Launch.of(sandbox, "$ABOVO db test db.dbc").exits(1);
        assertThat(sandbox.lines("stderr")).singleElement().asString().contains("a port is a number");
    }

    @Test
    void aDefinitionMayNotCommitOtherChanges() throws Exception {
        given("h2", PAIRS, "a,1\n");
        fails(
                SOURCE
                        + "load: {type: output-table, in: src, db: db.dbc, table: t}\nindex: {type: run-sql, db: db.dbc, sql: create index i on t (v)}",
                Sandbox.Way.PLAIN,
                "index: ",
                "commits at once");
        assertThat(db.rows("select * from t")).isEmpty();
    }

    @Test
    void commandsReadDbcFilesAsPeopleTypeThem() throws Exception {
        given("postgres", PAIRS, "");
        Matcher url = Pattern.compile(":(\\d+)/.*=(\\w+)").matcher(db.url());
        assertThat(url.find()).isTrue();
        sandbox.put(
                "typed.dbc",
                "\357\273\277# the warehouse\r\nDBMS: PostgreSQL  ## a comment\r\n\r\ndb_nodes = 127.0.0.1\r\nport:"
                        + url.group(1)
                        + "\r\ndb_name: \"postgres\"\r\ncase: lower\r\nuser:\302\240abovo\r\npassword: ${env:SECRET}\r\n");
        Launch.of(sandbox, "SECRET=$(cat password.txt) $ABOVO db describe typed.dbc " + url.group(2) + ".t")
                .exits(0);
        assertThat(sandbox.get("stdout"))
                .isEqualTo("record\n  string(\"\\x01\") k;\n  decimal(\"\\n\") v = NULL(\"\");\nend;\n");
        Launch.of(sandbox, "$ABOVO db test db.dbc").exits(0);
        assertThat(sandbox.get("stdout")).startsWith("connected to PostgreSQL").endsWith("as abovo\n");
        Launch.of(sandbox, "SECRET=mistyped $ABOVO db test typed.dbc").exits(1);
        assertThat(sandbox.get("stderr"))
                .contains("typed.dbc", "authentication failed")
                .doesNotContain("mistyped");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hunter2",
                "hunter2: x",
                "jdbc:postgresql://127.0.0.1/d?password=hunter2",
                "url: jdbc:postgresql://u:hunter2@127.0.0.1/d",
                "jdbc:oracle:thin:u/hunter2@127.0.0.1"
            })
    void mistakesInADbcFileShowNoPassword(String line) {
        sandbox = new Sandbox(folder);
        sandbox.put("db.dbc", "user: u\n" + line);
        assertThatThrownBy(() -> sandbox.compile("empty: {type: truncate-table, db: db.dbc, table: t}", Map.of()))
                .isInstanceOf(PlanError.class)
                .hasMessageContaining("db.dbc:2:")
                .hasMessageNotContaining("hunter2");
    }
}
