package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** A decimal stored as a fixed number of digits and a sign, with its point implied. */
abstract class DigitsCodec extends Codec {
    final int width;
    final int digits;
    final int scale;
    final boolean unsigned;

    /** The least narrow number, without its point, that has too many digits. */
    final long limit;

    DigitsCodec(FieldType type, int digits) {
        super(type);
        this.digits = digits;
        width = type.width();
        scale = Math.max(0, type.scale());
        unsigned = type.has(Trait.UNSIGNED) || type.has(Trait.STRIPPED);
        limit = Numbers.powerOfTen(Math.min(digits, 18));
    }

    @Override
    public final long decodeAll(Scratch scratch, long stored, int rows) {
        long values = scratch.column(rows);
        boolean isShort = width <= 8 && scale <= Numbers.MAX_SCALE;
        for (int row = 0; row < rows; row++) {
            if (isShort) row = decodeShort(stored, values, row, rows);
            if (row < rows) Mem.setWord(values, row, decode(scratch, Mem.word(stored, row)));
        }
        return values;
    }

    /** Decodes valid values of up to eight bytes, and returns the first row that needs a closer look. */
    abstract int decodeShort(long stored, long values, int from, int rows);

    /** The number that a text of digits stands for; BAD if it is something else, or too long. */
    final long number(Scratch scratch, String text, boolean negative) {
        if (text.isEmpty() || !text.chars().allMatch(c -> c >= '0' && c <= '9')) return Word.BAD;
        BigDecimal value = new BigDecimal(new BigInteger(text), scale);
        return value.precision() > digits ? Word.BAD : Numbers.of(scratch, negative ? value.negate() : value);
    }

    /** Writes the digits of a fitted value, from 0 to 9 and one to a byte, after as many zeros as make up the count. */
    static void spell(long value, long to, int count) {
        if (Word.isWide(value)) {
            String text = Numbers.big(value).unscaledValue().abs().toString();
            for (int at = 0, next = text.length() - count; at < count; at++, next++)
                Mem.putByte(to + at, next < 0 ? 0 : text.charAt(next) - '0');
            return;
        }
        long rest = Math.abs(Numbers.digits(value));
        for (int at = count - 1; at >= 0; at--, rest /= 10) Mem.putByte(to + at, (int) (rest % 10));
    }

    @Override
    public final long fit(Scratch scratch, long value) {
        long rounded = Decimals.rescale(scratch, value, scale, RoundingMode.HALF_UP);
        if (unsigned && Decimals.signum(rounded) < 0) throw DecimalCodec.negative(value);
        if (Word.isWide(rounded)
                ? Numbers.big(rounded).precision() > digits
                : Math.abs(Numbers.digits(rounded)) >= limit) throw DecimalCodec.tooLarge(type, value);
        return rounded;
    }
}
