package dev.abovo.conformance.random;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes input files, whose fields share a few domains so that their keys meet. */
final class Inputs {
    private final Draft draft;
    private final Dice dice;
    private final Path folder;
    private final List<Domain> domains;

    Inputs(Draft draft, Path folder, int mostRows) {
        this.draft = draft;
        this.folder = folder;
        dice = draft.dice;
        domains = Stream.generate(() -> Domain.random(dice, mostRows)).limit(5).toList();
    }

    Flow add(int rows) throws IOException {
        List<Field> fields = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        List<StringBuilder> lines = new ArrayList<>();
        for (int row = 0; row < rows; row++) lines.add(new StringBuilder().append(row));
        for (int i = 1, count = dice.between(2, 7); i <= count; i++) {
            Domain domain = dice.oneOf(domains);
            Storage storage = Storage.random(dice, domain.range, true);
            Field field = new Field(draft.name("f"), storage, storage.holding(domain.range), dice.oneIn(2), domain);
            fields.add(field);
            columns.add(field.nulled(spelt(field, domain.parsed("", "cells[" + (i + 1) + "]"))) + " AS "
                    + field.name());
            int row = 0;
            for (String value : domain.column(dice, rows, field.nullable()))
                lines.get(row++).append('|').append(requireNonNullElse(value, "?"));
        }
        Format format = Format.random(dice, fields);
        String file = draft.name("data");
        Path values = Files.write(folder.resolve(file + ".values"), lines);
        Flow flow = draft.flow(
                draft.add("input-file", List.of(), "path: " + file, Draft.block("format", format.dml())),
                format,
                false,
                "SELECT " + String.join(", ", columns) + ", cells[1]::BIGINT AS ord FROM ("
                        + "SELECT [nullif(cell, '?') FOR cell IN split(line, '|')] cells FROM ("
                        + "SELECT unnest(split(content, chr(10))) line FROM read_text('" + values
                        + "')) WHERE line != '')");
        Files.writeString(folder.resolve(file), String.join("", draft.stretches(flow)), ISO_8859_1);
        return flow;
    }

    /** In some fields, one value has several spellings. */
    private String spelt(Field field, Term value) {
        String plain = field.storage().written(value);
        if (field.storage().width() > 0 || dice.oneIn(2)) return plain;
        String choice = "CASE hash(cells) % " + dice.pick(7, 500);
        if (field.storage() instanceof Storage.Text)
            return choice + " WHEN 0 THEN " + value.key() + " WHEN 1 THEN " + value.key() + " || CASE WHEN strlen("
                    + value.key() + ") < " + field.range().size() + " THEN ' ' ELSE '' END ELSE " + plain + " END";
        if (!(field.storage() instanceof Storage.Decimal decimal) || decimal.point() == Storage.Point.IMPLIED)
            return plain;
        String shortest = new Storage.Decimal(0, Storage.Point.FREE, decimal.scale(), false).written(value);
        return choice + """
                 WHEN 0 THEN %1$s::TEXT WHEN 1 THEN %3$s WHEN 2 THEN zero_filled(%2$s, %4$d)
                WHEN 3 THEN regexp_replace(%2$s, '^\\d', '+\\0') WHEN 4 THEN ' ' || %2$s || ' ' ELSE %2$s END\
                """.formatted(value.sql(), plain, shortest, dice.pick(8, 9, 16, 17, 20));
    }
}
