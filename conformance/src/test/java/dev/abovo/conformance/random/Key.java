package dev.abovo.conformance.random;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Fields to sort, group or join on. */
record Key(List<Part> parts) {
    record Part(Field field, boolean descending) {
        /** NULL is lowest. */
        String direction() {
            return descending ? " DESC NULLS LAST" : " NULLS FIRST";
        }
    }

    static Key random(Dice dice, Flow flow) {
        return on(dice, dice.someOf(flow.fields(), dice.pick(1, 2, 4)));
    }

    static Key on(Dice dice, List<Field> fields) {
        return new Key(
                fields.stream().map(field -> new Part(field, dice.oneIn(4))).toList());
    }

    List<Field> fields() {
        return parts.stream().map(Part::field).toList();
    }

    String yaml() {
        return parts.stream()
                .map(part -> part.field().name() + (part.descending() ? " descending" : ""))
                .collect(joining("; ", "\"{", "}\""));
    }

    String values() {
        return parts.isEmpty()
                ? "ord IS NULL"
                : parts.stream().map(part -> part.field().term().key()).collect(joining(", "));
    }

    String order() {
        return parts.isEmpty()
                ? values()
                : parts.stream()
                        .map(part -> part.field().term().key() + part.direction())
                        .collect(joining(", "));
    }

    static String rank(String order) {
        return "dense_rank() OVER (ORDER BY " + order + ")";
    }
}
