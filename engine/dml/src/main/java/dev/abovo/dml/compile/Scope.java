package dev.abovo.dml.compile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in reach at one point of a function. */
final class Scope {
    private final @Nullable Scope outer;
    private final Map<String, Value> names = new LinkedHashMap<>();
    private Value.@Nullable Fields fields;

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    /** The scope of a lone expression, where a record's fields go by their own names or under {@code in}. */
    static Scope ofFields(Value.Fields record) {
        Scope scope = new Scope(null);
        scope.fields = record;
        scope.declare("in", record);
        return scope;
    }

    /** The record whose fields go by their own names, if there is one. */
    Value.@Nullable Fields bareFields() {
        return fields != null || outer == null ? fields : outer.bareFields();
    }

    void declare(String name, Value value) {
        names.put(name, value);
    }

    @Nullable
    Value find(String name) {
        if (fields != null && fields.type().indexOf(name) >= 0)
            return fields.field().apply(fields.type().indexOf(name));
        Value value = names.get(name);
        return value == null && outer != null ? outer.find(name) : value;
    }

    List<String> names() {
        List<String> all = outer == null ? new ArrayList<>() : outer.names();
        all.addAll(names.keySet());
        if (fields != null) fields.type().fields().forEach(field -> all.add(field.name()));
        return all;
    }

    /** Such as {@code in.amount}, if a record in reach has a field of this name. */
    @Nullable
    String qualified(String name) {
        for (Map.Entry<String, Value> entry : names.entrySet()) {
            if (entry.getValue() instanceof Value.Fields record && record.type().indexOf(name) >= 0)
                return entry.getKey() + "." + name;
        }
        return outer == null ? null : outer.qualified(name);
    }
}
