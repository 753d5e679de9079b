package dev.abovo.formats.tree;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.Names;
import dev.abovo.memory.JobFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Works out a format that holds some sample records. */
public final class TreeTypes {
    /** How many records are looked at. */
    public static final int SAMPLE = 1000;

    private static final int MAX_FIELDS = 10_000;

    private TreeTypes() {}

    public static RecordType of(String file, List<?> records) {
        List<Field> fields = members(records, false);
        if (fields.isEmpty()) throw new JobFailure(file + " has no record to take the fields from; give a 'format'");
        return LooseFormat.described(fields);
    }

    private static List<Field> members(List<?> records, boolean inner) {
        Map<String, List<Object>> samples = new LinkedHashMap<>();
        for (Object record : records) {
            if (!(record instanceof Map<?, ?> members)) continue;
            members.forEach((name, value) -> {
                List<Object> values = samples.computeIfAbsent(name.toString(), _ -> new ArrayList<>());
                if (value != null) values.add(value);
            });
        }
        if (samples.size() > MAX_FIELDS)
            throw new JobFailure(
                    "the records have more than " + MAX_FIELDS + " keys; give a 'format' with those you need");
        Names names = new Names();
        List<Field> fields = new ArrayList<>();
        samples.forEach((name, values) -> fields.add(
                LooseFormat.nullable(names.next(name), inner ? LooseFormat.inner(type(values)) : type(values))));
        return fields;
    }

    private static FieldType type(List<?> values) {
        if (values.stream().anyMatch(List.class::isInstance)) {
            List<Object> items = new ArrayList<>();
            for (Object value : values) items.addAll(value instanceof List<?> list ? list : List.of(value));
            items.removeIf(Objects::isNull);
            return FieldType.listOf(LooseFormat.inner(type(items)));
        }
        List<Field> members = members(values, true);
        if (!members.isEmpty()) return FieldType.of(new RecordType(members).multiline());
        return !values.isEmpty() && values.stream().allMatch(Numeral.class::isInstance)
                ? FieldType.DECIMAL
                : FieldType.STRING;
    }
}
