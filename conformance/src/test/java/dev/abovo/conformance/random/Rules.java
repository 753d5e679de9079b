package dev.abovo.conformance.random;

import java.util.ArrayList;
import java.util.List;

/** The rules of a transform and the format that they fill, with the SQL for each field. */
final class Rules {
    private final Draft draft;
    private final Dice dice;
    private final List<Field> fields = new ArrayList<>();
    private final List<Field> assigned = new ArrayList<>();
    private final List<String> rules = new ArrayList<>();
    private final List<String> columns = new ArrayList<>();
    private final List<String> checks = new ArrayList<>(List.of("true"));

    Rules(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
    }

    /** Copies a field by the wildcard. */
    void keep(Field field) {
        if (fields.isEmpty()) rules.add("out.* :: in.*;");
        fields.add(field);
        columns.add("\"in\"." + field.name() + " AS " + field.name());
    }

    /** Adds a field that any of the values fits, with a rule for each in the order of their priority. */
    void assign(Term... values) {
        add(List.of(values), true);
    }

    /** Adds a field that may be too narrow or not take NULL, and so reject the record. */
    void risk(Term value) {
        add(List.of(value), false);
    }

    private void add(List<Term> values, boolean safe) {
        Field field = fieldFor(values, safe);
        List<String> texts = new ArrayList<>();
        List<String> prioritised = new ArrayList<>();
        for (Term value : values) {
            texts.add(field.written(value));
            String priority = texts.size() == values.size() ? "" : "" + texts.size();
            prioritised.add("out." + field.name() + " :" + priority + ": " + value.dml() + ";");
        }
        rules.addAll(dice.shuffled(prioritised));
        if (safe) assigned.add(field);
        fields.add(field);
        columns.add(field.nulled("coalesce(" + String.join(", ", texts) + ")") + " AS " + field.name());
        if (!safe) checks.add("coalesce(" + field.storage().fits(field.name()) + ", true)");
        if (!field.nullable()) checks.add(field.name() + " IS NOT NULL");
    }

    private Field fieldFor(List<Term> values, boolean safe) {
        String name = draft.name("f");
        boolean nullable = safe || dice.oneIn(2);
        Term.Source source = values.size() == 1 ? values.getFirst().source() : null;
        if (source != null && !dice.oneIn(3)) {
            Field copied = source.field();
            return new Field(name, copied.storage(), copied.range(), nullable, copied.domain());
        }
        Range range = values.stream().map(Term::range).reduce(Range::with).orElseThrow();
        Storage storage;
        if (range.isNumber() && range.size() < 30 && dice.oneIn(3)) {
            // One place fewer makes many values fall exactly half way.
            int scale = range.scale() > 0 && !dice.oneIn(3) ? range.scale() - 1 : dice.pick(0, 1, 2, 2, 4, 8);
            range = Range.decimal(range.size() + 1, scale);
            int width = draft.storage(range, true).width() > 0 ? range.size() + range.scale() + 2 : 0;
            storage = new Storage.Decimal(width, Storage.Point.WRITTEN, range.scale(), false);
            return new Field(name, storage, range, nullable, null);
        }
        storage = draft.storage(range, safe);
        return new Field(
                name,
                storage,
                storage.holding(range),
                nullable,
                source == null ? null : source.field().domain());
    }

    /** Adds the component that has these rules, and whose records a query gives. */
    Flow component(String type, List<Flow> inputs, String transform, String query, String... settings) {
        Flow records = draft.records(Format.random(dice, fields), query);
        for (Field field : assigned) {
            if (draft.number("SELECT count(" + field.name() + ")" + records.from()) == records.rows() && !dice.oneIn(4))
                fields.set(fields.indexOf(field), field.withoutNull());
        }
        Format format = Format.random(dice, fields);
        List<String> lines = new ArrayList<>(List.of(settings));
        lines.add(Draft.block("format", format.dml()));
        lines.add(Draft.block("transform", transform));
        String label = draft.add(type, inputs, lines.toArray(String[]::new));
        return draft.flow(records.as(format).at(label, inputs.stream().anyMatch(Flow::parallel)));
    }

    String function(String signature) {
        return "out :: " + signature + " = begin\n" + String.join("\n", rules).indent(2) + "end;";
    }

    /** The start of a query for the fields. */
    String select(String ord) {
        return "SELECT " + String.join(", ", columns) + ", " + ord + " AS ord";
    }

    /** SQL on the fields, which is false if the record is rejected. */
    String accepts() {
        return String.join(" AND ", checks);
    }
}
