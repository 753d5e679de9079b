package dev.abovo.dml.source;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/** Finds the nearest right name for a wrong one. */
public final class Spelling {
    private static final int MAX_LISTED = 12;

    private Spelling() {}

    /** Such as {@code unknown field 'amont'; did you mean 'amount'?}. */
    public static String unknown(String what, String name, Collection<String> known) {
        String nearest = null;
        int least = Math.max(2, name.length() / 2) + 1;
        for (String candidate : known) {
            String typed = name.toLowerCase(Locale.ROOT);
            String meant = candidate.toLowerCase(Locale.ROOT);
            int distance = hasSameLetters(typed, meant) ? Math.min(1, distance(typed, meant)) : distance(typed, meant);
            if (distance < least) {
                least = distance;
                nearest = candidate;
            }
        }
        String message = "unknown " + what + " '" + name + "'";
        if (nearest != null) return message + "; did you mean '" + nearest + "'?";
        return known.isEmpty() || known.size() > MAX_LISTED
                ? message
                : message + "; the choices are " + String.join(", ", known);
    }

    /** Letters in the wrong order are one slip of the fingers. */
    private static boolean hasSameLetters(String one, String other) {
        return Arrays.equals(
                one.chars().sorted().toArray(), other.chars().sorted().toArray());
    }

    /** The fewest insertions, deletions and replacements that turn one into the other. */
    public static int distance(String from, String to) {
        int[] target = to.codePoints().toArray();
        int[] costs = new int[target.length + 1];
        Arrays.setAll(costs, column -> column);
        for (int character : from.codePoints().toArray()) {
            int diagonal = costs[0]++;
            for (int column = 1; column < costs.length; column++) {
                int replace = diagonal + (character == target[column - 1] ? 0 : 1);
                diagonal = costs[column];
                costs[column] = Math.min(replace, Math.min(costs[column], costs[column - 1]) + 1);
            }
        }
        return costs[target.length];
    }
}
