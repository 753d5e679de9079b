package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression of the usual kind, matched on bytes where they lie: characters and classes with any
 * repeat, groups and alternatives that are at most optional, and the anchors. It finds what the JDK's matcher finds,
 * and asks that for the meaning of each class.
 */
final class SimplePattern {
    static final int SECOND_BIT = 16;

    private static final int MAX_LENGTH = 500;
    private static final Pattern ATOM = Pattern.compile(
            "\\[\\^?+(?:[^\\[\\]\\\\]|\\\\[^Qc])++]|\\\\[pP]\\{\\w+}|\\\\[dDsSwWtnr\\p{Punct} ]|[^\\\\\\[\\](){}|*+?^$]");
    private static final Pattern BEYOND_ASCII = Pattern.compile("^\\.|^\\[\\^|\\\\[DSWpP]");
    private static final Pattern REPEAT = Pattern.compile("[*+?]|\\{(\\d{1,6})(,(\\d{1,6})?)?}");

    enum Step {
        /** From {@code least} to {@code most} characters of a class, as many as will do. */
        RUN,
        /** The next node, or else the other. */
        CHOICE,
        /** Notes the place, as the start or end of a group. */
        MARK,
        START,
        END,
        ACCEPT
    }

    static final class Node {
        final Step step;
        boolean[] accepts = {};
        int least;
        int most;
        int mark;
        Node next = this;
        Node other = this;

        Node(Step step) {
            this.step = step;
        }
    }

    /** A parsed part, which becomes nodes once those after it are known. */
    private interface Piece {
        Node before(Node next);
    }

    private final String text;
    private int at;
    private int groups;
    private boolean simple = true;

    final Node first;

    /** False if a match could be empty, or a class could match beyond ASCII. Then bytes might not be characters. */
    boolean takesAnyText = true;

    /**
     * For each byte, bit 0 says that a match can start with it, or be empty, and {@link #SECOND_BIT} that it can come
     * after such a byte. Testing both spares most false starts.
     */
    final int[] roles = new int[256];

    private SimplePattern(String text) {
        this.text = text;
        first = alternatives().before(new Node(Step.ACCEPT));
        Set<Node> leading = new HashSet<>();
        addStarts(first, leading, 0);
        Set<Node> following = new HashSet<>();
        for (Node node : leading) {
            if (node.step == Step.ACCEPT) takesAnyText = false;
            if (node.step == Step.ACCEPT || node.most > 1) addStarts(node, following, SECOND_BIT);
            if (node.step == Step.RUN) addStarts(node.next, following, SECOND_BIT);
        }
    }

    /** Null if the pattern, which the JDK has accepted, is of another kind. */
    static @Nullable SimplePattern of(Pattern pattern) {
        if (pattern.pattern().length() > MAX_LENGTH) return null;
        SimplePattern parsed = new SimplePattern(pattern.pattern());
        return parsed.simple && parsed.at == parsed.text.length() ? parsed : null;
    }

    private boolean accept(String word) {
        if (!text.startsWith(word, at)) return false;
        at += word.length();
        return true;
    }

    private Piece alternatives() {
        List<Piece> pieces = new ArrayList<>();
        while (simple && at < text.length() && text.charAt(at) != '|' && text.charAt(at) != ')') pieces.add(piece());
        Piece sequence = next -> {
            Node node = next;
            for (Piece piece : pieces.reversed()) node = piece.before(node);
            return node;
        };
        return accept("|") ? either(sequence, alternatives()) : sequence;
    }

    private static Piece either(Piece preferred, Piece otherwise) {
        return next -> {
            Node choice = new Node(Step.CHOICE);
            choice.next = preferred.before(next);
            choice.other = otherwise.before(next);
            return choice;
        };
    }

    private static Node link(Node node, Node next) {
        node.next = next;
        return node;
    }

    private static Node mark(int number, Node next) {
        Node mark = new Node(Step.MARK);
        mark.mark = number;
        return link(mark, next);
    }

    private Piece piece() {
        if (accept("^")) return next -> link(new Node(Step.START), next);
        if (accept("$")) return next -> link(new Node(Step.END), next);
        if (accept("(")) return group();
        if (text.charAt(at) > 127) return longCharacter();
        Matcher atom = ATOM.matcher(text).region(at, text.length());
        Node run = new Node(Step.RUN);
        run.accepts = new boolean[256];
        simple &= atom.lookingAt() && atom.group().chars().allMatch(c -> c < 128);
        if (simple) {
            at = atom.end();
            if (BEYOND_ASCII.matcher(atom.group()).find()) takesAnyText = false;
            Matcher test = Pattern.compile(atom.group(), Search.FLAGS).matcher("");
            for (char c = 0; c < 128; c++)
                run.accepts[c] = test.reset(String.valueOf(c)).matches();
            repeat(run);
        }
        return next -> link(run, next);
    }

    /** A character of several bytes is one node for each. A repeat after it is no atom, and so not simple. */
    private Piece longCharacter() {
        String character = Character.toString(text.codePointAt(at));
        at += character.length();
        byte[] bytes = character.getBytes(UTF_8);
        return next -> {
            Node node = next;
            for (int i = bytes.length - 1; i >= 0; i--) {
                node = link(new Node(Step.RUN), node);
                node.accepts = new boolean[256];
                node.accepts[bytes[i] & 0xFF] = true;
                node.least = node.most = 1;
            }
            return node;
        };
    }

    private Piece group() {
        int number = accept("?:") ? 0 : ++groups;
        Piece body = alternatives();
        simple &= accept(")");
        Piece group = number == 0 ? body : next -> mark(2 * number, body.before(mark(2 * number + 1, next)));
        return accept("?") ? either(group, next -> next) : group;
    }

    private void repeat(Node run) {
        Matcher repeat = REPEAT.matcher(text).region(at, text.length());
        run.least = 1;
        run.most = 1;
        if (!repeat.lookingAt()) return;
        at = repeat.end();
        if (repeat.group(1) == null) {
            run.least = repeat.group().equals("+") ? 1 : 0;
            run.most = repeat.group().equals("?") ? 1 : Integer.MAX_VALUE;
        } else {
            run.least = Integer.parseInt(repeat.group(1));
            run.most = repeat.group(2) == null
                    ? run.least
                    : repeat.group(3) == null ? Integer.MAX_VALUE : Integer.parseInt(repeat.group(3));
        }
    }

    private void addStarts(Node node, Set<Node> seen, int bit) {
        if (!seen.add(node)) return;
        for (int c = 0; c < roles.length; c++) {
            if (node.step == Step.RUN ? node.accepts[c] : node.step == Step.ACCEPT) roles[c] |= 1 << bit;
        }
        if (node.step == Step.RUN && node.least > 0) return;
        addStarts(node.next, seen, bit);
        addStarts(node.other, seen, bit);
    }
}
