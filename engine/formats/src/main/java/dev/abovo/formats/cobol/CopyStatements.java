package dev.abovo.formats.cobol;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.formats.cobol.CobolWords.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts the words of other copybooks in the place of COPY statements. */
final class CopyStatements {
    private static final int MAX_COPIES = 500;
    private static final int MAX_DEPTH = 20;
    private static final Pattern STATEMENT = Pattern.compile(
            "COPY (?<name>\\S+)( (OF|IN) \\S+)?( SUPPRESS)?( REPLACING(?<pairs> .*))?", Pattern.CASE_INSENSITIVE);
    private static final Pattern PAIR = Pattern.compile(
            " (?:(?<side>LEADING|TRAILING) )?(?:== ?)?(?<from>[^ =]+)(?: ?==)? BY (?:==(?<text>.*?)==|(?<word>[^ =]+))");

    private record Replacement(Pattern from, String to, boolean isTag) {}

    private int copies;

    private CopyStatements() {}

    static List<Word> expand(SourceText source) {
        return new CopyStatements().words(source, 0);
    }

    private List<Word> words(SourceText source, int depth) {
        List<Word> given = CobolWords.of(source);
        List<Word> words = new ArrayList<>();
        for (int at = 0; at < given.size(); at++) {
            int from = at;
            if (!given.get(at).text().equals("COPY")) {
                words.add(given.get(at));
                continue;
            }
            while (at < given.size() && !given.get(at).text().equals(".")) at++;
            words.addAll(copy(source, given.subList(from, at), depth));
        }
        return words;
    }

    private List<Word> copy(SourceText source, List<Word> statement, int depth) {
        Word first = statement.getFirst();
        if (++copies > MAX_COPIES || depth == MAX_DEPTH)
            throw first.position().error("there are too many COPY statements; does a copybook copy itself?");
        Matcher parts = STATEMENT.matcher(statement.stream().map(Word::typed).collect(Collectors.joining(" ")));
        if (!parts.matches()) throw first.position().error("expected COPY, a name, any REPLACING phrase, and a period");
        List<Replacement> replacements =
                parts.group("pairs") == null ? List.of() : replacements(parts.group("pairs"), first);
        List<Word> words = new ArrayList<>();
        for (Word word : words(load(source, parts.group("name").replaceAll("['\"]", ""), first), depth + 1)) {
            String text = word.text();
            for (Replacement replacement : replacements) {
                // A word is replaced once at most, but it may hold several tags.
                if (replacement.isTag() || text.equals(word.text()))
                    text = replacement.from().matcher(text).replaceAll(Matcher.quoteReplacement(replacement.to()));
            }
            for (String part : text.equals(word.text()) ? new String[] {text} : text.split(" ", -1)) {
                if (!part.isEmpty()) words.add(new Word(part, word.position()));
            }
        }
        return words;
    }

    private static List<Replacement> replacements(String phrase, Word statement) {
        String pairs = phrase.toUpperCase(Locale.ROOT);
        List<Replacement> replacements = new ArrayList<>();
        for (Matcher pair = PAIR.matcher(pairs);
                pair.regionStart() < pairs.length();
                pair.region(pair.end(), pairs.length())) {
            if (!pair.lookingAt())
                throw statement
                        .position()
                        .error("REPLACING takes pairs such as ==:TAG:== BY ==CUST==, with one word before BY");
            String from = pair.group("from");
            String to = (pair.group("word") == null ? pair.group("text") : pair.group("word")).strip();
            // Colons and parentheses set a tag off within a longer word.
            boolean tag = from.matches(":.*:|\\(.*\\)");
            Pattern found = Pattern.compile((tag || "TRAILING".equals(pair.group("side")) ? "" : "^")
                    + Pattern.quote(from)
                    + (tag || "LEADING".equals(pair.group("side")) ? "" : "$"));
            replacements.add(new Replacement(found, to, tag));
        }
        return replacements;
    }

    private static SourceText load(SourceText source, String name, Word statement) {
        for (String stem : List.of(name, name.toUpperCase(Locale.ROOT), name.toLowerCase(Locale.ROOT))) {
            for (String ending :
                    Copybook.isNamed(name) ? List.of("") : List.of(".cpy", ".CPY", ".cbl", ".CBL", ".cob", ".COB")) {
                try {
                    return source.includes().load(stem + ending, statement.position());
                } catch (PlanError error) {
                    if (!String.valueOf(error.getMessage()).contains("no such file")) throw error;
                }
            }
        }
        throw statement
                .position()
                .error("found no copybook " + name + " beside this one; its file must end in .cpy, .cbl or .cob");
    }
}
