package dev.abovo.dml.value;

import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.MathContext;

/** Binary floating point. A word holds the bits of a double. */
public final class Reals {
    private Reals() {}

    /** Minus zero and the least negative double have the bits of NULL and BAD, so both become zero. */
    public static long word(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits <= Word.BAD ? 0 : bits;
    }

    public static double value(long word) {
        return Double.longBitsToDouble(word);
    }

    private static long finite(double value) {
        if (!Double.isFinite(value)) throw new RecordError(Double.toString(value), "the result is not a finite real");
        return word(value);
    }

    public static long add(Scratch scratch, long left, long right) {
        return finite(value(left) + value(right));
    }

    public static long subtract(Scratch scratch, long left, long right) {
        return finite(value(left) - value(right));
    }

    public static long multiply(Scratch scratch, long left, long right) {
        return finite(value(left) * value(right));
    }

    public static long divide(Scratch scratch, long left, long right) {
        if (right == 0) throw new RecordError("division by zero");
        return finite(value(left) / value(right));
    }

    public static long remainder(Scratch scratch, long left, long right) {
        if (right == 0) throw new RecordError("division by zero");
        return finite(value(left) % value(right));
    }

    public static long negate(Scratch scratch, long real) {
        return word(-value(real));
    }

    public static long compare(Scratch scratch, long left, long right) {
        return Double.compare(value(left), value(right));
    }

    public static long ofNumber(Scratch scratch, long number) {
        int scale = Numbers.scale(number);
        boolean exactParts = scale <= 18 && Math.abs(Numbers.digits(number)) < 1L << 53;
        return word(
                exactParts
                        ? (double) Numbers.digits(number) / Numbers.powerOfTen(scale)
                        : Numbers.big(number).doubleValue());
    }

    /** The shortest decimal that reads back as this real. */
    public static long toNumber(Scratch scratch, long real) {
        return Decimals.limited(scratch, BigDecimal.valueOf(value(finite(value(real)))));
    }

    /** As {@link #toNumber}, for a value that came from a {@code real(4)}. */
    public static long floatToNumber(Scratch scratch, long real) {
        return Decimals.limited(scratch, new BigDecimal(Float.toString((float) value(finite(value(real))))));
    }

    /** The standard deviation of a sample, from its count, sum and sum of squares as exact numbers; zero for one value. */
    public static long deviation(Scratch scratch, long count, long sum, long squares) {
        BigDecimal n = Numbers.big(count);
        if (n.compareTo(BigDecimal.ONE) <= 0) return 0;
        BigDecimal spread = n.multiply(Numbers.big(squares))
                .subtract(Numbers.big(sum).pow(2))
                .max(BigDecimal.ZERO);
        return word(Math.sqrt(spread.divide(n.multiply(n.subtract(BigDecimal.ONE)), MathContext.DECIMAL128)
                .doubleValue()));
    }

    public static long mathPow(Scratch scratch, long base, long exponent) {
        return finite(Math.pow(value(base), value(exponent)));
    }

    public static long mathSqrt(Scratch scratch, long real) {
        return finite(Math.sqrt(value(real)));
    }

    public static long mathExp(Scratch scratch, long real) {
        return finite(Math.exp(value(real)));
    }

    public static long mathLog(Scratch scratch, long real) {
        return finite(Math.log(value(real)));
    }

    public static long mathLog10(Scratch scratch, long real) {
        return finite(Math.log10(value(real)));
    }
}
