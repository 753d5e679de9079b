package dev.abovo.conformance.random;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A record format. Every record ends in a line end, though a binary field may hold more of those. */
record Format(List<Field> fields, List<String> delimiters) {
    static Format random(Dice dice, List<Field> fields) {
        String usual = dice.pick(",", ",", "|", "\t", "~|");
        boolean mixed = dice.oneIn(6);
        List<String> delimiters = new ArrayList<>();
        for (int i = 1; i < fields.size(); i++) delimiters.add(mixed ? dice.pick(",", ";", "|") : usual);
        delimiters.add("\n");
        return new Format(List.copyOf(fields), delimiters);
    }

    static String quoted(String delimiter) {
        return '"' + delimiter.replace("\n", "\\n").replace("\t", "\\t") + '"';
    }

    String dml() {
        StringBuilder dml = new StringBuilder("record\n");
        for (int i = 0; i < fields.size(); i++)
            dml.append("  ").append(fields.get(i).dml(delimiters.get(i))).append('\n');
        return dml + (endsFixed() ? "  string(1) newline = \"\\n\";\n" : "") + "end";
    }

    String columns() {
        return fields.stream().map(Field::name).collect(joining(", "));
    }

    List<Term> terms(String record) {
        return fields.stream().map(field -> field.of(record)).toList();
    }

    /** The record in a row's first columns. Each char is one byte. */
    String bytes(ResultSet row) throws SQLException {
        StringBuilder bytes = new StringBuilder();
        for (int i = 0; i < fields.size(); i++) {
            Storage storage = fields.get(i).storage();
            String text = requireNonNullElse(row.getString(i + 1), storage.blank());
            bytes.append(new String(storage.bytes(text), ISO_8859_1));
            if (storage.width() == 0) bytes.append(delimiters.get(i));
        }
        return bytes + (endsFixed() ? "\n" : "");
    }

    boolean hasLines() {
        return fields.stream()
                .map(Field::storage)
                .noneMatch(type -> type instanceof Storage.Binary || type instanceof Storage.Packed);
    }

    private boolean endsFixed() {
        return fields.getLast().storage().width() > 0;
    }
}
