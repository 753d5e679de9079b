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
        for (int i = 1, count = dice.oneIn(30) ? 35 : dice.between(2, 7); i <= count; i++) {
            Domain domain = dice.oneOf(domains);
            Storage storage = draft.storage(domain.range, true);
            Field field = new Field(draft.name("f"), storage, storage.holding(domain.range), dice.oneIn(3), domain);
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
        Flow records = draft.records(
                format,
                "SELECT " + String.join(", ", columns) + ", cells[1]::BIGINT AS ord FROM ("
                        + "SELECT [nullif(cell, '?') FOR cell IN split(line, '|')] cells FROM ("
                        + "SELECT unnest(split(content, chr(10))) line FROM read_text('" + values
                        + "')) WHERE line != '')");
        Field victim = dice.oneOf(fields);
        boolean damages = dice.oneIn(3)
                && (victim.storage() instanceof Storage.Decimal || victim.storage() instanceof Storage.Calendar);
        return damages ? validated(records, victim, file) : draft.flow(read(records, file));
    }

    private Flow read(Flow records, String file) throws IOException {
        String bytes = String.join("", draft.stretches(records));
        if (records.format().hasLines() && dice.oneIn(6)) bytes = bytes.replace("\n", "\r\n");
        else if (records.format().hasLines() && records.rows() > 0 && dice.oneIn(6))
            bytes = bytes.substring(0, bytes.length() - 1);
        Files.writeString(folder.resolve(file), bytes, ISO_8859_1);
        return records.at(
                draft.add(
                        "input-file",
                        List.of(),
                        "path: " + file,
                        Draft.block("format", records.format().dml())),
                false);
    }

    /** Spoils one byte of a field in some records, which must then be rejected. */
    private Flow validated(Flow sound, Field field, String file) throws IOException {
        String place = "(hash(ord, 1) %% strlen(%s))::INT".formatted(field.name());
        String wrong =
                field.storage() instanceof Storage.Calendar ? "'0', '3', '9', ':', '/'" : "':', '/', 'x', '_', '*'";
        String spoilt = "left(%1$s, %2$s) || [%3$s][1 + (hash(ord, 2) %% 5)::INT] || substring(%1$s, %2$s + 2)"
                .formatted(field.name(), place, wrong);
        String isBad = "coalesce(hash(ord) % " + dice.pick(3, 300) + " = 0 AND " + spoilt + " IS NOT NULL"
                + (field.storage() instanceof Storage.Calendar calendar ? " AND NOT " + calendar.spells(spoilt) : "")
                + ", false)";
        String good = sound.select("ord") + " WHERE NOT " + isBad;
        Flow bad = draft.records(
                sound.format(),
                "SELECT * REPLACE (" + spoilt + " AS " + field.name() + ")" + sound.from() + " WHERE " + isBad);
        Flow all = draft.records(sound.format(), good + " UNION ALL FROM " + bad.table());
        String uses = "select: is_null(%1$s) || %1$s == %1$s".formatted(field.name());
        String label = dice.oneIn(2)
                ? draft.add("validate-records", read(all, file), "reject-threshold: never")
                : draft.add("filter-by-expression", read(all, file), uses, "reject-threshold: never");
        draft.write(bad.at(label + ".reject", false));
        return draft.flow(label, sound.format(), false, good);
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
