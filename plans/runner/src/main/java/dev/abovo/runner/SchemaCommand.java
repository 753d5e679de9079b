package dev.abovo.runner;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.abovo.compiler.PlanKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

final class SchemaCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("schema", "", "Prints a JSON Schema of plans, with which editors complete and check keys.");
    }

    @Override
    public void run(Arguments arguments, Console console) {
        arguments.operands(0, 0);
        JsonOutput.print(console.out(), json -> write(json, schema()));
    }

    /** Values are left open, since any may be a parameter. */
    private static Map<String, Object> schema() {
        Map<String, List<String>> keys = PlanKeys.byType();
        List<Object> cases = new ArrayList<>();
        keys.forEach((type, own) -> {
            Map<String, Object> properties = new TreeMap<>();
            for (String key : own) properties.put(key, true);
            cases.add(Map.of(
                    "if",
                    Map.of("properties", Map.of("type", Map.of("const", type)), "required", List.of("type")),
                    "then",
                    Map.of("properties", properties, "additionalProperties", false)));
        });
        Map<String, Object> type = Map.of(
                "anyOf",
                List.of(Map.of("enum", List.copyOf(keys.keySet())), Map.of("type", "string", "pattern", "\\$[{\\[]")));
        Map<String, Object> component = Map.of(
                "type", "object", "required", List.of("type"), "properties", Map.of("type", type), "allOf", cases);
        return Map.of(
                "$schema",
                "http://json-schema.org/draft-07/schema#",
                "title",
                "An Abovo plan",
                "type",
                "object",
                "required",
                List.of("components"),
                "additionalProperties",
                false,
                "properties",
                Map.of(
                        "parameters", Map.of("type", List.of("object", "null")),
                        "components", Map.of("type", "object", "additionalProperties", component),
                        "truncate-strings", true,
                        "out", Map.of("type", "string")));
    }

    private static void write(JsonGenerator json, Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<Object, Object> entry : new TreeMap<Object, Object>(map).entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) write(json, requireNonNull(item));
            json.writeEndArray();
        } else {
            json.writeObject(value);
        }
    }
}
