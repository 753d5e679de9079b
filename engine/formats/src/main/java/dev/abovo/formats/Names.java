package dev.abovo.formats;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How the names of a file's columns become, and are matched to, the names of fields. */
public final class Names {
    private final Set<String> taken = new HashSet<>();

    /** What two names share if they differ only in case, blanks, underscores and other punctuation. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder();
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(key::appendCodePoint);
        return key.toString();
    }

    /** The number of the name that is the wanted one, or else of the only one that is like it; -1 if none, -2 if several. */
    public static int find(List<String> names, String wanted) {
        int exact = names.indexOf(wanted);
        if (exact >= 0) return exact == names.lastIndexOf(wanted) ? exact : -2;
        String key = key(wanted);
        int found = -1;
        for (int i = 0; i < names.size(); i++) {
            if (key(names.get(i)).equals(key)) found = found == -1 ? i : -2;
        }
        return found;
    }

    public static List<String> of(RecordType format) {
        return format.fields().stream().map(Field::name).toList();
    }

    /** A name for the next column that DML can spell, and that no earlier one has. */
    public String next(String column) {
        StringBuilder name = new StringBuilder();
        column.strip().codePoints().forEach(c -> name.appendCodePoint(Character.isLetterOrDigit(c) ? c : '_'));
        if (name.isEmpty()) name.append("column").append(taken.size() + 1);
        if (Character.isDigit(name.charAt(0))) name.insert(0, '_');
        String unique = name.toString();
        for (int n = 2; !taken.add(unique); n++) unique = name + "_" + n;
        return unique;
    }
}
