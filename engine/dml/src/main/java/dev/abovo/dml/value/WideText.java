package dev.abovo.dml.value;

import dev.abovo.memory.Int128;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import org.jspecify.annotations.Nullable;

/** Reads and writes the numbers of up to 38 digits that are too long, or have too many places, for {@link DecimalText}. */
final class WideText {
    private static final int DIGITS = 48;

    private WideText() {}

    /** Digits with any sign and point; BAD for all else, and for too many digits. */
    static long parse(Scratch scratch, long address, int length) {
        int first = Mem.getByte(address);
        long start = first == '-' || first == '+' ? address + 1 : address;
        long end = address + length;
        long point = Text.find(start, end, '.');
        int places = (int) Math.max(0, end - point - 1);
        long count = point - start + places;
        if (count == 0 || count > Decimals.MAX_DIGITS) return Word.BAD;
        Int128 digits = append(append(Int128.of(0), start, point), point + 1, end);
        return digits == null ? Word.BAD : Numbers.of(scratch, digits.negateIf(first == '-' ? -1 : 0), places);
    }

    /** Null if some byte is not a digit. */
    private static @Nullable Int128 append(@Nullable Int128 start, long from, long to) {
        if (start == null) return null;
        long high = start.high();
        long low = start.low();
        for (long at = from; at < to; at += 8) {
            int count = (int) Math.min(8, to - at);
            long digits = (Mem.getLong(at) ^ DecimalText.ZEROS) << -8 * count;
            if (DecimalText.nonDigits(digits) != 0) return null;
            long unit = Numbers.powerOfTen(count);
            long shifted = low * unit;
            high = high * unit + Math.unsignedMultiplyHigh(low, unit);
            low = shifted + DecimalText.value(digits);
            if (Long.compareUnsigned(low, shifted) < 0) high++;
        }
        return new Int128(high, low);
    }

    /** Any number, with all its places. */
    static long format(Scratch scratch, long number) {
        int places = Numbers.places(number);
        Int128 digits = Numbers.digits(number, places);
        if (digits == null || places >= DIGITS) return Text.of(scratch, Decimals.show(number));
        long all = scratch.allocate(DIGITS + 8) + 1;
        Int128.Quotient lower = digits.abs().divide(DecimalText.SIXTEEN_DIGITS);
        Int128.Quotient upper = lower.whole().divide(DecimalText.SIXTEEN_DIGITS);
        DecimalText.putSixteen(all, upper.whole().low());
        DecimalText.putSixteen(all + 16, upper.rest());
        DecimalText.putSixteen(all + 32, lower.rest());
        long point = all + DIGITS - places;
        long start = all;
        while (start + 8 < point && Mem.getLong(start) == DecimalText.ZEROS) start += 8;
        start = Math.min(point - 1, start + (Long.numberOfTrailingZeros(Mem.getLong(start) ^ DecimalText.ZEROS) >> 3));
        if (places > 0) {
            Mem.copy(point, point + 1, places);
            Mem.putByte(point, '.');
        }
        if (digits.isNegative()) Mem.putByte(--start, '-');
        return Text.ofShort(start, point - start + (places > 0 ? places + 1 : 0));
    }
}
