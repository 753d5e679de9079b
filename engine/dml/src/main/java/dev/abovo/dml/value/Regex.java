package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The built-in functions on regular expressions, at one place in a transform. Their second argument is the pattern. */
public final class Regex {
    private final ThreadLocal<Search> searches;
    private final boolean constant;

    /** Given the pattern if it is a constant, which is then checked now. */
    public Regex(byte @Nullable [] pattern) {
        constant = pattern != null;
        Pattern compiled = Search.compile(pattern == null ? new byte[0] : pattern);
        SimplePattern simple = constant ? SimplePattern.of(compiled) : null;
        searches = ThreadLocal.withInitial(() -> new Search(compiled, simple));
    }

    private Search search(long text, long pattern) {
        Search search = searches.get();
        if (!constant) search.use(pattern);
        search.reset(text);
        return search;
    }

    public long reIndex(Scratch scratch, long text, long pattern) {
        Search search = search(text, pattern);
        return search.find() ? Utf8.length(Text.address(text), search.start(0)) + 1L : 0;
    }

    public long reGetMatch(Scratch scratch, long text, long pattern) {
        Search search = search(text, pattern);
        return search.find() ? group(scratch, search, text, 0) : Word.NULL;
    }

    /** A group that took no part in the match is empty. */
    private static long group(Scratch scratch, Search search, long text, int group) {
        return part(scratch, text, search.start(group), search.end(group));
    }

    private static long part(Scratch scratch, long text, int from, int to) {
        return Text.of(scratch, Text.address(text) + from, to - from);
    }

    public long reGetMatches(Scratch scratch, long text, long pattern) {
        Search search = search(text, pattern);
        if (!search.find()) return Word.NULL;
        long list = 0;
        for (int group = 0; group <= search.groups(); group++)
            list = Items.push(scratch, list, group(scratch, search, text, group));
        return Items.collect(scratch, Word.TEXT, list);
    }

    public long reReplace(Scratch scratch, long text, long pattern, long replacement) {
        return replace(scratch, search(text, pattern), text, replacement, true);
    }

    public long reReplaceFirst(Scratch scratch, long text, long pattern, long replacement) {
        return replace(scratch, search(text, pattern), text, replacement, false);
    }

    private static long replace(Scratch scratch, Search search, long text, long replacement, boolean all) {
        if (!search.find()) return text;
        TextBuilder result = search.builder().start(scratch, Text.length(text) + Text.length(replacement));
        int from = 0;
        do {
            result.append(scratch, Text.address(text) + from, search.start(0) - from);
            expand(scratch, search, text, replacement, result);
            from = search.end(0);
        } while (all && search.find());
        result.append(scratch, Text.address(text) + from, Text.length(text) - from);
        return result.finish(scratch);
    }

    /** In a replacement, $0 to $9 stand for the groups that the pattern has, and $$ for a dollar. */
    private static void expand(Scratch scratch, Search search, long text, long replacement, TextBuilder result) {
        long at = Text.address(replacement);
        long end = at + Text.length(replacement);
        for (long dollar; (dollar = Text.find(at, end, '$')) < end - 1; ) {
            int next = Mem.getByte(dollar + 1);
            boolean isGroup = next >= '0' && next <= '0' + Math.min(9, search.groups());
            result.append(scratch, at, (int) (dollar - at) + (isGroup ? 0 : 1));
            if (isGroup)
                result.append(
                        scratch,
                        Text.address(text) + search.start(next - '0'),
                        search.end(next - '0') - search.start(next - '0'));
            at = dollar + (isGroup || next == '$' ? 2 : 1);
        }
        result.append(scratch, at, (int) (end - at));
    }

    public long reSplit(Scratch scratch, long text, long pattern) {
        return split(scratch, search(text, pattern), text, true);
    }

    public long reSplitNoEmpty(Scratch scratch, long text, long pattern) {
        return split(scratch, search(text, pattern), text, false);
    }

    /** A match of no characters separates nothing at either end of the text, or next to another match. */
    private static long split(Scratch scratch, Search search, long text, boolean keepsEmpty) {
        int length = Text.length(text);
        long list = 0;
        int from = 0;
        while (search.find()) {
            int start = search.start(0);
            if (start == search.end(0) && (start == from || start == length)) continue;
            if (keepsEmpty || start > from) list = Items.push(scratch, list, part(scratch, text, from, start));
            from = search.end(0);
        }
        if (length > from || (keepsEmpty && length > 0))
            list = Items.push(scratch, list, part(scratch, text, from, length));
        return Items.collect(scratch, Word.TEXT, list);
    }
}
