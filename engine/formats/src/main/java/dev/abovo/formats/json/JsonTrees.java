package dev.abovo.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.TextCharsets;
import dev.abovo.formats.tree.Numeral;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses any line of JSON, and says what is wrong with one that is not. */
final class JsonTrees {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(64)
                    .maxStringLength(Text.MAX_LENGTH)
                    .build())
            .build();

    /** What the parser says of its own settings, which a plan cannot change. */
    private static final Pattern PARSER_ADVICE =
            Pattern.compile(" \\((start marker at|not recognized as) .*|: enable `.*");

    private JsonTrees() {}

    /** Null for a blank line. Throws {@link RecordError}. */
    static @Nullable Map<?, ?> parse(long line) {
        if (!TextCharsets.isUtf8(line))
            throw new RecordError(Quoting.quote(line), "the line is not UTF-8 text; save the file as UTF-8");
        try (JsonParser parser = JSON.createParser(Text.string(line))) {
            if (parser.nextToken() == null) return null;
            if (tree(parser) instanceof Map<?, ?> record && parser.nextToken() == null) return record;
            throw new RecordError(
                    Quoting.quote(line), "expected one JSON object on each line" + hint(Text.string(line), ""));
        } catch (IOException e) {
            String cause = e instanceof JsonProcessingException json
                    ? json.getOriginalMessage()
                    : String.valueOf(e.getMessage());
            throw new RecordError(
                    Quoting.quote(line),
                    "expected one JSON object on each line"
                            + hint(
                                    Text.string(line),
                                    ": " + PARSER_ADVICE.matcher(cause).replaceAll("")));
        }
    }

    private static String hint(String line, String otherwise) {
        if (line.contains("}\r{")) return "; these end with CR alone, so save the file with LF or CRLF";
        return line.stripLeading().startsWith("[") ? "; split this array into such lines first" : otherwise;
    }

    private static @Nullable Object tree(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                members.put(name, tree(parser));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) items.add(tree(parser));
            return items;
        }
        if (token != JsonToken.VALUE_STRING)
            return token == JsonToken.VALUE_NULL ? null : new Numeral(parser.getText());
        String text = parser.getText();
        if (text.codePoints().anyMatch(c -> c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE))
            throw new IOException("a string has half of a surrogate pair");
        return text;
    }
}
