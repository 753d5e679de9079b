package dev.abovo.dml.value;

import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.Quoting;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.HexFormat;

/** The built-in string functions. Positions count characters from 1; whole numbers come and go as plain longs. */
public final class StringFunctions {
    private StringFunctions() {}

    static long allocate(Scratch scratch, long length) {
        if (length > Text.MAX_LENGTH)
            throw new RecordError("a string of " + length + " bytes passes the limit of 256 MiB");
        return scratch.allocate(length);
    }

    public static long concat(Scratch scratch, long left, long right) {
        int leftLength = Text.length(left);
        int rightLength = Text.length(right);
        long to = allocate(scratch, (long) leftLength + rightLength);
        Mem.copyLoosely(Text.address(left), to, leftLength);
        Mem.copyLoosely(Text.address(right), to + leftLength, rightLength);
        return Text.of(scratch, to, (long) leftLength + rightLength);
    }

    public static long stringLength(Scratch scratch, long text) {
        return Utf8.length(Text.address(text), Text.length(text));
    }

    public static long stringSubstring(Scratch scratch, long text, long start, long count) {
        int skipped = Utf8.offset(Text.address(text), Text.length(text), Math.max(start, 1) - 1);
        long from = Text.address(text) + skipped;
        return Text.of(scratch, from, Utf8.offset(from, Text.length(text) - skipped, count));
    }

    public static long stringPrefix(Scratch scratch, long text, long count) {
        return stringSubstring(scratch, text, 1, count);
    }

    public static long stringSuffix(Scratch scratch, long text, long count) {
        return stringSubstring(scratch, text, stringLength(scratch, text) - Math.max(count, 0) + 1, Long.MAX_VALUE);
    }

    public static long stringIndex(Scratch scratch, long text, long part, long offset) {
        long start = Text.address(text);
        long found =
                Text.search(start + Utf8.offset(start, Text.length(text), offset), start + Text.length(text), part);
        return found < 0 ? 0 : Utf8.length(start, (int) (found - start)) + 1L;
    }

    public static long stringRindex(Scratch scratch, long text, long part) {
        long start = Text.address(text);
        for (int at = Text.length(text) - Text.length(part); at >= 0; at--) {
            if (Text.equal(start + at, Text.address(part), Text.length(part))) return Utf8.length(start, at) + 1L;
        }
        return 0;
    }

    public static long stringTrim(Scratch scratch, long text) {
        return Text.of(scratch, Text.address(text), Text.trimmedLength(Text.address(text), Text.length(text)));
    }

    public static long stringLtrim(Scratch scratch, long text) {
        int blanks = Text.leadingBlanks(Text.address(text), Text.length(text));
        return Text.of(scratch, Text.address(text) + blanks, Text.length(text) - blanks);
    }

    public static long stringLrtrim(Scratch scratch, long text) {
        return stringTrim(scratch, stringLtrim(scratch, text));
    }

    public static long stringLpad(Scratch scratch, long text, long width, long filler) {
        return concat(scratch, repeat(scratch, filler, width - stringLength(scratch, text)), text);
    }

    public static long stringPad(Scratch scratch, long text, long width, long filler) {
        return concat(scratch, text, repeat(scratch, filler, width - stringLength(scratch, text)));
    }

    public static long stringLrepad(Scratch scratch, long text, long width, long filler) {
        return stringLpad(scratch, stringLrtrim(scratch, text), width, filler);
    }

    public static long stringRepad(Scratch scratch, long text, long width, long filler) {
        return stringPad(scratch, stringLrtrim(scratch, text), width, filler);
    }

    private static long repeat(Scratch scratch, long filler, long times) {
        if (stringLength(scratch, filler) != 1)
            throw new RecordError(Quoting.quote(filler), "padding takes one character");
        int size = Text.length(filler);
        long length = Math.clamp(times, 0, Text.MAX_LENGTH + 1) * (long) size;
        long to = allocate(scratch, length);
        for (long at = 0; at < length; at += size) Mem.copyLoosely(Text.address(filler), to + at, size);
        return Text.of(scratch, to, length);
    }

    public static long stringUpcase(Scratch scratch, long text) {
        return changeCase(scratch, text, 'a');
    }

    public static long stringDowncase(Scratch scratch, long text) {
        return changeCase(scratch, text, 'A');
    }

    /** Flips the case of the 26 letters from {@code first}, and of the like beyond ASCII. */
    private static long changeCase(Scratch scratch, long text, int first) {
        long from = Text.address(text);
        int length = Text.length(text);
        long to = scratch.allocate(length);
        long all = 0;
        long at = 0;
        do {
            all |= flipCase(from + at, to + at, first)
                    | flipCase(from + at + 8, to + at + 8, first)
                    | flipCase(from + at + 16, to + at + 16, first);
            at += 24;
        } while (at < length);
        if ((all & Text.HIGH_BITS) != 0 && !Text.isAscii(to, length))
            return changeOtherLetters(scratch, to, length, first == 'a');
        return Text.of(scratch, to, length);
    }

    private static long flipCase(long from, long to, int first) {
        long word = Mem.getLong(from);
        long low = word & ~Text.HIGH_BITS;
        long letters =
                (low + (128 - first) * Text.ONES) & ~(low + (128 - first - 26) * Text.ONES) & ~word & Text.HIGH_BITS;
        Mem.putLong(to, word ^ letters >>> 2);
        return word;
    }

    /** Maps one character to one, and leaves bytes that are not UTF-8 as they are. */
    private static long changeOtherLetters(Scratch scratch, long from, int length, boolean up) {
        long start = allocate(scratch, length + length / 2L);
        long to = start;
        for (long at = from, next; at < from + length; at = next) {
            long word = Mem.getLong(at);
            long ascii = Math.min(from + length - at, Long.numberOfTrailingZeros(word & Text.HIGH_BITS) >> 3);
            Mem.putLong(to, word);
            to += ascii;
            at += ascii;
            next = at;
            if (ascii == 8 || at == from + length) continue;
            next = Utf8.next(at, from + length);
            int size = (int) (next - at);
            int character = Utf8.character(at, size);
            int changed = up ? Character.toUpperCase(character) : Character.toLowerCase(character);
            if (changed == character) {
                Mem.copyLoosely(at, to, size);
                to += size;
            } else {
                to = Utf8.put(to, changed);
            }
        }
        return Text.of(scratch, start, to - start);
    }

    public static long stringReplace(Scratch scratch, long text, long old, long replacement) {
        return replace(scratch, text, old, replacement, Integer.MAX_VALUE);
    }

    public static long stringReplaceFirst(Scratch scratch, long text, long old, long replacement) {
        return replace(scratch, text, old, replacement, 1);
    }

    private static long replace(Scratch scratch, long text, long old, long replacement, int most) {
        int oldLength = Text.length(old);
        int newLength = Text.length(replacement);
        long from = Text.address(text);
        long end = from + Text.length(text);
        long count = 0;
        for (long at = from; oldLength > 0 && count < most && (at = Text.search(at, end, old)) >= 0; at += oldLength)
            count++;
        if (count == 0) return text;
        long length = Text.length(text) + count * (newLength - oldLength);
        long start = allocate(scratch, length);
        long to = start;
        for (; count > 0; count--) {
            int before = (int) (Text.search(from, end, old) - from);
            Mem.copyLoosely(from, to, before);
            Mem.copyLoosely(Text.address(replacement), to + before, newLength);
            to += (long) before + newLength;
            from += (long) before + oldLength;
        }
        Mem.copyLoosely(from, to, (int) (end - from));
        return Text.of(scratch, start, length);
    }

    public static long stringFilter(Scratch scratch, long text, long characters) {
        return filter(scratch, text, characters, true);
    }

    public static long stringFilterOut(Scratch scratch, long text, long characters) {
        return filter(scratch, text, characters, false);
    }

    private static long filter(Scratch scratch, long text, long characters, boolean keep) {
        long set = Text.address(characters);
        long end = Text.address(text) + Text.length(text);
        long start = scratch.allocate(Text.length(text));
        long to = start;
        for (long at = Text.address(text), next; at < end; at = next) {
            next = Math.min(Utf8.next(at, end), at + 4);
            if (Text.search(set, set + Text.length(characters), Text.ofShort(at, next - at)) >= 0 == keep) {
                Mem.putInt(to, Mem.getInt(at));
                to += next - at;
            }
        }
        return Text.of(scratch, start, to - start);
    }

    public static long stringCompare(Scratch scratch, long left, long right) {
        return Long.signum(Operators.compareStrings(scratch, left, right));
    }

    /** On a mismatch, only the latest % is retried, so the time is at most the product of the lengths. */
    public static long stringLike(Scratch scratch, long text, long pattern) {
        long at = Text.address(text);
        long end = at + Text.length(text);
        long next = Text.address(pattern);
        long patternEnd = next + Text.length(pattern);
        long afterPercent = 0;
        long retryAt = 0;
        while (at < end) {
            int wanted = next < patternEnd ? Mem.getUnsignedByte(next) : -1;
            if (wanted == '%') {
                afterPercent = ++next;
                if (next == patternEnd) return 1;
                at = retryAt = possibleStart(at, end, next);
            } else if (wanted == '_' || wanted == Mem.getUnsignedByte(at)) {
                at = wanted == '_' ? Utf8.next(at, end) : at + 1;
                next++;
            } else if (afterPercent != 0) {
                next = afterPercent;
                at = retryAt = possibleStart(Utf8.next(retryAt, end), end, next);
            } else {
                return 0;
            }
        }
        while (next < patternEnd && Mem.getByte(next) == '%') next++;
        return next == patternEnd ? 1 : 0;
    }

    /** Skips text at which the rest of a pattern cannot match, if that begins with a plain ASCII character. */
    private static long possibleStart(long at, long end, long rest) {
        byte first = Mem.getByte(rest);
        return first < 0 || first == '%' || first == '_' ? at : Text.find(at, end, first);
    }

    public static long startsWith(Scratch scratch, long text, long part) {
        return Text.length(part) <= Text.length(text)
                        && Text.equal(Text.address(text), Text.address(part), Text.length(part))
                ? 1
                : 0;
    }

    public static long endsWith(Scratch scratch, long text, long part) {
        int at = Text.length(text) - Text.length(part);
        return at >= 0 && Text.equal(Text.address(text) + at, Text.address(part), Text.length(part)) ? 1 : 0;
    }

    public static long stringIsNumeric(Scratch scratch, long text) {
        for (int at = 0; at < Text.length(text); at++) {
            if (Integer.compareUnsigned(Mem.getByte(Text.address(text) + at) - '0', 9) > 0) return 0;
        }
        return Text.length(text) > 0 ? 1 : 0;
    }

    public static long stringIsAlphabetic(Scratch scratch, long text) {
        return Text.length(text) > 0 && Text.string(text).codePoints().allMatch(Character::isLetter) ? 1 : 0;
    }

    public static long isBlank(Scratch scratch, long text) {
        return Text.trimmedLength(Text.address(text), Text.length(text)) == 0 ? 1 : 0;
    }

    public static long stringChar(Scratch scratch, long text, long position) {
        long character = stringSubstring(scratch, text, position, 1);
        if (position < 1 || Text.length(character) == 0)
            throw new RecordError(Quoting.quote(text), "it has no character " + position);
        return Text.length(character) == 1
                ? Mem.getUnsignedByte(Text.address(character))
                : Text.string(character).codePointAt(0);
    }

    public static long charString(Scratch scratch, long code) {
        if (code < 0
                || code > Character.MAX_CODE_POINT
                || (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE)) {
            throw new RecordError(Long.toString(code), "not a character code");
        }
        return Text.of(scratch, Character.toString((int) code));
    }

    public static long stringToHex(Scratch scratch, long text) {
        return Text.of(scratch, HexFormat.of().withUpperCase().formatHex(Text.bytes(text)));
    }

    public static long stringFromHex(Scratch scratch, long text) {
        try {
            return Text.of(scratch, HexFormat.of().parseHex(Text.string(text)));
        } catch (IllegalArgumentException e) {
            throw new RecordError(Quoting.quote(text), "not pairs of hexadecimal digits");
        }
    }

    public static long editDistance(Scratch scratch, long from, long to) {
        return Spelling.distance(Text.string(from), Text.string(to));
    }
}
