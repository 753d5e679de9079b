package dev.abovo.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A view of bytes in one word: a 16-bit length over a 48-bit address. For 65,535 bytes or more, the address is that of
 * two longs, which hold the real address and length.
 */
public final class Text {
    /** The longest value or record. */
    public static final int MAX_LENGTH = 256 << 20;

    /** The shortest length that does not fit in the word. */
    public static final int LONG = 0xFFFF;

    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long ADDRESS = (1L << 48) - 1;
    private static final long BLANKS = ' ' * ONES;

    private Text() {}

    public static long of(Scratch scratch, long address, long length) {
        return length < LONG ? length << 48 | address : describe(scratch.allocate(16), address, length);
    }

    /** For a length known to be below {@link #LONG}. */
    public static long ofShort(long address, long length) {
        return length << 48 | address;
    }

    /** Builds a view of any length, given 16 bytes at {@code descriptor} in case it is long. */
    public static long describe(long descriptor, long address, long length) {
        if (length < LONG) return ofShort(address, length);
        Mem.putLong(descriptor, address);
        Mem.putLong(descriptor + 8, length);
        return ofShort(descriptor, LONG);
    }

    public static long of(Scratch scratch, byte[] bytes) {
        long address = scratch.allocate(bytes.length);
        Mem.write(bytes, address);
        return of(scratch, address, bytes.length);
    }

    public static long of(Scratch scratch, String string) {
        return of(scratch, string.getBytes(UTF_8));
    }

    public static int length(long text) {
        int length = (int) (text >>> 48);
        return length != LONG ? length : Mem.getInt((text & ADDRESS) + 8);
    }

    public static long address(long text) {
        return text >>> 48 != LONG ? text & ADDRESS : Mem.getLong(text & ADDRESS);
    }

    /** For a text known to be shorter than {@link #LONG}, as any positive word is. */
    public static int shortLength(long text) {
        return (int) (text >>> 48);
    }

    public static long shortAddress(long text) {
        return text & ADDRESS;
    }

    public static byte[] bytes(long text) {
        return Mem.read(address(text), length(text));
    }

    public static String string(long text) {
        return new String(bytes(text), UTF_8);
    }

    public static long copy(Scratch scratch, long text) {
        int length = length(text);
        long copy = scratch.allocate(length);
        Mem.copyLoosely(address(text), copy, length);
        return of(scratch, copy, length);
    }

    /** The first {@code length} bytes of the word at an address, for a length of 0 to 8. */
    public static long head(long address, int length) {
        return Mem.getLong(address) & ~(-1L << (length << 2) << (length << 2));
    }

    /** Sets the high bit of each byte of {@code word} that equals the same byte of {@code pattern}. */
    public static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** As {@link #matches} but cheaper, once the caller has masked it with {@link #HIGH_BITS}. Only the lowest bit is sure. */
    private static long firstMatch(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - ONES) & ~difference;
    }

    /** The address of the first {@code value} before {@code end}, or {@code end}. */
    public static long find(long from, long end, int value) {
        long pattern = (value & 0xFF) * ONES;
        for (long at = from; at < end; at += 8) {
            long found = firstMatch(Mem.getLong(at), pattern) & HIGH_BITS;
            if (found != 0) return Math.min(end, at + (Long.numberOfTrailingZeros(found) >> 3));
        }
        return end;
    }

    /** Whether the bytes include either of two, each given repeated through a word. */
    public static boolean holdsEither(long address, int length, long first, long second) {
        if (length > 8) return longHoldsEither(address, length, first, second);
        long word = Mem.getLong(address);
        return Long.numberOfTrailingZeros((firstMatch(word, first) | firstMatch(word, second)) & HIGH_BITS)
                < 8 * length;
    }

    private static boolean longHoldsEither(long address, int length, long first, long second) {
        long found = 0;
        for (long at = address + length - 8; ; at = Math.max(address, at - 8)) {
            long word = Mem.getLong(at);
            found |= firstMatch(word, first) | firstMatch(word, second);
            if (at == address) return (found & HIGH_BITS) != 0;
        }
    }

    /** The address of the first whole {@code needle} before {@code end}, or -1. */
    public static long search(long from, long end, long needle) {
        int length = length(needle);
        if (length == 0) return from <= end ? from : -1;
        long start = address(needle);
        long last = end - length + 1;
        for (long at = from; (at = find(at, last, Mem.getByte(start))) < last; at++) {
            if (length == 1 || equal(at, start, length)) return at;
        }
        return -1;
    }

    // Below, short values take a path without a loop: the JIT prepares each loop for many rounds, which is dear.

    public static int leadingBlanks(long address, int length) {
        long others = Mem.getLong(address) ^ BLANKS;
        return others != 0
                ? Math.min(length, Long.numberOfTrailingZeros(others) >> 3)
                : manyLeadingBlanks(address, length);
    }

    private static int manyLeadingBlanks(long address, int length) {
        for (int at = 0; at < length; at += 8) {
            long others = Mem.getLong(address + at) ^ BLANKS;
            if (others != 0) return Math.min(length, at + (Long.numberOfTrailingZeros(others) >> 3));
        }
        return length;
    }

    /** The length without trailing blanks. */
    public static int trimmedLength(long address, int length) {
        return length == 0 || Mem.getByte(address + length - 1) != ' '
                ? length
                : withoutTrailingBlanks(address, length);
    }

    private static int withoutTrailingBlanks(long address, int length) {
        int kept = length;
        for (; kept >= 8; kept -= 8) {
            long others = Mem.getLong(address + kept - 8) ^ BLANKS;
            if (others != 0) return kept - (Long.numberOfLeadingZeros(others) >> 3);
        }
        long others = (Mem.getLong(address) ^ BLANKS) & ~(-1L << (kept << 3));
        return 8 - (Long.numberOfLeadingZeros(others) >> 3);
    }

    public static boolean isAscii(long address, int length) {
        long all = 0;
        int at = 0;
        for (; at + 8 <= length; at += 8) {
            all |= Mem.getLong(address + at);
        }
        return ((all | head(address + at, length - at)) & HIGH_BITS) == 0;
    }

    public static boolean equal(long left, long right) {
        int length = length(left);
        return length == length(right) && equal(address(left), address(right), length);
    }

    public static boolean equal(long left, long right, int length) {
        long difference = Mem.getLong(left) ^ Mem.getLong(right);
        if (length <= 8) return Long.numberOfTrailingZeros(difference) >= 8 * length;
        if (difference != 0) return false;
        return length <= 16
                ? Mem.getLong(left + length - 8) == Mem.getLong(right + length - 8)
                : equalAfterFirstWord(left, right, length);
    }

    private static boolean equalAfterFirstWord(long left, long right, int length) {
        for (int at = 8; at + 8 < length; at += 8) {
            if (Mem.getLong(left + at) != Mem.getLong(right + at)) return false;
        }
        return Mem.getLong(left + length - 8) == Mem.getLong(right + length - 8);
    }

    public static int compare(long left, long right) {
        return compare(address(left), length(left), address(right), length(right));
    }

    /** Unsigned byte order; a prefix comes first. */
    public static int compare(long left, int leftLength, long right, int rightLength) {
        int shared = Math.min(leftLength, rightLength);
        long first = Mem.getLong(left);
        long second = Mem.getLong(right);
        int differing = Long.numberOfTrailingZeros(first ^ second) & ~7;
        if (differing >> 3 >= shared) return leftLength - rightLength;
        return differing < 64
                ? (int) (first >>> differing & 0xFF) - (int) (second >>> differing & 0xFF)
                : compareAfterFirstWord(left, leftLength, right, rightLength);
    }

    private static int compareAfterFirstWord(long left, int leftLength, long right, int rightLength) {
        int shared = Math.min(leftLength, rightLength);
        for (int at = 8; at < shared; at += 8) {
            long a = Mem.getLong(left + at);
            long b = Mem.getLong(right + at);
            if (a != b) {
                int bit = Long.numberOfTrailingZeros(a ^ b) & ~7;
                if (at + (bit >> 3) >= shared) break;
                return (int) (a >>> bit & 0xFF) - (int) (b >>> bit & 0xFF);
            }
        }
        return leftLength - rightLength;
    }
}
