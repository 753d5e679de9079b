package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.Reals;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The values that Abovo reads from a file, and those that a JSON file expects, as plain Java objects. */
final class FileValues {
    /** A value that is not valid. */
    static final Object BAD = "not valid";

    private FileValues() {}

    /** A record is a map, a vector a list, a string its bytes as Latin-1, and a date its DML number. */
    static List<Map<String, Object>> read(Sandbox sandbox, Path file, String... keys) {
        Map<String, String> settings = new HashMap<>(Map.of("type", "input-file", "path", file.toString()));
        for (int i = 0; i < keys.length; i += 2) settings.put(keys[i], keys[i + 1]);
        Node source = PlanCompiler.source("file", settings);
        RecordType format = source.ports().get("out").format();
        List<Map<String, Object>> records = new ArrayList<>();
        sandbox.run(
                Graph.into(source, "values", _ -> new Operator() {
                    @Override
                    public Demand demand(int input) {
                        return new Demand().add(Batch.RECORD);
                    }

                    @Override
                    public void accept(Worker worker, int input, Batch batch) {
                        for (int row = 0; row < batch.size(); row++) {
                            Map<String, Object> record = new LinkedHashMap<>();
                            for (int i = 0; i < format.size(); i++)
                                record.put(
                                        format.field(i).name(),
                                        value(batch.scratch(), format.field(i).type(), Mem.word(batch.values(i), row)));
                            records.add(record);
                        }
                    }
                }),
                Sandbox.Way.ALL.getFirst());
        return records;
    }

    private static Object value(Scratch scratch, FieldType type, long word) {
        if (word == Word.NULL || word == Word.BAD) return word == Word.NULL ? null : BAD;
        if (type.kind() == Kind.STRING) return new String(Text.bytes(word), ISO_8859_1);
        if (type.kind() == Kind.REAL) return Reals.value(word);
        if (!type.kind().isNested()) return Numbers.big(word).stripTrailingZeros();
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < Nested.count(word); i++) {
            FieldType own = type.kind() == Kind.VECTOR
                    ? type.items()
                    : type.members().field(i).type();
            members.put(
                    type.kind() == Kind.VECTOR
                            ? "" + i
                            : type.members().field(i).name(),
                    value(scratch, own, Nested.get(scratch, own.kind().word(), word, i)));
        }
        return type.kind() == Kind.VECTOR ? new ArrayList<>(members.values()) : members;
    }

    static String latin1(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    /** All values that stand one after another in some JSON. */
    static List<Object> json(byte[] text) throws IOException {
        List<Object> values = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            while (parser.nextToken() != null) values.add(json(parser));
        }
        return values;
    }

    private static Object json(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            Map<String, Object> members = new LinkedHashMap<>();
            while (!parser.nextToken().isStructEnd()) {
                String name = token == JsonToken.START_ARRAY ? "" + members.size() : parser.getText();
                if (token == JsonToken.START_OBJECT) parser.nextToken();
                members.put(name, json(parser));
            }
            return token == JsonToken.START_ARRAY ? new ArrayList<>(members.values()) : members;
        }
        if (token.isBoolean()) return token == JsonToken.VALUE_TRUE ? BigDecimal.ONE : BigDecimal.ZERO;
        return token.isNumeric()
                ? parser.getDecimalValue().stripTrailingZeros()
                : token == JsonToken.VALUE_NULL ? null : parser.getText();
    }

    /** The same, with each record as the list of its members. */
    static Object unnamed(Object value) {
        if (value instanceof Map<?, ?> members) return unnamed(new ArrayList<>(members.values()));
        return value instanceof List<?> items
                ? items.stream().map(FileValues::unnamed).toList()
                : value;
    }

    /** A set of public test files, which lie beside the project; without them, the test is skipped. */
    static Path corpus(String name) {
        Path folder = Sandbox.PROJECT.resolveSibling("shared/corpora").resolve(name);
        org.junit.jupiter.api.Assumptions.assumeTrue(Files.isDirectory(folder));
        return folder;
    }

    static Stream<DynamicTest> each(
            Path folder, String ending, org.junit.jupiter.api.function.ThrowingConsumer<Path> test) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return DynamicTest.stream(
                    files.filter(file -> file.toString().endsWith(ending)).sorted().toList().stream(),
                    Path::toString,
                    test);
        }
    }
}
