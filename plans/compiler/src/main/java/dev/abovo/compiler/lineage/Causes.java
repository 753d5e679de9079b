package dev.abovo.compiler.lineage;

import dev.abovo.dml.type.RecordType;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** The causes of a value, which only grow. Those of a record are kept apart by its top-level fields. */
final class Causes {
    /** Stands for every field, and for a value that has none. */
    private static final String WHOLE = "";

    private final Map<String, Set<Cause>> byField = new LinkedHashMap<>();

    static Causes of(Collection<? extends Cause> causes) {
        return new Causes().add(WHOLE, causes);
    }

    static Causes ofRecord(RecordType format, IntFunction<Collection<? extends Cause>> ofField) {
        Causes record = new Causes();
        for (int field = 0; field < format.size(); field++)
            record.add(format.field(field).name(), ofField.apply(field));
        for (RecordType.Computed computed : format.computed()) record.add(computed.name(), record.all());
        return record;
    }

    Causes add(String field, Collection<? extends Cause> causes) {
        if (!causes.isEmpty())
            byField.computeIfAbsent(field, _ -> new LinkedHashSet<>()).addAll(causes);
        return this;
    }

    Causes add(Collection<? extends Cause> causes) {
        return add(WHOLE, causes);
    }

    Causes add(Causes other) {
        if (other != this) other.byField.forEach(this::add);
        return this;
    }

    /** Adds a record that is assigned by name, with more causes for each field that it has. */
    void addFields(Causes record, Collection<Cause> more) {
        record.byField.forEach((field, causes) -> add(field, causes).add(field, more));
        if (record.byField.isEmpty()) add(more);
    }

    Set<Cause> field(String name) {
        Set<Cause> causes = new LinkedHashSet<>(byField.getOrDefault(name, Set.of()));
        causes.addAll(byField.getOrDefault(WHOLE, Set.of()));
        return causes;
    }

    Set<Cause> all() {
        Set<Cause> causes = new LinkedHashSet<>();
        byField.values().forEach(causes::addAll);
        return causes;
    }

    /** A copy that can be compared with others. */
    Map<String, Set<Cause>> snapshot() {
        Map<String, Set<Cause>> copy = new HashMap<>();
        byField.forEach((field, causes) -> copy.put(field, Set.copyOf(causes)));
        return copy;
    }

    int size() {
        return byField.values().stream().mapToInt(Set::size).sum();
    }
}
