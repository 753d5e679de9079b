package dev.abovo.dml.value;

import dev.abovo.memory.Int128;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of {@link Decimals} on numbers that are too long for a word: in 128 bits where they suffice, and
 * otherwise on {@link BigDecimal}.
 */
final class WideDecimals {
    private WideDecimals() {}

    private static @Nullable Int128 digits(long number) {
        return Numbers.digits(number, Numbers.places(number));
    }

    /** Whether digits exist, and need no rounding to stay within the limit. */
    private static boolean isWithinLimit(Int128 digits, int places) {
        return places <= Decimals.MAX_DIGITS && digits.hasAtMost38Digits();
    }

    static long limit(Scratch scratch, long value) {
        Int128 digits = digits(value);
        return digits != null && isWithinLimit(digits, Numbers.places(value))
                ? value
                : Decimals.limited(scratch, Numbers.big(value));
    }

    static long negate(Scratch scratch, long value) {
        Int128 digits = digits(value);
        return digits != null
                ? Numbers.of(scratch, digits.negate(), Numbers.places(value))
                : Numbers.of(scratch, Numbers.big(value).negate());
    }

    static long multiply(Scratch scratch, long left, long right) {
        Int128 a = digits(left);
        Int128 b = digits(right);
        Int128 product =
                a == null || b == null ? null : b.isLong() ? a.times(b.low()) : a.isLong() ? b.times(a.low()) : null;
        int places = Numbers.places(left) + Numbers.places(right);
        return product != null && isWithinLimit(product, places)
                ? Numbers.of(scratch, product, places)
                : Decimals.limited(scratch, Numbers.big(left).multiply(Numbers.big(right)));
    }

    /** The quotient, cut at so many places. */
    static long divide(Scratch scratch, long left, long right, int places) {
        int needed = places + Numbers.places(right);
        Int128 dividend = Word.isWide(right) || needed < Numbers.places(left) ? null : Numbers.digits(left, needed);
        if (dividend != null) {
            Int128 quotient =
                    dividend.divide(Math.abs(Numbers.digits(right))).whole().negateIf(right >> 63);
            if (isWithinLimit(quotient, places)) return Numbers.of(scratch, quotient, places);
        }
        return Decimals.limited(scratch, Numbers.big(left).divide(Numbers.big(right), places, RoundingMode.DOWN));
    }

    static int compare(long left, long right) {
        int places = Math.max(Numbers.places(left), Numbers.places(right));
        Int128 a = Numbers.digits(left, places);
        Int128 b = Numbers.digits(right, places);
        return a != null && b != null ? a.compare(b) : Numbers.big(left).compareTo(Numbers.big(right));
    }

    static long rescale(Scratch scratch, long value, int places, RoundingMode mode) {
        int dropped = Numbers.places(value) - places;
        if (dropped == 0) return value;
        Int128 digits = places < 0 || dropped > 18 ? null : Numbers.digits(value, places + Math.max(0, dropped));
        if (digits != null && dropped > 0) {
            long unit = Numbers.powerOfTen(dropped);
            Int128.Quotient cut = digits.divide(unit);
            long sign = digits.isNegative() ? -1 : 1;
            digits = cut.whole().plus(Int128.of(Decimals.rounding(cut.whole().low(), cut.rest(), unit, sign, mode)));
        }
        return digits != null
                ? Numbers.of(scratch, digits, places)
                : Numbers.of(scratch, Numbers.big(value).setScale(places, mode));
    }

    static long shortest(Scratch scratch, long value) {
        Int128 digits = digits(value);
        if (digits == null) return Numbers.of(scratch, Numbers.big(value).stripTrailingZeros());
        int places = Numbers.places(value);
        for (; places > 0 && (digits.low() & 1) == 0; places--) {
            Int128.Quotient tenth = digits.divide(10);
            if (tenth.rest() != 0) break;
            digits = tenth.whole();
        }
        return Numbers.of(scratch, digits, places);
    }
}
