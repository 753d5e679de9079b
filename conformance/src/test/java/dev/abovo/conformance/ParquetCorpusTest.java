package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Apache's Parquet test files, and Abovo's copy of each, against what DuckDB reads from them. */
class ParquetCorpusTest {
    /** DuckDB refuses these or reads them otherwise, so they are held to what their source states. */
    private static final Set<String> OWN_CHECKS = Set.of(
            "hadoop_lz4_compressed",
            "hadoop_lz4_compressed_larger",
            "non_hadoop_lz4_compressed",
            "int96_from_spark",
            "byte_stream_split_extended.gzip",
            "map_no_value",
            "nested_structs.rust");

    @TempDir
    Path folder;

    private static Object plain(Object value) throws SQLException {
        return switch (value) {
            case null -> null;
            case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
            case Float real -> real.doubleValue() + 0.0;
            case Double real -> real + 0.0;
            case Number number -> new BigDecimal(number.toString()).stripTrailingZeros();
            case java.sql.Blob bytes ->
                new String(
                        bytes.getBinaryStream() == null || bytes.length() == 0
                                ? new byte[0]
                                : bytes.getBytes(1, (int) bytes.length()),
                        ISO_8859_1);
            case java.sql.Array items -> plain(items.getArray());
            case java.sql.Struct members -> plain(members.getAttributes());
            case Map<?, ?> map ->
                plain(map.entrySet().stream()
                        .map(entry -> new Object[] {entry.getKey(), entry.getValue()})
                        .toArray());
            case java.sql.Timestamp moment -> plain(moment.toLocalDateTime());
            case java.time.OffsetDateTime moment -> plain(LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC));
            case LocalDateTime moment -> plain(ChronoUnit.MICROS.between(LocalDateTime.of(1900, 1, 1, 0, 0), moment));
            case LocalDate day -> plain(ChronoUnit.DAYS.between(LocalDate.of(1900, 1, 1), day));
            case Object[] items -> {
                List<Object> list = new ArrayList<>();
                for (Object item : items) list.add(plain(item));
                yield list;
            }
            default -> FileValues.latin1(value.toString());
        };
    }

    static List<Object> duckDb(String query) throws SQLException {
        List<Object> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement sql = connection.createStatement()) {
            sql.execute("SET autoinstall_known_extensions = false");
            try (ResultSet result = sql.executeQuery(query)) {
                while (result.next()) {
                    Object[] row = new Object[result.getMetaData().getColumnCount()];
                    for (int i = 0; i < row.length; i++) row[i] = result.getObject(i + 1);
                    rows.add(plain(row));
                }
            }
        }
        return rows;
    }

    private Object read(Path file) {
        return FileValues.unnamed(FileValues.read(new Sandbox(folder), file));
    }

    @TestFactory
    Stream<DynamicTest> everyValueIsAsDuckDbReadsIt() throws IOException {
        return FileValues.each(FileValues.corpus("parquet-testing"), ".parquet", file -> {
            if (OWN_CHECKS.contains(file.getFileName().toString().replace(".parquet", ""))) return;
            Object read = read(file);
            assertThat(read).as("%s", file).isEqualTo(duckDb("FROM '" + file + "'"));
            new Sandbox(folder)
                    .run(
                            "src: {type: input-file, path: " + file
                                    + "}\ndst: {type: output-file, in: src, path: copy.parquet}",
                            Sandbox.Way.PLAIN);
            assertThat(duckDb("FROM '" + folder.resolve("copy.parquet") + "'"))
                    .as("copy of %s", file)
                    .isEqualTo(read);
        });
    }

    @Test
    void theOthersAreAsTheirSourceStates() throws SQLException {
        Path corpus = FileValues.corpus("parquet-testing");
        for (String name :
                List.of("hadoop_lz4_compressed", "hadoop_lz4_compressed_larger", "non_hadoop_lz4_compressed"))
            assertThat(read(corpus.resolve(name + ".parquet")))
                    .isEqualTo(read(corpus.resolve(name.replaceAll(".*lz4", "lz4_raw") + ".parquet")));
        List<Map<String, Object>> split =
                FileValues.read(new Sandbox(folder), corpus.resolve("byte_stream_split_extended.gzip.parquet"));
        assertThat(split)
                .isNotEmpty()
                .allSatisfy(row -> row.forEach((name, value) ->
                        assertThat(value).isEqualTo(row.get(name.replace("byte_stream_split", "plain")))));
        assertThat(FileValues.read(new Sandbox(folder), corpus.resolve("map_no_value.parquet")))
                .hasSize(3)
                .allSatisfy(row -> assertThat(((List<?>) row.get("my_map_no_v"))
                                .stream()
                                        .map(entry -> (Object) ((Map<?, ?>) entry).get("key"))
                                        .toList())
                        .isEqualTo(row.get("my_list")));
        // One group of this file has moments in the year 52951.
        Map<String, Object> structs = FileValues.read(
                        new Sandbox(folder), corpus.resolve("nested_structs.rust.parquet"))
                .getFirst();
        assertThat(structs.remove("ul_observation_date").toString()).contains("min=" + FileValues.BAD);
        assertThat(FileValues.unnamed(List.of(structs)))
                .isEqualTo(duckDb("SELECT * EXCLUDE ul_observation_date FROM '"
                        + corpus.resolve("nested_structs.rust.parquet") + "'"));
        List<Object> moments = new ArrayList<>();
        for (long micros : new long[] {1704141296123456L, 1704070800000000L, 253402225200000000L, 1735599600000000L})
            moments.add(BigDecimal.valueOf(micros + 25_567 * 86_400_000_000L).stripTrailingZeros());
        moments.addAll(Arrays.asList(null, FileValues.BAD));
        assertThat(read(corpus.resolve("int96_from_spark.parquet")))
                .isEqualTo(moments.stream().map(Collections::singletonList).toList());
    }
}
