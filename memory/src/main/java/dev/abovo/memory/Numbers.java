package dev.abovo.memory;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a {@link Word#NUMBER}. A narrow one holds any 17 digits with up to 30 of them after the point. A wide
 * one is a scale byte, a length byte and a two's-complement big-endian integer.
 */
public final class Numbers {
    public static final int MAX_SCALE = Word.WIDE - 1;
    public static final long ZERO = 0;
    public static final long ONE = 1L << Word.SCALE_BITS;

    private static final long MAX_DIGITS = (1L << 58) - 1;
    private static final long[] POWERS_OF_TEN = new long[19];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }

    private Numbers() {}

    /** For an exponent of 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    public static boolean fits(long digits) {
        return Long.compareUnsigned(digits + MAX_DIGITS, 2 * MAX_DIGITS) <= 0;
    }

    /** For digits that {@link #fits}. */
    public static long narrow(long digits, int scale) {
        return digits << Word.SCALE_BITS | scale;
    }

    public static long whole(long value) {
        return value << Word.SCALE_BITS;
    }

    public static long digits(long narrow) {
        return narrow >> Word.SCALE_BITS;
    }

    public static int scale(long narrow) {
        return (int) narrow & Word.WIDE;
    }

    public static long of(Scratch scratch, long digits, int scale) {
        return fits(digits) && scale <= MAX_SCALE ? narrow(digits, scale) : of(scratch, Int128.of(digits), scale);
    }

    public static long of(Scratch scratch, Int128 digits, int scale) {
        if (digits.isLong() && fits(digits.low()) && scale <= MAX_SCALE) return narrow(digits.low(), scale);
        long cell = scratch.column(Word.WIDE_BYTES / 8);
        for (int i = 0; i < Word.WIDE_BYTES / 8; i++) Mem.setWord(cell, i, 0);
        int length = digits.bitLength() / 8 + 1;
        Mem.putShort(cell, length << 8 | scale);
        digits.write(cell + 2, length);
        return Word.wide(cell);
    }

    /** The scale of any number, wide or narrow. */
    public static int places(long number) {
        return Word.isWide(number) ? Mem.getByte(Word.wideAddress(number)) : scale(number);
    }

    /** The digits of any number, with at least as many places as it has; null if they are too many. */
    public static @Nullable Int128 digits(long number, int places) {
        if (!Word.isWide(number)) return Int128.of(digits(number)).timesTenTo(places - scale(number));
        long cell = Word.wideAddress(number);
        int length = Mem.getByte(cell + 1);
        Int128 digits = length > 16 ? null : Int128.read(cell + 2, length);
        return digits == null || digits.high() == Long.MIN_VALUE ? null : digits.timesTenTo(places - Mem.getByte(cell));
    }

    /** The exact sum of any numbers. */
    public static long sum(Scratch scratch, long left, long right) {
        int places = Math.max(places(left), places(right));
        Int128 a = digits(left, places);
        Int128 b = digits(right, places);
        Int128 sum = a == null || b == null ? null : a.plus(b);
        return sum != null ? of(scratch, sum, places) : of(scratch, big(left).add(big(right)));
    }

    /** For up to 110 digits. */
    public static long of(Scratch scratch, BigDecimal value) {
        BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
        if (isNarrow(plain)) return narrow(plain.unscaledValue().longValue(), plain.scale());
        long cell = scratch.allocate(Word.WIDE_BYTES);
        Mem.write(wideBytes(plain), cell);
        return Word.wide(cell);
    }

    public static boolean isNarrow(BigDecimal value) {
        return value.scale() <= MAX_SCALE && value.unscaledValue().abs().bitLength() <= 58;
    }

    public static byte[] wideBytes(BigDecimal value) {
        byte[] digits = value.unscaledValue().toByteArray();
        return ByteBuffer.allocate(Word.WIDE_BYTES)
                .put((byte) value.scale())
                .put((byte) digits.length)
                .put(digits)
                .array();
    }

    public static BigDecimal big(long number) {
        if (!Word.isWide(number)) return BigDecimal.valueOf(digits(number), scale(number));
        long cell = Word.wideAddress(number);
        return new BigDecimal(new BigInteger(Mem.read(cell + 2, Mem.getByte(cell + 1))), Mem.getByte(cell));
    }
}
