package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.SpillArea;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** What the cases cannot say as data: round trips of random records, other readers' word on them, and damaged files. */
class FormatsTest {
    private static final String FORMAT = """
            record decimal(",".0) id; string(",") s = NULL; decimal(",".3) d = NULL; integer(4) i; real(8) r;
              date("YYYY-MM-DD")(",") day; datetime("YYYY-MM-DD HH24:MI:SS.NNNNNN")("\\n") at = NULL; end""";
    private static final String COLUMNS =
            "columns = {id: 'DECIMAL(38,0)', s: 'VARCHAR', d: 'DECIMAL(38,3)', i: 'INTEGER', r: 'DOUBLE', day: 'DATE', \"at\": 'TIMESTAMP'}";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        sandbox.put("r.dml", FORMAT);
        SplittableRandom random = new SplittableRandom(8);
        List<String> bits = List.of("a", "bcdefghij", ",", "\"\"", "\n", "\r\n", " ", "é", "\\", "<&", "😀", "\t");
        StringBuilder csv = new StringBuilder("id,s,d,i,r,day,at\n");
        for (int id = 0; id < 300; id++) {
            String s = random.nextInt(8) == 0
                    ? ""
                    : random.ints(random.nextInt(6), 0, bits.size())
                            .mapToObj(bits::get)
                            .collect(Collectors.joining("", "\"", "\""));
            String d = random.nextInt(8) == 0
                    ? ""
                    : new BigDecimal(
                                    BigInteger.valueOf(random.nextLong() >> random.nextInt(64))
                                            .shiftLeft(id % 2 * 50),
                                    3)
                            .toPlainString();
            LocalDate day = LocalDate.ofEpochDay(
                    id == 0 ? -719_162 : id == 1 ? 2_932_896 : random.nextInt(-719_162, 2_932_896));
            csv.append(String.join(
                            ",",
                            "" + id,
                            s,
                            d,
                            "" + random.nextInt(),
                            "" + random.nextDouble(-1e9, 1e9),
                            "" + day,
                            id % 5 == 0 ? "" : "2027-03-28 02:30:00." + (100_000 + id)))
                    .append('\n');
        }
        sandbox.put("in.csv", FileValues.latin1(csv.toString()));
    }

    private void copy(String from, String to, Sandbox.Way way) {
        sandbox.run(
                "src: {type: input-file, path: " + from + ", format: r.dml}\ndst: {type: output-file, in: src, path: "
                        + to + "}",
                way);
    }

    private List<Object> asCsv(String name) throws SQLException {
        return ParquetCorpusTest.duckDb("FROM read_csv('" + sandbox.path(name)
                + "', auto_detect = false, header = true, new_line = '\\n', quote = '\"', escape = '\"', allow_quoted_nulls = false, "
                + COLUMNS + ")");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {"csv", "tsv.gz", "jsonl.zst", "xml.bz2", "parquet", "parquet.gz", "arrow", "arrows.zst"})
    void randomRecordsComeBack(String kind) throws SQLException {
        List<Object> expected = asCsv("in.csv");
        for (Sandbox.Way way : List.of(Sandbox.Way.PLAIN, Sandbox.Way.ALL.getLast())) {
            copy("in.csv", "mid." + kind, way);
            copy("mid." + kind, "out.csv", way);
            assertThat(asCsv("out.csv")).hasSize(300).isEqualTo(expected);
        }
    }

    @Test
    void duckDbReadsWhatAbovoWrites() throws SQLException {
        copy("in.csv", "out.parquet", Sandbox.Way.ALL.getLast());
        copy("in.csv", "out.jsonl", Sandbox.Way.PLAIN);
        assertThat(ParquetCorpusTest.duckDb("FROM '" + sandbox.path("out.parquet") + "'"))
                .isEqualTo(asCsv("in.csv"));
        String exact = "SELECT * EXCLUDE d FROM read_json('" + sandbox.path("out.jsonl") + "', " + COLUMNS + ")";
        assertThat(ParquetCorpusTest.duckDb(exact))
                .isEqualTo(ParquetCorpusTest.duckDb("SELECT * EXCLUDE d FROM '" + sandbox.path("out.parquet") + "'"));
        assertThat(ParquetCorpusTest.duckDb(
                        "SELECT day - DATE '1970-01-01' FROM '" + sandbox.path("out.parquet") + "' WHERE id < 2"))
                .containsExactly(List.of(new BigDecimal(-719_162)), List.of(new BigDecimal(2_932_896)));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {"csv.gz", "csv.zst", "csv.bz2", "parquet", "arrow", "xml"})
    void aFileThatIsCutShortFailsTheJob(String kind) {
        copy("in.csv", "whole." + kind, Sandbox.Way.PLAIN);
        String whole = sandbox.get("whole." + kind);
        for (int kept : new int[] {whole.length() - 4, whole.length() / 2, 3}) {
            sandbox.put("cut." + kind, whole.substring(0, kept));
            assertThatThrownBy(() -> copy("cut." + kind, "out.csv", Sandbox.Way.PLAIN), "%d bytes", kept)
                    .isInstanceOf(JobFailure.class)
                    .hasMessageContaining("cut." + kind);
        }
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(strings = {"gz", "zst", "bz2"})
    void membersAreReadToTheLast(String ending) {
        sandbox.put("one", "a,1\n");
        sandbox.run(
                "src: {type: input-file, path: one, format: pairs.dml}\ndst: {type: output-file, in: src, path: one."
                        + ending + "}",
                Sandbox.Way.PLAIN);
        String member = sandbox.get("one." + ending);
        String plan = "src: {type: input-file, path: two." + ending
                + ", format: pairs.dml}\ndst: {type: output-file, in: src, path: out}";
        sandbox.put("two." + ending, member + member);
        sandbox.run(plan, Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out")).isEqualTo("a,1\na,1\n");
        for (int kept = 1; kept < member.length(); kept++) {
            sandbox.put("two." + ending, member + member.substring(0, kept));
            assertThatThrownBy(() -> sandbox.run(plan, Sandbox.Way.PLAIN), "%d bytes", kept)
                    .isInstanceOf(JobFailure.class);
        }
    }

    @Test
    void rowsAtTheEdgesOfPiecesComeOnce() {
        for (String end : List.of("\n", "\r\n", "\r\r\n")) {
            sandbox.put(
                    "ids.csv",
                    "id\n"
                            + IntStream.rangeClosed(1, 100)
                                    .mapToObj(id -> id + end)
                                    .collect(Collectors.joining()));
            for (int bytes = 8; bytes <= 64; bytes += 7) {
                sandbox.run(
                        "src: {type: input-file, path: ids.csv}\ndst: {type: output-file, in: src, path: out.csv}",
                        new Sandbox.Way(3, bytes, 0, -1, SpillArea.Compression.AUTO));
                assertThat(sandbox.get("out.csv"))
                        .isEqualTo("id\n"
                                + IntStream.rangeClosed(1, 100)
                                        .mapToObj(id -> end.length() < 3 ? id + "\n" : "\"" + id + "\r\"\n")
                                        .collect(Collectors.joining()));
            }
        }
    }

    @Test
    void blocksWhoseDataLooksLikeHeadersAreSplitAnywhere() {
        sandbox.put("r.cpy", "01 R PIC X(5).");
        sandbox.put("in", "\0\r\0\0\0\t\0\0\0\5\0\0\301".repeat(1000));
        for (Sandbox.Way way : Sandbox.Way.ALL) {
            sandbox.run(
                    "src: {type: input-file, path: in, format: r.cpy, framing: bdw}\ndst: {type: output-file, in: src, path: out}",
                    way);
            assertThat(sandbox.get("out")).isEqualTo("\0\5\0\0\301".repeat(1000));
        }
    }

    /** The damaged row groups would fail the job if they were read. */
    @Test
    void rowGroupsAndColumnsThatAreNotWantedAreNotRead() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement sql = connection.createStatement()) {
            sql.execute("COPY (SELECT range AS id, 'x' || range AS s FROM range(6144)) TO '"
                    + sandbox.path("in.parquet") + "' (ROW_GROUP_SIZE 2048)");
        }
        StringBuilder bytes = new StringBuilder(sandbox.get("in.parquet"));
        for (Object row : ParquetCorpusTest.duckDb("SELECT data_page_offset FROM parquet_metadata('"
                + sandbox.path("in.parquet") + "') WHERE row_group_id <> 1 OR column_id = 1")) {
            int offset = ((BigDecimal) ((List<?>) row).getFirst()).intValueExact();
            bytes.replace(offset, offset + 4, "\377\377\377\377");
        }
        sandbox.put("in.parquet", bytes.toString());
        String plan =
                "src: {type: input-file, path: in.parquet, select: %s}\ndst: {type: output-file, in: src, path: out, format: 'record decimal(\"\\n\") id; end'}";
        assertThat(sandbox.run(plan.formatted("id >= 3000 && id < 3002"), Sandbox.Way.PLAIN)
                        .components())
                .allMatch(component -> component.meter().skipped() == 0);
        assertThat(sandbox.get("out")).isEqualTo("3000\n3001\n");
        assertThatThrownBy(() -> sandbox.run(plan.formatted("id >= 2047"), Sandbox.Way.PLAIN))
                .hasMessageContaining("in.parquet");
    }

    @Test
    void rejectsAreAWholeFileEvenIfTheJobFails() throws IOException {
        sandbox.put("in", "a,1\nbad\n");
        assertThatThrownBy(() -> sandbox.run(
                        "src: {type: input-file, path: in, format: pairs.dml}\nbad: {type: output-file, in: src.reject, path: bad.csv.gz}",
                        Sandbox.Way.PLAIN))
                .isInstanceOf(JobFailure.class);
        try (InputStream in = new GZIPInputStream(Files.newInputStream(sandbox.path("bad.csv.gz")))) {
            assertThat(in).hasContent("line\nbad\n");
        }
    }

    @Test
    void aSasDataSet() {
        sandbox.run(
                "src: {type: input-file, path: "
                        + Path.of("fixtures/sas/people.sas7bdat").toAbsolutePath()
                        + "}\ndst: {type: output-file, in: src, path: out.csv}",
                Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out.csv"))
                .isEqualTo(FileValues.latin1("name,amount,born\nJosé,12.5,1959-12-31\n\"\",,\nAnn,-3.0,2027-01-02\n"));
    }
}
