package dev.abovo.formats.cobol;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a copybook, in fixed or free form, into words and the periods that end its entries. */
final class CobolWords {
    private static final int TEXT_END = 72;
    private static final int CARD = 80;
    private static final Pattern WORD = Pattern.compile("\\*>.*|\\w?(?:'[^']*'?|\"[^\"]*\"?)+|[^\\s'\"]+");

    record Word(String typed, Position position) {
        String text() {
            return typed.toUpperCase(Locale.ROOT);
        }
    }

    private CobolWords() {}

    static List<Word> of(SourceText source) {
        List<String> lines = source.text()
                .replace("\ufeff", "")
                .replace("\u001a", "")
                .lines()
                .map(String::stripTrailing)
                .toList();
        boolean fixed = lines.stream().allMatch(CobolWords::suitsFixedForm);
        List<Word> words = new ArrayList<>();
        for (int number = 0; number < lines.size(); number++) {
            String line = lines.get(number);
            boolean card = fixed && line.length() > 6 && !line.substring(0, 7).contains("\t");
            if (line.stripLeading().startsWith("*")
                    || (card && "*/Dd$".indexOf(line.charAt(6)) >= 0)
                    || (fixed && line.matches("\\d{1,6}"))) continue;
            boolean tagged = card
                    && line.length() > TEXT_END
                    && line.length() <= CARD
                    && !line.endsWith(".")
                    && !line.contains("\t");
            Matcher word = WORD.matcher(line).region(card ? 7 : 0, tagged ? TEXT_END : line.length());
            for (boolean continues = card && line.charAt(6) == '-';
                    word.find() && !word.group().startsWith("*>");
                    continues = false) {
                Word start = continues && !words.isEmpty()
                        ? words.removeLast()
                        : new Word("", new Position(source.start().file(), number + 1, word.start() + 1));
                add(words, start.typed() + word.group(), start.position());
            }
        }
        return words;
    }

    /** The sequence area is blank or full, and the indicator is one. */
    private static boolean suitsFixedForm(String line) {
        return line.stripLeading().startsWith("*")
                || line.matches("(?s)\\s*|\\d{1,6}| {0,6}\\t.*|( {6}|[^\\s.]{6})[ *\\-/Dd$].*|.{6}\\*.*");
    }

    private static void add(List<Word> words, String text, Position position) {
        boolean ends = text.endsWith(".") && !text.matches("\\w?['\"].*");
        String bare = ends || text.endsWith(",") || text.endsWith(";") ? text.substring(0, text.length() - 1) : text;
        if (!bare.isEmpty() && !bare.matches("(?i)EJECT|SKIP[123]")) words.add(new Word(bare, position));
        if (ends) words.add(new Word(".", position));
    }
}
