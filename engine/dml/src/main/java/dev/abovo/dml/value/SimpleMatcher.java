package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;

/** One thread's search for a {@link SimplePattern}. */
final class SimpleMatcher {
    private static final int ACCEPTED = -1;
    private static final int FAILED = -2;

    private final SimplePattern pattern;

    /** The start and end of the match and of each group, or -1. */
    private final int[] marks;

    private long text;
    private long address;
    private int length;
    private int from;
    private long steps;

    SimpleMatcher(SimplePattern pattern, int groups) {
        this.pattern = pattern;
        marks = new int[2 * groups + 2];
    }

    boolean takes(long newText) {
        return pattern.takesAnyText || Text.isAscii(Text.address(newText), Text.length(newText));
    }

    /** For a text that it {@link #takes}. */
    void reset(long newText, long allowedSteps) {
        text = newText;
        address = Text.address(text);
        length = Text.length(text);
        from = 0;
        steps = allowedSteps;
    }

    int mark(int number) {
        return marks[number];
    }

    boolean find() {
        for (int i = 2; i < marks.length; i++) marks[i] = -1;

        int last = pattern.first.step == SimplePattern.Step.START ? 0 : length;
        for (int start = from; start <= last; start++) {
            if (last > 0) start = likelyStart(start);
            if (!matches(pattern.first, start)) continue;
            marks[0] = start;
            from = Math.max(marks[1], start + 1);
            return true;
        }
        return false;
    }

    /** Passes the places at which the next two bytes rule a match out, seven of them for each branch. */
    private int likelyStart(int first) {
        int[] roles = pattern.roles;
        for (int at = first; at < length - 1; at += 7) {
            long word = Mem.getLong(address + at);
            int found = 0;
            for (int i = 0; i < 8; i++) found |= roles[(int) (word >>> 8 * i) & 255] << i;
            int likely = found & (found >>> (SimplePattern.SECOND_BIT + 1));
            if (likely != 0) return Math.min(length - 1, at + Integer.numberOfTrailingZeros(likely));
        }
        return Math.max(first, length - 1);
    }

    private boolean holds(boolean[] accepts, int at) {
        return accepts[Mem.getUnsignedByte(address + at)];
    }

    private boolean matches(SimplePattern.Node first, int start) {
        if (--steps < 0) throw Search.tooCostly(text);
        int at = start;
        for (SimplePattern.Node node = first; ; node = node.next) {
            if (node.step == SimplePattern.Step.RUN) {
                if (node.least > 0 && (at == length || !holds(node.accepts, at))) return false;
                at = node.most == 1 && node.least == 1 ? at + 1 : run(node, at);
                if (at < 0) return at == ACCEPTED;
            } else if (node.step == SimplePattern.Step.CHOICE) {
                return matches(node.next, at) || matches(node.other, at);
            } else if (node.step == SimplePattern.Step.MARK) {
                marks[node.mark] = at;
                if (matches(node.next, at)) return true;
                marks[node.mark] = -1;
                return false;
            } else if (node.step == SimplePattern.Step.ACCEPT) {
                marks[1] = at;
                return true;
            } else if (node.step == SimplePattern.Step.START ? at > 0 : !isEnd(at)) {
                return false;
            }
        }
    }

    /** Tries the rest of the pattern after each length of a run but the least, and returns where that one ends. */
    private int run(SimplePattern.Node node, int start) {
        int limit = start + Math.min(node.most, length - start);
        int end = start;
        while (end < limit && holds(node.accepts, end)) end++;
        steps -= end - start;
        if (end - start < node.least) return FAILED;
        for (; end - start > node.least; end--) {
            if (matches(node.next, end)) return ACCEPTED;
        }
        return end;
    }

    private boolean isEnd(int at) {
        return at == length || (at == length - 1 && Mem.getByte(address + at) == '\n');
    }
}
