package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;

/** Reads and writes decimal numbers as text, eight digits at a time. */
public final class DecimalText {
    static final long ZEROS = '0' * Text.ONES;
    /** Added to a byte, sets its high bit if it is above nine. */
    private static final long DIGIT_LIMITS = 0x76 * Text.ONES;

    private static final long EIGHT_DIGITS = 100_000_000;
    static final long SIXTEEN_DIGITS = EIGHT_DIGITS * EIGHT_DIGITS;
    /** A sign, sixteen digits, and a word for the point and the fraction. */
    private static final int ROOM = 24;

    private static final int MAX_TEXT = 4096;

    private DecimalText() {}

    /** The number, or {@link Word#BAD}. Blanks around it, a sign and an exponent are accepted. */
    public static long parse(Scratch scratch, long text) {
        long number = parsePlain(text);
        return number != Word.BAD ? number : parseAny(scratch, text);
    }

    /**
     * Parses a column on the guess that its numbers are short and have the scale of the first, which spares looking for
     * the point. Returns false if it has left BAD for any text that is not plain. The two columns may be the same.
     */
    static boolean parseAll(long texts, long numbers, int rows) {
        long first = rows == 0 ? Word.BAD : parsePlain(Mem.word(texts, 0));
        int scale = first == Word.BAD ? 0 : Numbers.scale(first);
        boolean plain = true;
        int row = 0;
        // Each guess is dropped once it fails often. Their loops call nothing, so that all stays in registers.
        for (int guess = 0, misses = 0; row < rows; row++) {
            if (guess < 2) {
                row = guess == 0
                        ? parseShort(texts, numbers, row, rows, scale)
                        : parseLonger(texts, numbers, row, rows, scale);
                if (row == rows) break;
                if (++misses > 8 + row / 16) {
                    guess++;
                    misses = 0;
                }
            }
            long number = parsePlain(Mem.word(texts, row));
            if (number == Word.BAD) plain = false;
            Mem.setWord(numbers, row, number);
        }
        return plain;
    }

    /** Parses unsigned numbers of one word, and returns the first row that is something else. */
    private static int parseShort(long texts, long numbers, int from, int rows, int scale) {
        long point = point(scale);
        long limits = limits(scale);
        long before = beforePoint(scale);
        long toNumbers = numbers - texts;
        long at = texts + 8L * from;
        for (long end = texts + 8L * rows; at < end; at += 8) {
            long text = Mem.getLong(at);
            int unused = 64 - 8 * Text.shortLength(text);
            if (Integer.compareUnsigned(unused, 64) >= 0) break;
            long digits = (Mem.getLong(Text.shortAddress(text)) ^ ZEROS) << unused ^ point;
            if ((((digits + limits) | digits) & Text.HIGH_BITS) != 0) break;
            Mem.putLong(at + toNumbers, Numbers.narrow(value(digits + 255 * (digits & before)), scale));
        }
        return (int) ((at - texts) >> 3);
    }

    /** The same for numbers of up to two words, after any minus. */
    private static int parseLonger(long texts, long numbers, int from, int rows, int scale) {
        long point = point(scale);
        long limits = limits(scale);
        long before = beforePoint(scale);
        long unit = scale == 0 ? EIGHT_DIGITS : EIGHT_DIGITS / 10;
        int row = from;
        for (; row < rows; row++) {
            long text = Mem.word(texts, row);
            if (text < 0) break;
            long minus = ((Mem.getUnsignedByte(Text.shortAddress(text)) ^ '-') - 1L) >> 63;
            long address = Text.shortAddress(text) - minus;
            int length = Text.shortLength(text) + (int) minus;
            if (Integer.compareUnsigned(length - 1, 16) >= 0) break;
            int leading = (length - 8) & ~((length - 8) >> 31);
            long high = (Mem.getLong(address) ^ ZEROS) << (32 - 4 * leading) << (32 - 4 * leading);
            long low = (Mem.getLong(address + leading) ^ ZEROS) << 8 * (leading - length) ^ point;
            if ((((high + DIGIT_LIMITS) | high | (low + limits) | low) & Text.HIGH_BITS) != 0) break;
            long magnitude = value(high) * unit + value(low + 255 * (low & before));
            Mem.setWord(numbers, row, Numbers.narrow((magnitude ^ minus) - minus, scale));
        }
        return row;
    }

    /** What turns the point into a zero, in the last word of a number with this scale. */
    private static long point(int scale) {
        return scale == 0 ? 0 : (long) ('.' ^ '0') << 56 - 8 * scale;
    }

    private static long limits(int scale) {
        return scale == 0 ? DIGIT_LIMITS : DIGIT_LIMITS | 0x7FL << 56 - 8 * scale;
    }

    private static long beforePoint(int scale) {
        return scale == 0 ? 0 : (1L << 56 - 8 * scale) - 1;
    }

    /** A negative word is NULL or a very long text, and neither is plain. */
    private static long parsePlain(long text) {
        return text < 0 ? Word.BAD : parsePlain(Text.shortAddress(text), Text.shortLength(text));
    }

    /** An optional minus and up to 16 characters with any point among the last eight; BAD for all else. */
    private static long parsePlain(long address, int length) {
        long minus = ((Mem.getUnsignedByte(address) ^ '-') - 1L) >> 63;
        long start = address - minus;
        int count = length + (int) minus;
        long high = 0;
        if (Integer.compareUnsigned(count - 1, 8) >= 0) {
            if (count <= 0 || count > 16) return Word.BAD;
            long leading = (Mem.getLong(start) ^ ZEROS) << (128 - 8 * count);
            if (nonDigits(leading) != 0) return Word.BAD;
            high = value(leading);
            start += count - 8;
            count = 8;
        }
        long last = (Mem.getLong(start) ^ ZEROS) << (64 - 8 * count);
        long others = nonDigits(last);
        if (others == 0) return Numbers.narrow(((high * EIGHT_DIGITS + value(last)) ^ minus) - minus, 0);
        int pointBit = Long.numberOfTrailingZeros(others) - 7;
        long before = (1L << pointBit) - 1;
        if ((others & (others - 1)) != 0 || (last >>> pointBit & 0xFF) != ('.' ^ '0') || count == 1) return Word.BAD;
        long digits = high * (EIGHT_DIGITS / 10) + value((last & before) << 8 | (last & ~before << 8));
        return Numbers.narrow((digits ^ minus) - minus, 7 - (pointBit >> 3));
    }

    static long nonDigits(long digits) {
        return ((digits + DIGIT_LIMITS) | digits) & Text.HIGH_BITS;
    }

    /** The value of eight digits, the first in the lowest byte. */
    static long value(long digits) {
        long pairs = (digits * (10 << 8 | 1)) >>> 8 & 0x00FF00FF00FF00FFL;
        long fours = (pairs * (100 << 16 | 1)) >>> 16 & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    static long parseAny(Scratch scratch, long text) {
        if (text == Word.NULL) return text;
        int blanks = Text.leadingBlanks(Text.address(text), Text.length(text));
        long start = Text.address(text) + blanks;
        int length = Text.trimmedLength(start, Text.length(text) - blanks);
        if (length == 0 || length > MAX_TEXT) return Word.BAD;
        long number = parsePlain(start, length);
        if (number == Word.BAD) number = WideText.parse(scratch, start, length);
        if (number != Word.BAD) return number;
        char[] characters = new char[length];
        for (int i = 0; i < length; i++) {
            characters[i] = (char) Mem.getUnsignedByte(start + i);
            if ("0123456789.+-eE".indexOf(characters[i]) < 0) return Word.BAD;
        }
        try {
            BigDecimal value = new BigDecimal(characters);
            return Math.abs((long) value.scale()) > MAX_TEXT ? Word.BAD : Decimals.limited(scratch, value);
        } catch (NumberFormatException | RecordError invalid) {
            return Word.BAD;
        }
    }

    /** The number with all its places, and a minus if it is negative. */
    public static long format(Scratch scratch, long number) {
        return isShort(number)
                ? format(Numbers.digits(number), Numbers.scale(number), scratch.allocate(ROOM) + 17, true)
                : WideText.format(scratch, number);
    }

    private static boolean isShort(long number) {
        return Numbers.scale(number) < 8 && Math.abs(Numbers.digits(number)) < SIXTEEN_DIGITS;
    }

    /** Formats a column, in which NULL stays NULL. */
    static long formatAll(Scratch scratch, long numbers, int rows) {
        long texts = scratch.column(rows);
        long ends = scratch.allocate((long) ROOM * rows) + 17;
        // Where lengths are mixed, always making sixteen digits is cheaper than guessing wrong.
        boolean sixteen = false;
        for (int row = 0; row < rows; ) {
            long number = Mem.word(numbers, row);
            if (isShort(number)) {
                sixteen |= Math.abs(Numbers.digits(number)) >= EIGHT_DIGITS;
                row = formatAlike(numbers, texts, ends, row, rows, sixteen);
            } else {
                Mem.setWord(texts, row++, number == Word.NULL ? number : WideText.format(scratch, number));
            }
        }
        return texts;
    }

    /** Formats numbers that have the scale of the first and no more digits than asked; returns the row after them. */
    private static int formatAlike(long numbers, long texts, long ends, int from, int rows, boolean sixteen) {
        int scale = Numbers.scale(Mem.word(numbers, from));
        long limit = sixteen ? SIXTEEN_DIGITS : EIGHT_DIGITS;
        int row = from;
        for (long end = ends + (long) ROOM * from; row < rows; row++, end += ROOM) {
            long number = Mem.word(numbers, row);
            if (Numbers.scale(number) != scale || Math.abs(Numbers.digits(number)) >= limit) break;
            Mem.setWord(texts, row, format(Numbers.digits(number), scale, end, sixteen));
        }
        return row;
    }

    /** Writes eight or sixteen digits that end here, then moves the fraction up for its point. */
    private static long format(long digits, int scale, long digitsEnd, boolean sixteen) {
        long magnitude = Math.abs(digits);
        long end = digitsEnd;
        long upper = sixteen ? magnitude / EIGHT_DIGITS : 0;
        long low = spread(magnitude - upper * EIGHT_DIGITS);
        int zeroBits = Long.numberOfTrailingZeros(low) + 64;
        if (sixteen) {
            long high = spread(upper);
            Mem.putLong(end - 16, high | ZEROS);
            int highZeros = Long.numberOfTrailingZeros(high);
            zeroBits = highZeros + ((zeroBits - 64) & -(highZeros >> 6));
        }
        long start = end - Math.max(scale + 1, 16 - (zeroBits >> 3));
        Mem.putLong(end - 8, low | ZEROS);
        if (scale > 0) Mem.putLong(end++ - scale, (low | ZEROS) >>> (64 - 8 * scale) << 8 | '.');
        Mem.putByte(start - 1, '-');
        start += digits >> 63;
        return Text.ofShort(start, end - start);
    }

    static void putSixteen(long at, long value) {
        Mem.putLong(at, spread(value / EIGHT_DIGITS) | ZEROS);
        Mem.putLong(at + 8, spread(value % EIGHT_DIGITS) | ZEROS);
    }

    /** The eight digits of a number, the first in the lowest byte. */
    private static long spread(long value) {
        long high = value * 109_951_163 >>> 40;
        return Mem.getInt(FourDigits.TABLE + 4 * high)
                | (long) Mem.getInt(FourDigits.TABLE + 4 * (value - high * 10_000)) << 32;
    }

    /** The digits of each number below ten thousand, as an int. Made only if a job writes numbers. */
    private static final class FourDigits {
        private static final PinnedText MEMORY = new PinnedText(digits());
        static final long TABLE = MEMORY.address();

        private static byte[] digits() {
            byte[] table = new byte[40_000];
            // Each place repeats the numbers so far nine times, with another digit in front.
            for (int place = 3, known = 4; place >= 0; place--, known *= 10) {
                for (int digit = 1; digit < 10; digit++) {
                    System.arraycopy(table, 0, table, digit * known, known);
                    for (int at = digit * known + place; at < (digit + 1) * known; at += 4) table[at] = (byte) digit;
                }
            }
            return table;
        }
    }

    /** Turns four 16-bit numbers below 100 into two digits each. */
    static long splitPairs(long pairs) {
        long tens = pairs * 103 >>> 10 & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}
