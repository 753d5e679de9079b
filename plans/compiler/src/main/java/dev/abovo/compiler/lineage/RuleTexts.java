package dev.abovo.compiler.lineage;

import dev.abovo.dml.syntax.Statement;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Quotes rules as they are typed in their files, so that no parameter's value, which may be a secret, is shown. */
public final class RuleTexts {
    private final Map<String, String> files = new HashMap<>();

    /** The rule on one line, or just its target if a parameter supplied it. */
    public String of(Lineage.Step step) {
        String text = files.computeIfAbsent(step.position().file(), RuleTexts::read);
        int lineStart = 0;
        for (int line = 1; line < step.position().line(); line++) lineStart = text.indexOf('\n', lineStart) + 1;
        // Escapes and parameters shift the columns, so this takes the nearest rule with that target and priority.
        int expected = lineStart + step.position().column() - 1;
        String priority = step.priority() == Statement.Rule.LAST ? "" : Integer.toString(step.priority());
        return Pattern.compile("(?<![\\w.])" + Pattern.quote(step.target()) + "\\s*:\\s*" + priority + "\\s*:")
                .matcher(text)
                .region(lineStart, text.length())
                .results()
                .min(Comparator.comparingInt(match -> Math.abs(match.start() - expected)))
                .map(match ->
                        text.substring(match.start(), end(text, match.end())).replaceAll("\\s*\n\\s*", " "))
                .orElse(step.target());
    }

    /** After the first semicolon that is outside double quotes. */
    private static int end(String text, int from) {
        boolean quoted = false;
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == ';' && !quoted) return at + 1;
            quoted = c != '\n' && quoted != (c == '"');
        }
        return from;
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of(file));
        } catch (IOException e) {
            throw new JobFailure("read " + file, e);
        }
    }
}
