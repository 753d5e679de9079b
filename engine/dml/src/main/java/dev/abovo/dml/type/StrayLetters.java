package dev.abovo.dml.type;

import java.util.BitSet;
import java.util.Locale;

/** Tells the literal words of a date pattern from the codes of other languages, which would be written as they stand. */
final class StrayLetters {
    private static final String FOREIGN =
            "(?i)y+|m+|d+|h+|s+|f+|j+|e{2,}|x{2,}|r{2,}|z{2,}|mo|mon|month|day|dy|am|pm|cc|tz[hmdr]?|ww";

    private StrayLetters() {}

    /** Throws {@link IllegalArgumentException}. {@code literals} are the places in the pattern that no code takes. */
    static void refuse(String pattern, BitSet literals) {
        for (int from = 0, to; from < pattern.length(); from = to + 1) {
            to = from;
            while (literals.get(to) && isLetter(pattern.charAt(to))) to++;
            if (to > from && isStray(pattern, literals, from, to)) {
                while (from > 0 && pattern.charAt(from - 1) == pattern.charAt(from)) from--;
                while (to < pattern.length() && "NTH".indexOf(pattern.charAt(to)) >= 0) to++;
                String word = pattern.substring(from, to);
                throw new IllegalArgumentException(
                        "'" + word + "' is no code; " + advice(word.toUpperCase(Locale.ROOT)));
            }
        }
    }

    private static boolean isLetter(char c) {
        return c < 128 && Character.isLetter(c);
    }

    private static boolean isStray(String pattern, BitSet literals, int from, int to) {
        String word = pattern.substring(from, to);
        if (word.equals("T") || word.equals("Z")) return false;
        // A unit, as in HH24hMIm, or the D that starts the date in a data set's name.
        if (pattern.substring(0, to).matches("(?s).*(HH24 ?h|MI ?m|SS ?s)")
                || (word.equals("D") && pattern.startsWith("YY", to))) return false;
        boolean amongCodes = literals.nextClearBit(0) < from && literals.nextClearBit(to) < pattern.length();
        return word.matches(FOREIGN) || (amongCodes && word.matches("[A-Z]{2,}") && !word.matches("UTC|[A-Z]{1,3}T"));
    }

    private static String advice(String word) {
        if (word.matches("M{3,}|MO.*")) return "a month's name is MMM, and has three letters";
        if (word.equals("DDD")) return "the day of the year is JJJ";
        if (word.matches("H+|[AP]M")) return "hours are HH24, from 00 to 23";
        if (word.matches("F+|S{3,}")) return "each digit of a second's fraction is N";
        if (word.matches("TZ.*|X+|Z+")) return "a zone is +ZONE or +ZO:NE";
        return "they are YYYY YY MM MMM DD JJJ HH24 MI SS N +ZONE, in capitals";
    }
}
