package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Decimals as text, delimited or right-justified. */
final class DecimalCodec extends Codec {
    private final int width;
    private final int scale;
    private final boolean implied;
    private final boolean signRoom;
    private final boolean decorated;

    DecimalCodec(FieldType type) {
        super(type);
        width = type.width();
        scale = type.scale();
        implied = type.has(Trait.IMPLIED_POINT);
        signRoom = type.has(Trait.SIGN_RESERVED) || type.has(Trait.SIGN_EXPLICIT);
        decorated = width != FieldType.VARIABLE || type.has(Trait.SIGN_EXPLICIT);
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        long number = DecimalText.parse(scratch, stored);
        return implied ? placePoint(scratch, number) : number;
    }

    /** A point that is written after all wins over the implied one. */
    private long placePoint(Scratch scratch, long number) {
        if (number <= Word.BAD) return number;
        if (Numbers.scale(number) == 0) return Numbers.of(scratch, Numbers.digits(number), scale);
        BigDecimal big = Numbers.big(number);
        return big.scale() == 0 ? Numbers.of(scratch, big.movePointLeft(scale)) : number;
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        long values = scratch.column(rows);
        if (!(width == FieldType.VARIABLE
                ? DecimalText.parseAll(stored, values, rows)
                : parseAllPadded(stored, values, rows))) {
            for (int row = 0; row < rows; row++) {
                if (Mem.word(values, row) == Word.BAD)
                    Mem.setWord(values, row, DecimalText.parseAny(scratch, Mem.word(stored, row)));
            }
        }
        if (implied) {
            for (int row = 0; row < rows; row++) Mem.setWord(values, row, placePoint(scratch, Mem.word(values, row)));
        }
        return values;
    }

    private static boolean parseAllPadded(long stored, long values, int rows) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            int blanks = text < 0 ? 0 : Text.leadingBlanks(Text.shortAddress(text), Text.shortLength(text));
            Mem.setWord(values, row, text + blanks - ((long) blanks << 48));
        }
        return DecimalText.parseAll(values, values, rows);
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long text = digits(scratch, value);
        return decorated ? decorate(scratch, text) : text;
    }

    private long digits(Scratch scratch, long value) {
        if (implied) return DecimalText.format(scratch, withoutPoint(scratch, value));
        return DecimalText.format(
                scratch,
                scale == FieldType.ANY_SCALE && Numbers.scale(value) != 0 ? Decimals.shortest(scratch, value) : value);
    }

    private static long withoutPoint(Scratch scratch, long value) {
        return Word.isWide(value)
                ? Numbers.of(scratch, new BigDecimal(Numbers.big(value).unscaledValue()))
                : Numbers.whole(Numbers.digits(value));
    }

    private long decorate(Scratch scratch, long text) {
        long from = Text.address(text);
        boolean negative = Mem.getByte(from) == '-';
        int count = Text.length(text) - (negative ? 1 : 0);
        int sign = negative ? '-' : type.has(Trait.SIGN_EXPLICIT) ? '+' : 0;
        boolean zeros = type.has(Trait.ZEROFILL);
        int length = Math.max(width, count + (sign == 0 ? 0 : 1));
        long to = scratch.allocate(length);
        for (int at = 0; at < length; at += 8) Mem.putLong(to + at, (zeros ? '0' : ' ') * Text.ONES);
        Mem.copyLoosely(from + (negative ? 1 : 0), to + length - count, count);
        if (sign != 0) Mem.putByte(zeros ? to : to + length - count - 1, sign);
        return Text.of(scratch, to, length);
    }

    @Override
    public long encodeAll(Scratch scratch, long values, int rows) {
        boolean asTheyAre =
                !implied && (scale != FieldType.ANY_SCALE || Numbers.scale(Columns.union(values, rows)) == 0);
        if (!asTheyAre) return super.encodeAll(scratch, values, rows);
        long stored = DecimalText.formatAll(scratch, values, rows);
        for (int row = 0; decorated && row < rows; row++) {
            if (Mem.word(stored, row) != Word.NULL) Mem.setWord(stored, row, decorate(scratch, Mem.word(stored, row)));
        }
        return stored;
    }

    @Override
    public long fit(Scratch scratch, long value) {
        long rounded = scale == FieldType.ANY_SCALE || (Numbers.scale(value) == scale && !Word.isWide(value))
                ? value
                : Decimals.rescale(scratch, value, scale, RoundingMode.HALF_UP);
        return width == FieldType.VARIABLE && !type.has(Trait.UNSIGNED) ? rounded : narrow(scratch, value, rounded);
    }

    /** Without a declared scale, keeps as much of the fraction as fits. */
    private long narrow(Scratch scratch, long value, long rounded) {
        if (type.has(Trait.UNSIGNED) && Decimals.signum(rounded) < 0) throw negative(value);
        int excess = excess(scratch, rounded);
        if (excess <= 0) return rounded;
        if (scale == FieldType.ANY_SCALE) {
            int places = Numbers.big(Decimals.shortest(scratch, value)).scale();
            long shorter = Decimals.rescale(scratch, value, Math.max(0, places - excess), RoundingMode.HALF_UP);
            if (excess(scratch, shorter) <= 0) return shorter;
        }
        throw tooLarge(type, value);
    }

    static RecordError negative(long value) {
        return new RecordError(Decimals.show(value), "negative, but the field is unsigned");
    }

    static RecordError tooLarge(FieldType type, long value) {
        return new RecordError(Decimals.show(value), "too large for " + type + "; widen the field");
    }

    private int excess(Scratch scratch, long value) {
        if (width == FieldType.VARIABLE) return 0;
        return Text.length(digits(scratch, value)) + (signRoom && Decimals.signum(value) >= 0 ? 1 : 0) - width;
    }

    @Override
    boolean mayWrite(int value) {
        return "0123456789.+-".indexOf(value) >= 0;
    }
}
