package dev.abovo.components;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.dml.value.Recoding;
import dev.abovo.sortmerge.Collation;
import dev.abovo.sortmerge.KeyPart;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Reads a {@link Key} as it is typed in a plan. */
final class KeyParser {
    private static final List<String> MODIFIERS = List.of("ascending", "descending", "machine", "phonebook", "index");

    private KeyParser() {}

    static Key parse(Setting setting, RecordType format) {
        List<FieldPath> fields = new ArrayList<>();
        List<KeyPart> parts = new ArrayList<>();
        for (String phrase : phrases(setting)) {
            if (phrase.isBlank()) continue;
            List<String> words = new ArrayList<>(List.of(phrase.strip().split(" ", -1)));
            words.removeIf(String::isEmpty);
            FieldPath named = FieldPath.of(format, words.removeFirst(), setting.position());
            for (String word : words) {
                if (!MODIFIERS.contains(word))
                    throw setting.position().error(Spelling.unknown("key modifier", word, MODIFIERS));
            }
            for (FieldPath field : scalarsOf(named)) {
                fields.add(field);
                parts.add(part(field, words, setting.position()));
            }
        }
        return new Key(format, fields.toArray(new FieldPath[0]), parts.toArray(new KeyPart[0]), false);
    }

    /** Each names a field and its modifiers, or is blank. */
    private static List<String> phrases(Setting setting) {
        List<String> spelt = new ArrayList<>();
        if (setting.entries() != null) {
            setting.map(List.of()).forEach((name, value) -> spelt.add(name + " " + value.text()));
        } else {
            for (Setting item : setting.list()) spelt.add(item.text());
        }
        return List.of(String.join(";", spelt)
                .replace('{', ' ')
                .replace('}', ' ')
                .replace(',', ';')
                .replace('\n', ' ')
                .replace('\t', ' ')
                .split(";", -1));
    }

    /** A subrecord stands for its members, in order. */
    private static List<FieldPath> scalarsOf(FieldPath field) {
        RecordType members = field.field().type().record();
        if (members == null) return List.of(field);
        List<FieldPath> scalars = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) scalars.addAll(scalarsOf(field.member(i)));
        return scalars;
    }

    private static KeyPart part(FieldPath field, List<String> modifiers, Position position) {
        Collation collation = modifiers.contains("phonebook")
                ? Collation.PHONEBOOK
                : modifiers.contains("index") ? Collation.INDEX : Collation.MACHINE;
        Kind kind = field.field().type().kind();
        if (kind == Kind.VECTOR) throw position.error("a key cannot hold the vector '" + field + "'");
        if (collation != Collation.MACHINE && kind != Kind.STRING)
            throw position.error("only a string has a collation, and '" + field + "' is a " + kind);
        Charset charset = field.field().type().charset();
        boolean ebcdic = collation == Collation.MACHINE
                && kind == Kind.STRING
                && charset != null
                && Recoding.of(charset).isEbcdic();
        return new KeyPart(kind.word(), modifiers.contains("descending"), ebcdic ? Collation.EBCDIC : collation);
    }
}
