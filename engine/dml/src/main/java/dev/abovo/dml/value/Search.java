package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.Quoting;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Text;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * One thread's search for a regular expression in UTF-8 bytes. Places are offsets in bytes.
 *
 * <p>Matchers backtrack, so they count the characters that they read, and end the search past a number that depends
 * only on the length of the text. The JDK's, which takes all that a {@link SimplePattern} does not, is given the text
 * through a view that counts for it.
 */
final class Search {
    static final int FLAGS = Pattern.UNIX_LINES | Pattern.UNICODE_CASE;

    private static final long BASE_STEPS = 10_000_000;
    private static final long STEPS_PER_CHARACTER = 100;

    private final View view = new View();
    private final TextBuilder builder = new TextBuilder();
    private Matcher matcher;
    private PinnedText pattern = new PinnedText(new byte[0]);

    private final @Nullable SimpleMatcher simple;

    /** The same while the text is one that it can take; otherwise null. */
    private @Nullable SimpleMatcher direct;

    /** With a simple form of the pattern, that must never change. */
    Search(Pattern compiled, @Nullable SimplePattern simpleForm) {
        matcher = compiled.matcher(view);
        simple = simpleForm == null ? null : new SimpleMatcher(simpleForm, matcher.groupCount());
    }

    private static long allowedSteps(long text) {
        return BASE_STEPS + STEPS_PER_CHARACTER * Text.length(text);
    }

    static RecordError tooCostly(long text) {
        return new RecordError(
                Quoting.quote(text),
                "the regular expression takes too many steps on it; avoid a repeat within a repeat, as in (a+)+");
    }

    static Pattern compile(byte[] pattern) {
        try {
            return Pattern.compile(PosixClasses.translate(new String(pattern, UTF_8)), FLAGS);
        } catch (PatternSyntaxException e) {
            throw new RecordError(Quoting.quote(pattern), "not a regular expression: " + e.getDescription());
        }
    }

    /** Changes the pattern, if it is not the latest. */
    void use(long newPattern) {
        if (Text.equal(newPattern, pattern.text())) return;
        byte[] bytes = Text.bytes(newPattern);
        matcher = compile(bytes).matcher(view);
        pattern = new PinnedText(bytes);
    }

    void reset(long text) {
        direct = simple != null && simple.takes(text) ? simple : null;
        if (direct != null) {
            direct.reset(text, allowedSteps(text));
        } else {
            view.show(text);
            matcher.reset();
        }
    }

    TextBuilder builder() {
        return builder;
    }

    /** Finds the next match. */
    boolean find() {
        if (direct != null) return direct.find();
        try {
            // After an empty match the JDK moves on by one char, which may be half a character.
            while (matcher.find()) {
                if (!view.isWithinCharacter(matcher.start())) return true;
            }
            return false;
        } catch (StackOverflowError deep) {
            throw tooCostly(view.text);
        }
    }

    int groups() {
        return matcher.groupCount();
    }

    int start(int group) {
        return direct != null ? Math.max(0, direct.mark(2 * group)) : view.offset(matcher.start(group));
    }

    int end(int group) {
        return direct != null ? Math.max(0, direct.mark(2 * group + 1)) : view.offset(matcher.end(group));
    }

    /** The characters of a text. A byte that is not UTF-8 is a character of its own. */
    private static final class View implements CharSequence {
        private long text;
        private long address;
        private int length;
        private long steps;
        private boolean ascii = true;
        private char[] characters = {};
        private int[] offsets = {};

        void show(long newText) {
            text = newText;
            address = Text.address(text);
            length = Text.length(text);
            steps = allowedSteps(text);
            ascii = Text.isAscii(address, length);
            if (!ascii) decode(address + length);
        }

        private void decode(long end) {
            if (offsets.length <= length) {
                characters = new char[length];
                offsets = new int[length + 1];
            }
            length = 0;
            for (long at = address; at < end; ) {
                int size = Mem.getByte(at) >= 0 ? 1 : (int) (Utf8.next(at, end) - at);
                int character = Utf8.character(at, size);
                offsets[length] = (int) (at - address);
                offsets[length + 1] = offsets[length];
                length += Character.toChars(character < 0 ? Mem.getUnsignedByte(at) : character, characters, length);
                at += character < 0 ? 1 : size;
            }
            offsets[length] = (int) (end - address);
        }

        boolean isWithinCharacter(int index) {
            return !ascii && index < length && Character.isLowSurrogate(characters[index]);
        }

        /** Zero for a group that took no part. */
        int offset(int index) {
            return index < 0 ? 0 : ascii ? index : offsets[index];
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            if (--steps < 0) throw tooCostly(text);
            return ascii ? (char) Mem.getByte(address + Objects.checkIndex(index, length)) : characters[index];
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return toString().substring(start, end);
        }

        @Override
        public String toString() {
            return ascii ? Text.string(text) : new String(characters, 0, length);
        }
    }
}
