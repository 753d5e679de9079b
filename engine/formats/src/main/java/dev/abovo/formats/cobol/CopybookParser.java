package dev.abovo.formats.cobol;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Parses the entries of a copybook into a tree, under a root of level zero. */
final class CopybookParser {
    private static final int MAX_ENTRIES = 10_000;
    private static final Pattern USAGE =
            Pattern.compile("COMP(UTATIONAL)?(-[0-6X])?|BINARY|PACKED-DECIMAL|DISPLAY(-1)?|NATIONAL|INDEX|POINTER");
    private static final Pattern CLAUSE = Pattern.compile(
            "\\.|PIC(TURE)?|USAGE|REDEFINES|OCCURS|SIGN|LEADING|TRAILING|SYNC(HRONI[SZ]ED)?|JUST(IFIED)?|BLANK|VALUES?|GLOBAL|EXTERNAL|DEPENDING|"
                    + USAGE.pattern());

    private final Deque<CobolWords.Word> words;
    private Position position;

    private CopybookParser(SourceText source) {
        words = new ArrayDeque<>(CopyStatements.expand(source));
        position = source.start();
    }

    static DataItem parse(SourceText source) {
        return new CopybookParser(source).entries();
    }

    private String peek() {
        return words.isEmpty() ? "." : words.getFirst().text();
    }

    private String next() {
        if (words.isEmpty()) return ".";
        position = words.getFirst().position();
        return words.removeFirst().text();
    }

    private boolean accept(String pattern) {
        boolean matches = peek().matches(pattern);
        if (matches) next();
        return matches;
    }

    private int number(String what) {
        String word = next();
        if (!word.matches("\\d{1,8}")) throw position.error("expected " + what + ", but found '" + word + "'");
        return Integer.parseInt(word);
    }

    private DataItem entries() {
        DataItem root = new DataItem(position, 0);
        Deque<DataItem> open = new ArrayDeque<>(List.of(root));
        for (int count = 0; !words.isEmpty(); count++) {
            if (accept("\\.")) continue;
            int level = number("a level number");
            if (count > MAX_ENTRIES) throw position.error("a copybook has " + MAX_ENTRIES + " entries at most");
            if (level == 66 || level == 88) {
                while (!accept("\\.")) next();
                continue;
            }
            if (level < 1 || (level > 49 && level != 77))
                throw position.error("a level is from 01 to 49, or 66, 77 or 88");
            DataItem item = new DataItem(position, level == 77 ? 1 : level);
            while (open.getLast().level >= item.level) open.removeLast();
            DataItem parent = open.getLast();
            if (!parent.picture.isEmpty())
                throw position.error(parent.name + " has a picture, so nothing can stand under it");
            item.usage = parent.usage;
            item.signLeading = parent.signLeading;
            item.signSeparate = parent.signSeparate;
            item.aligned = parent.aligned;
            entry(item);
            parent.children.add(item);
            open.add(item);
        }
        if (!root.isGroup())
            throw position.error("the copybook has no entry; if it is in fixed form, its text must start in column 8");
        return root;
    }

    private void entry(DataItem item) {
        if (!CLAUSE.matcher(peek()).matches() && !accept("FILLER")) item.name = next();
        for (String word = next(); !word.equals("."); word = next()) {
            switch (word) {
                case "PIC", "PICTURE" -> {
                    accept("IS");
                    item.picture = next();
                }
                case "REDEFINES" -> item.redefines = next();
                case "OCCURS" -> occurs(item);
                case "DEPENDING" -> {
                    accept("ON");
                    item.dependingOn = next();
                    while (accept("OF|IN")) item.dependingOn = next() + "." + item.dependingOn;
                }
                case "LEADING", "TRAILING" -> {
                    item.statesSign = true;
                    item.signLeading = word.equals("LEADING");
                    item.signSeparate = accept("SEPARATE");
                }
                case "SYNC", "SYNCHRONIZED", "SYNCHRONISED" -> item.aligned = true;
                case "VALUE", "VALUES", "ASCENDING", "DESCENDING", "INDEXED" -> skipOperands();
                case "USAGE",
                        "IS",
                        "SIGN",
                        "CHARACTER",
                        "TIMES",
                        "LEFT",
                        "RIGHT",
                        "JUST",
                        "JUSTIFIED",
                        "BLANK",
                        "WHEN",
                        "ZERO",
                        "ZEROS",
                        "ZEROES",
                        "GLOBAL",
                        "EXTERNAL" -> {}
                default -> item.usage = usage(word);
            }
        }
    }

    private void skipOperands() {
        accept("IS|ARE");
        if (!peek().equals(".")) next();
        while (!CLAUSE.matcher(peek()).matches() && !peek().matches("\\d+")) next();
    }

    private void occurs(DataItem item) {
        item.most = number("a count");
        if (accept("TO")) {
            item.least = item.most;
            item.most = number("a count");
        }
        if (item.most < Math.max(1, item.least))
            throw position.error("a table needs room for at least one item, and for its least count");
    }

    private String usage(String word) {
        if (!USAGE.matcher(word).matches())
            throw position.error("expected a clause such as PIC or OCCURS, but found '" + word
                    + "'; is a period missing before it?");
        return switch (word.replace("UTATIONAL", "")) {
            case "BINARY", "COMP-0", "COMP-4", "COMP-5" -> "COMP";
            case "PACKED-DECIMAL" -> "COMP-3";
            case "DISPLAY" -> "";
            case String other -> other;
        };
    }
}
