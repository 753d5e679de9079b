package dev.abovo.memory;

import org.jspecify.annotations.Nullable;

/**
 * A signed integer of 128 bits, which holds any 38 digits at a small part of {@link BigInteger}'s cost. An operation
 * whose result may not fit gives null.
 */
public record Int128(long high, long low) {
    private static final Int128 TEN_TO_38 = new Int128(0x4B3B4CA85A86C47AL, 0x098A224000000000L);
    private static final long HALF = 0xFFFFFFFFL;

    /** A quotient that is cut towards zero, and the size of what is left. */
    public record Quotient(Int128 whole, long rest) {}

    public static Int128 of(long value) {
        return new Int128(value >> 63, value);
    }

    public boolean isLong() {
        return high == low >> 63;
    }

    public boolean isNegative() {
        return high < 0;
    }

    public boolean hasAtMost38Digits() {
        return abs().compare(TEN_TO_38) < 0;
    }

    /** The bits that it takes beside its sign, as {@link BigInteger#bitLength} counts them. */
    public int bitLength() {
        long sign = high >> 63;
        return high != sign ? 128 - Long.numberOfLeadingZeros(high ^ sign) : 64 - Long.numberOfLeadingZeros(low ^ sign);
    }

    public int compare(Int128 other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    public Int128 negate() {
        return negateIf(-1);
    }

    public Int128 abs() {
        return negateIf(high >> 63);
    }

    /** The sign is zero or all ones. */
    public Int128 negateIf(long sign) {
        return new Int128((high ^ sign) + (low == 0 ? sign & 1 : 0), (low ^ sign) - sign);
    }

    public @Nullable Int128 plus(Int128 other) {
        long sumLow = low + other.low;
        long sumHigh = high + other.high + ((low & other.low | (low | other.low) & ~sumLow) >>> 63);
        // The least value is left out, so that every one can be negated.
        return ((high ^ sumHigh) & (other.high ^ sumHigh)) < 0 || sumHigh == Long.MIN_VALUE
                ? null
                : new Int128(sumHigh, sumLow);
    }

    public @Nullable Int128 times(long factor) {
        Int128 size = abs();
        long by = Math.abs(factor);
        long upper = size.high * by;
        long productHigh = upper + Math.unsignedMultiplyHigh(size.low, by);
        if (Math.unsignedMultiplyHigh(size.high, by) != 0 || (upper | productHigh) < 0) return null;
        return new Int128(productHigh, size.low * by).negateIf((high ^ factor) >> 63);
    }

    public @Nullable Int128 timesTenTo(int exponent) {
        if (exponent == 0) return this;
        Int128 product = times(Numbers.powerOfTen(Math.min(exponent, 18)));
        return product == null || exponent <= 18 ? product : product.timesTenTo(exponent - 18);
    }

    /** For a positive divisor. */
    public Quotient divide(long divisor) {
        Int128 size = abs();
        long quotientLow = divide(size.high % divisor, size.low, divisor);
        return new Quotient(
                new Int128(size.high / divisor, quotientLow).negateIf(high >> 63), size.low - quotientLow * divisor);
    }

    /** Long division in base 2^32, for a high word that is below the divisor. */
    private static long divide(long high, long low, long divisor) {
        if (high == 0) return Long.divideUnsigned(low, divisor);
        int shift = Long.numberOfLeadingZeros(divisor);
        long full = divisor << shift;
        long top = high << shift | low >>> -shift;
        long rest = low << shift;
        long first = digit(top, rest >>> 32, full);
        return first << 32 | digit((top << 32 | rest >>> 32) - first * full, rest & HALF, full);
    }

    /** With the divisor's top bit set, a guess from its upper half is at most two too large. */
    private static long digit(long top, long next, long divisor) {
        long guess = Math.min(Long.divideUnsigned(top, divisor >>> 32), HALF);
        Int128 dividend = new Int128(top >>> 32, top << 32 | next);
        while (new Int128(Math.unsignedMultiplyHigh(guess, divisor), guess * divisor).compare(dividend) > 0) guess--;
        return guess;
    }

    /** Reads one to sixteen bytes of two's complement, big-endian. */
    static Int128 read(long address, int length) {
        long first = Long.reverseBytes(Mem.getLong(address));
        return length <= 8
                ? of(first >> -8 * length)
                : new Int128(first >> -8 * length, Long.reverseBytes(Mem.getLong(address + length - 8)));
    }

    /** Writes its last bytes, up to sixteen and big-endian, and then zeros up to the eighth. */
    public void write(long address, int length) {
        Mem.putLong(address, Long.reverseBytes((length <= 8 ? low : high) << -8 * length));
        if (length > 8) Mem.putLong(address + length - 8, Long.reverseBytes(low));
    }
}
