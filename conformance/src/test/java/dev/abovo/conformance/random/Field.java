package dev.abovo.conformance.random;

import org.jspecify.annotations.Nullable;

/** A field. It has a domain as long as its values have only been copied, and joins match fields by that. */
record Field(
        String name,
        Storage storage,
        Range range,
        boolean nullable,
        @Nullable Domain domain) {
    /** Its value in a record, whose name is also the alias of its table. */
    Term of(String record) {
        String text = '"' + record + "\"." + name;
        return new Term(record + "." + name, storage.read(text, range), range, new Term.Source(this, text), null);
    }

    Field withoutNull() {
        return new Field(name, storage, range, false, domain);
    }

    Term term() {
        return of("in");
    }

    /** SQL for what an assignment stores. A copy keeps its bytes, even if a condition picked it. */
    String written(Term value) {
        if (value.choice() != null) return value.choice().among(this::written);
        Term.Source source = value.source();
        return source != null && source.field().type(",").equals(type(",")) ? source.text() : storage.written(value);
    }

    /** SQL for stored text as a table holds it. */
    String nulled(String text) {
        return nullable ? "nullif(" + text + ", '" + storage.blank() + "')" : text;
    }

    String dml(String delimiter) {
        String marker = storage.blank().isBlank() ? "\"\"" : storage.blank();
        return type(delimiter) + " " + name + (nullable ? " = NULL(" + marker + ");" : ";");
    }

    private String type(String delimiter) {
        return storage.dml(storage.width() == 0 ? Format.quoted(delimiter) : "" + storage.width());
    }
}
