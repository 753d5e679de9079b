package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;

/** Reads and writes decimal numbers as text, eight digits at a time. */
public final class DecimalText {
    private static final long ZEROS = '0' * Text.ONES;
    /** Added to a byte, sets its high bit if it is above nine. */
    private static final long DIGIT_LIMITS = 0x76 * Text.ONES;

    private static final long EIGHT_DIGITS = 100_000_000;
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
        int pointBit = 56 - 8 * scale;
        long template = scale == 0 ? ZEROS : ZEROS ^ (long) ('.' ^ '0') << pointBit;
        long limits = scale == 0 ? DIGIT_LIMITS : DIGIT_LIMITS | 0x7FL << pointBit;
        long before = scale == 0 ? 0 : (1L << pointBit) - 1;
        boolean plain = true;
        int misses = 0;
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            int length = Text.shortLength(text);
            if (length <= 8 && length > scale) {
                int unused = 64 - 8 * length;
                long digits = (Mem.getLong(Text.shortAddress(text)) ^ template >>> unused) << unused;
                if ((((digits + limits) | digits) & Text.HIGH_BITS) == 0) {
                    Mem.setWord(numbers, row, Numbers.narrow(value(digits + 255 * (digits & before)), scale));
                    continue;
                }
            }
            if (length > 8 && ++misses > 8 + row / 16)
                return parseLonger(texts, numbers, row, rows, scale, template, limits, before) && plain;
            long number = parsePlain(text);
            if (number == Word.BAD) plain = false;
            Mem.setWord(numbers, row, number);
        }
        return plain;
    }

    /** The same for the rest of a column in which many numbers take two words. */
    private static boolean parseLonger(
            long texts, long numbers, int from, int rows, int scale, long template, long limits, long before) {
        long unit = scale == 0 ? EIGHT_DIGITS : EIGHT_DIGITS / 10;
        boolean plain = true;
        for (int row = from; row < rows; row++) {
            long text = Mem.word(texts, row);
            int length = Text.shortLength(text);
            long address = Text.shortAddress(text);
            if (length <= 16 && length > scale) {
                int leading = (length - 8) & ~((length - 8) >> 31);
                int unused = 64 - 8 * (length - leading);
                long high = (Mem.getLong(address) ^ ZEROS) << (32 - 4 * leading) << (32 - 4 * leading);
                long low = (Mem.getLong(address + leading) ^ template >>> unused) << unused;
                if ((nonDigits(high) | (((low + limits) | low) & Text.HIGH_BITS)) == 0) {
                    Mem.setWord(
                            numbers,
                            row,
                            Numbers.narrow(value(high) * unit + value(low + 255 * (low & before)), scale));
                    continue;
                }
            }
            long number = parsePlain(text);
            if (number == Word.BAD) plain = false;
            Mem.setWord(numbers, row, number);
        }
        return plain;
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
                ? format(number, scratch.allocate(ROOM) + 17, true)
                : Text.of(scratch, Decimals.show(number));
    }

    private static boolean isShort(long number) {
        return Numbers.scale(number) < 8 && Math.abs(Numbers.digits(number)) < EIGHT_DIGITS * EIGHT_DIGITS;
    }

    /** Formats a column, in which NULL stays NULL. */
    static long formatAll(Scratch scratch, long numbers, int rows) {
        long texts = scratch.column(rows);
        long end = scratch.allocate((long) ROOM * rows) + 17;
        // Where lengths are mixed, always making sixteen digits is cheaper than guessing wrong.
        boolean sixteen = false;
        for (int row = 0; row < rows; row++, end += ROOM) {
            long number = Mem.word(numbers, row);
            sixteen |= Math.abs(Numbers.digits(number)) >= EIGHT_DIGITS;
            Mem.setWord(
                    texts,
                    row,
                    isShort(number)
                            ? format(number, end, sixteen)
                            : number == Word.NULL ? number : Text.of(scratch, Decimals.show(number)));
        }
        return texts;
    }

    /** Writes eight or sixteen digits that end here, then moves the fraction up for its point. */
    private static long format(long number, long digitsEnd, boolean sixteen) {
        int scale = Numbers.scale(number);
        long digits = Numbers.digits(number);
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

    /** The eight digits of a number, the first in the lowest byte. */
    private static long spread(long value) {
        long high = value * 109_951_163 >>> 40;
        long fours = high | (value - high * 10_000) << 32;
        long hundreds = fours * 10_486 >>> 20 & 0x0000007F0000007FL;
        return splitPairs(hundreds | (fours - hundreds * 100) << 16);
    }

    /** Turns four 16-bit numbers below 100 into two digits each. */
    static long splitPairs(long pairs) {
        long tens = pairs * 103 >>> 10 & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}
