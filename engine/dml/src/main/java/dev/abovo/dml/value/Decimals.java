package dev.abovo.dml.value;

import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Exact arithmetic on {@link Numbers}: on longs while they suffice, and by {@link WideDecimals} beyond. */
public final class Decimals {
    public static final int MAX_DIGITS = 38;

    private static final int QUOTIENT_SCALE = 18;
    private static final long OVERFLOW = Long.MIN_VALUE;

    private Decimals() {}

    /** Digits times ten to a power, or {@link #OVERFLOW} if that may not leave a spare bit. */
    private static long shift(long digits, int exponent) {
        if (exponent > 18) return OVERFLOW;
        long power = Numbers.powerOfTen(exponent);
        long product = digits * power;
        return Math.multiplyHigh(digits, power) == product >> 62 && product >> 62 == product >> 63 ? product : OVERFLOW;
    }

    /** The sum if it is narrow, and otherwise {@link Word#BAD}. */
    public static long tryAdd(long left, long right) {
        int difference = Numbers.scale(left) - Numbers.scale(right);
        long a = Numbers.digits(left);
        long b = Numbers.digits(right);
        if (difference == 0)
            return !Word.isWide(left) && Numbers.fits(a + b) ? Numbers.narrow(a + b, Numbers.scale(left)) : Word.BAD;
        // Scaling 32 bits up by seven digits leaves room to spare, so the common case needs no check of its own.
        if (difference < 0 && difference >= -7 && a == (int) a && b == (int) b && !Word.isWide(right))
            return right + Numbers.whole(a * Numbers.powerOfTen(-difference));
        if (difference > 0 && difference <= 7 && a == (int) a && b == (int) b && !Word.isWide(left))
            return left + Numbers.whole(b * Numbers.powerOfTen(difference));
        return tryAddLarge(left, right);
    }

    private static long tryAddLarge(long left, long right) {
        int leftScale = Numbers.scale(left);
        int rightScale = Numbers.scale(right);
        int scale = Math.max(leftScale, rightScale);
        long a = Numbers.digits(left);
        long b = Numbers.digits(right);
        if (leftScale < rightScale) {
            a = shift(a, rightScale - leftScale);
        } else if (leftScale > rightScale) {
            b = shift(b, leftScale - rightScale);
        }
        return scale != Word.WIDE && Numbers.fits(a + b) ? Numbers.narrow(a + b, scale) : Word.BAD;
    }

    public static long add(Scratch scratch, long left, long right) {
        long sum = tryAdd(left, right);
        return sum != Word.BAD ? sum : addWide(scratch, left, right);
    }

    private static long addWide(Scratch scratch, long left, long right) {
        return limit(scratch, Numbers.sum(scratch, left, right));
    }

    public static long subtract(Scratch scratch, long left, long right) {
        return add(scratch, left, negate(scratch, right));
    }

    public static long negate(Scratch scratch, long value) {
        return Word.isWide(value)
                ? WideDecimals.negate(scratch, value)
                : Numbers.narrow(-Numbers.digits(value), Numbers.scale(value));
    }

    public static long multiply(Scratch scratch, long left, long right) {
        int scale = Numbers.scale(left) + Numbers.scale(right);
        long product = Numbers.digits(left) * Numbers.digits(right);
        boolean exact = Math.multiplyHigh(Numbers.digits(left), Numbers.digits(right)) == product >> 63;
        return exact && scale <= Numbers.MAX_SCALE && Numbers.fits(product)
                ? Numbers.narrow(product, scale)
                : WideDecimals.multiply(scratch, left, right);
    }

    public static long divide(Scratch scratch, long left, long right) {
        requireNonZero(right);
        int scale = Numbers.scale(left) - Numbers.scale(right) + 6;
        if (!Word.isWide(left) && !Word.isWide(right) && scale >= 0 && scale <= QUOTIENT_SCALE) {
            long dividend = shift(Numbers.digits(left), 6);
            long quotient = dividend / Numbers.digits(right);
            if (dividend != OVERFLOW && quotient * Numbers.digits(right) == dividend)
                return shortest(scratch, Numbers.of(scratch, quotient, scale));
        }
        return WideDecimals.divide(scratch, left, right, QUOTIENT_SCALE);
    }

    /** The same as rounding the result of {@link #divide} to fewer than 18 places, without making all 18. */
    public static long divideAndRound(Scratch scratch, long left, long right, long scale) {
        requireNonZero(right);
        int exponent = (int) scale + Numbers.scale(right) - Numbers.scale(left);
        if (!Word.isWide(left) && !Word.isWide(right)) {
            long dividend = shift(Numbers.digits(left), Math.max(exponent, 0));
            long divisor = shift(Numbers.digits(right), Math.max(-exponent, 0));
            if (dividend != OVERFLOW && divisor != OVERFLOW)
                return Numbers.of(scratch, roundedQuotient(dividend, divisor, RoundingMode.HALF_UP), (int) scale);
        }
        return rescale(scratch, divide(scratch, left, right), (int) scale, RoundingMode.HALF_UP);
    }

    /** Integer division, which truncates. */
    public static long quotient(Scratch scratch, long left, long right) {
        requireNonZero(right);
        if (Numbers.scale(left | right) == 0) return Numbers.whole(left / right);
        return WideDecimals.divide(scratch, left, right, 0);
    }

    public static long remainder(Scratch scratch, long left, long right) {
        requireNonZero(right);
        if (Numbers.scale(left | right) == 0) return Numbers.whole(Numbers.digits(left) % Numbers.digits(right));
        return limited(scratch, Numbers.big(left).remainder(Numbers.big(right)));
    }

    private static void requireNonZero(long divisor) {
        if (signum(divisor) == 0) throw new RecordError("division by zero");
    }

    public static int signum(long value) {
        return Word.isWide(value) ? WideDecimals.compare(value, Numbers.ZERO) : Long.signum(Numbers.digits(value));
    }

    /** Negative, zero or positive. */
    public static long compare(long left, long right) {
        return Numbers.scale(left ^ right) == 0 && !Word.isWide(left)
                ? Numbers.digits(left) - Numbers.digits(right)
                : compareUnlike(left, right);
    }

    private static long compareUnlike(long left, long right) {
        int leftScale = Numbers.scale(left);
        int rightScale = Numbers.scale(right);
        int scale = Math.max(leftScale, rightScale);
        long a = shift(Numbers.digits(left), scale - leftScale);
        long b = shift(Numbers.digits(right), scale - rightScale);
        return scale != Word.WIDE && a != OVERFLOW && b != OVERFLOW ? a - b : WideDecimals.compare(left, right);
    }

    /** The value with exactly this many places; a negative number rounds to tens, hundreds and so on. */
    public static long rescale(Scratch scratch, long value, int scale, RoundingMode mode) {
        int current = Numbers.scale(value);
        if (current != Word.WIDE && scale >= 0 && scale <= Numbers.MAX_SCALE) {
            if (current == scale) return value;
            long digits = OVERFLOW;
            if (current < scale) {
                digits = shift(Numbers.digits(value), scale - current);
            } else if (current - scale <= 18) {
                digits = roundedQuotient(Numbers.digits(value), Numbers.powerOfTen(current - scale), mode);
            }
            if (Numbers.fits(digits)) return Numbers.narrow(digits, scale);
        }
        return WideDecimals.rescale(scratch, value, scale, mode);
    }

    private static long roundedQuotient(long dividend, long divisor, RoundingMode mode) {
        long quotient = dividend / divisor;
        return quotient
                + rounding(
                        quotient,
                        Math.abs(dividend - quotient * divisor),
                        Math.abs(divisor),
                        (dividend ^ divisor) >> 63 | 1,
                        mode);
    }

    /** What to add to a quotient that was cut, given the sizes of the rest and the divisor: its sign, or zero. */
    static long rounding(long quotient, long rest, long divisor, long sign, RoundingMode mode) {
        if (mode == RoundingMode.HALF_UP) return sign & ~((2 * rest - divisor) >> 63);
        boolean away = rest != 0
                && switch (mode) {
                    case UP -> true;
                    case FLOOR -> sign < 0;
                    case CEILING -> sign > 0;
                    case HALF_EVEN -> 2 * rest + (quotient & 1) > divisor;
                    default -> false;
                };
        return away ? sign : 0;
    }

    /** Without trailing zeros after the point. */
    public static long shortest(Scratch scratch, long value) {
        if (Word.isWide(value)) return WideDecimals.shortest(scratch, value);
        long digits = Numbers.digits(value);
        int scale = Numbers.scale(value);
        for (; scale > 0 && digits % 10 == 0; scale--) digits /= 10;
        return Numbers.narrow(digits, scale);
    }

    /** Keeps 38 digits: the fraction is rounded, and a whole part that is longer is an error. */
    public static long limited(Scratch scratch, BigDecimal value) {
        int wholeDigits = Math.max(0, value.precision() - value.scale());
        if (wholeDigits > MAX_DIGITS && value.signum() != 0) {
            throw new RecordError(
                    value.round(MathContext.DECIMAL64).toString(),
                    "overflow: a decimal holds " + MAX_DIGITS + " digits");
        }
        int room = Math.max(0, MAX_DIGITS - wholeDigits);
        return value.scale() <= room
                ? Numbers.of(scratch, value)
                : limited(scratch, value.setScale(room, RoundingMode.HALF_UP));
    }

    public static long limit(Scratch scratch, long value) {
        return Word.isWide(value) ? WideDecimals.limit(scratch, value) : value;
    }

    public static long truncate(Scratch scratch, long value) {
        return Numbers.scale(value) == 0 ? value : rescale(scratch, value, 0, RoundingMode.DOWN);
    }

    /** The whole part, as a plain long. */
    public static long toLong(Scratch scratch, long value) {
        long whole = truncate(scratch, value);
        if (!Word.isWide(whole)) return Numbers.digits(whole);
        BigInteger big = Numbers.big(whole).toBigInteger();
        if (big.bitLength() > 63) throw new RecordError(big.toString(), "too large for a 64-bit integer");
        return big.longValue();
    }

    public static long ofLong(Scratch scratch, long value) {
        return Numbers.of(scratch, value, 0);
    }

    public static String show(long value) {
        return Numbers.big(value).toPlainString();
    }
}
