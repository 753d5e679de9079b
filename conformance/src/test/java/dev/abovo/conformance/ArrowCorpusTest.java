package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Arrow's integration files, in both forms, against the JSON that comes with them; and then Abovo's copy of each. */
class ArrowCorpusTest {
    @TempDir
    Path folder;

    private final Map<Object, Object> dictionaries = new HashMap<>();

    @TestFactory
    Stream<DynamicTest> everyValueIsAsTheJsonSays() throws IOException {
        return FileValues.each(FileValues.corpus("arrow-testing"), ".json.gz", json -> {
            Sandbox sandbox = new Sandbox(folder);
            Object expected = expected(json);
            Path file = Path.of(json.toString().replace(".json.gz", ".arrow_file"));
            assertThat(FileValues.unnamed(FileValues.read(sandbox, file, "as", "arrow")))
                    .as("%s", file)
                    .isEqualTo(expected);
            assertThat(FileValues.unnamed(FileValues.read(
                            sandbox, Path.of(json.toString().replace(".json.gz", ".stream")), "as", "arrow")))
                    .isEqualTo(expected);
            // Abovo writes neither moments that DML lacks nor decimals of more than 38 digits.
            if (file.toString().contains("datetime") || file.toString().contains("decimal256")) return;
            for (String copy : List.of("copy.arrow", "copy.parquet")) {
                sandbox.run(
                        "src: {type: input-file, path: " + file
                                + ", as: arrow}\ndst: {type: output-file, in: src, path: " + copy + "}",
                        Sandbox.Way.PLAIN);
                assertThat(FileValues.unnamed(FileValues.read(sandbox, sandbox.path(copy))))
                        .as("%s of %s", copy, file)
                        .isEqualTo(expected);
            }
        });
    }

    private static Object get(Object tree, Object... path) {
        Object at = tree;
        for (Object step : path)
            at = at == null
                    ? null
                    : step instanceof Integer index ? ((List<?>) at).get(index) : ((Map<?, ?>) at).get(step);
        return at;
    }

    private static List<?> list(Object tree, String name) {
        return get(tree, name) instanceof List<?> items ? items : List.of();
    }

    private static int number(Object tree, Object... path) {
        return new BigDecimal(get(tree, path).toString()).intValueExact();
    }

    private List<Object> expected(Path json) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(json))) {
            Object file = FileValues.json(in.readAllBytes()).getFirst();
            for (Object dictionary : list(file, "dictionaries"))
                dictionaries.put(get(dictionary, "id"), get(dictionary, "data", "columns", 0));
            List<Object> rows = new ArrayList<>();
            for (Object batch : list(file, "batches")) {
                for (int row = 0; row < number(batch, "count"); row++)
                    rows.add(members(list(get(file, "schema"), "fields"), list(batch, "columns"), row));
            }
            return rows;
        }
    }

    private List<Object> members(List<?> fields, List<?> columns, int row) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> value(fields.get(i), columns.get(i), row))
                .toList();
    }

    private Object value(Object field, Object column, int row) {
        if (get(field, "dictionary") == null) return plain(field, column, row);
        return number(column, "VALIDITY", row) == 0
                ? null
                : plain(field, dictionaries.get(get(field, "dictionary", "id")), number(column, "DATA", row));
    }

    private List<Object> items(Object field, Object column, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(i -> value(get(field, "children", 0), get(column, "children", 0), i))
                .toList();
    }

    private Object plain(Object field, Object column, int row) {
        Object type = get(field, "type");
        if (get(type, "name").equals("null")
                || (!list(column, "VALIDITY").isEmpty() && number(column, "VALIDITY", row) == 0)) return null;
        return switch (get(type, "name").toString()) {
            case "struct" -> members(list(field, "children"), list(column, "children"), row);
            case "list", "largelist", "map" ->
                items(
                        field,
                        column,
                        number(column, "OFFSET", row),
                        number(column, "OFFSET", row + 1) - number(column, "OFFSET", row));
            case "listview", "largelistview" ->
                items(field, column, number(column, "OFFSET", row), number(column, "SIZE", row));
            case "fixedsizelist" -> items(field, column, row * number(type, "listSize"), number(type, "listSize"));
            case "runendencoded" -> {
                int run = 0;
                while (number(column, "children", 0, "DATA", run) <= row) run++;
                yield value(get(field, "children", 1), get(column, "children", 1), run);
            }
            case "union" ->
                IntStream.range(0, list(field, "children").size())
                        .mapToObj(i -> number(type, "typeIds", i) != number(column, "TYPE_ID", row)
                                ? null
                                : value(
                                        get(field, "children", i),
                                        get(column, "children", i),
                                        get(column, "OFFSET") == null ? row : number(column, "OFFSET", row)))
                        .toList();
            case "utf8view", "binaryview" -> {
                Object view = get(column, "VIEWS", row);
                if (get(view, "INLINED") instanceof String text)
                    yield get(type, "name").equals("utf8view") ? FileValues.latin1(text) : hex(text);
                yield hex(get(column, "VARIADIC_DATA_BUFFERS", number(view, "BUFFER_INDEX")))
                        .substring(number(view, "OFFSET"), number(view, "OFFSET") + number(view, "SIZE"));
            }
            default -> scalar(type, get(column, "DATA", row));
        };
    }

    private static String hex(Object text) {
        return new String(HexFormat.of().parseHex(text.toString()), ISO_8859_1);
    }

    private static Object scalar(Object type, Object data) {
        String name = get(type, "name").toString();
        if (name.endsWith("utf8")) return FileValues.latin1(data.toString());
        if (name.endsWith("binary")) return hex(data);
        if (name.equals("interval")) return interval(data);
        BigDecimal number = new BigDecimal(data.toString());
        int places = 3
                * List.of("SECOND", "MILLISECOND", "MICROSECOND", "NANOSECOND")
                        .indexOf(String.valueOf(get(type, "unit")));
        return switch (name) {
            case "floatingpoint" ->
                get(type, "precision").equals("SINGLE") ? (double) number.floatValue() : number.doubleValue();
            case "decimal" -> number.movePointLeft(number(type, "scale")).stripTrailingZeros();
            case "date" ->
                (places < 0 ? number : number.divide(BigDecimal.valueOf(86_400_000), 0, RoundingMode.FLOOR))
                        .add(BigDecimal.valueOf(25_567))
                        .stripTrailingZeros();
            case "timestamp" -> {
                BigDecimal micros = number.movePointRight(6 - places)
                        .add(BigDecimal.valueOf(25_567 * 86_400_000_000L))
                        .stripTrailingZeros();
                yield micros.scale() > 0 ? FileValues.BAD : micros;
            }
            case "time" -> {
                long seconds = number.movePointLeft(places).longValue();
                yield "%02d:%02d:%02d".formatted(seconds / 3600, seconds / 60 % 60, seconds % 60)
                        + number.movePointLeft(places)
                                .remainder(BigDecimal.ONE)
                                .setScale(places)
                                .toPlainString()
                                .substring(1);
            }
            default -> number.stripTrailingZeros();
        };
    }

    private static String interval(Object data) {
        ByteBuffer bytes = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
        if (!(data instanceof Map)) bytes.putInt(number(data));
        for (String part : data instanceof Map ? List.of("months", "days", "milliseconds") : List.<String>of()) {
            if (get(data, part) != null) bytes.putInt(number(data, part));
        }
        if (data instanceof Map<?, ?> parts && parts.get("nanoseconds") != null)
            bytes.putLong(new BigDecimal(parts.get("nanoseconds").toString()).longValueExact());
        return new String(bytes.array(), 0, bytes.position(), ISO_8859_1);
    }
}
