package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Binary integers, which may have an implied point, and IEEE reals, in either byte order. */
final class BinaryCodec extends Codec {
    private final int width;
    private final int scale;
    private final int unusedBits;
    private final boolean bigEndian;
    private final boolean unsigned;
    private final boolean real;

    BinaryCodec(FieldType type) {
        super(type);
        width = type.width();
        scale = Math.max(0, type.scale());
        unusedBits = 64 - 8 * width;
        bigEndian = type.has(Trait.BIG_ENDIAN);
        unsigned = type.has(Trait.UNSIGNED);
        real = type.kind() == Kind.REAL;
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        if (stored == Word.NULL) return stored;
        long top = top(Text.address(stored));
        if (real)
            return Reals.word(width == 8 ? Double.longBitsToDouble(top) : Float.intBitsToFloat((int) (top >> 32)));
        long value = whole(top);
        return unsigned && value < 0
                ? Numbers.of(scratch, new BigDecimal(new BigInteger(Long.toUnsignedString(value)), scale))
                : Numbers.of(scratch, value, scale);
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        if (real || width > 4 || scale > Numbers.MAX_SCALE || Columns.union(stored, rows) < 0)
            return super.decodeAll(scratch, stored, rows);
        long values = scratch.column(rows);
        for (int row = 0; row < rows; row++)
            Mem.setWord(values, row, Numbers.narrow(whole(top(Text.shortAddress(Mem.word(stored, row)))), scale));
        return values;
    }

    /** The bits of a value, at the top of a word. */
    private long top(long address) {
        long bytes = Mem.getLong(address);
        return bigEndian ? Long.reverseBytes(bytes) : bytes << unusedBits;
    }

    private long whole(long top) {
        return unsigned ? top >>> unusedBits : top >> unusedBits;
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long bits;
        if (real) {
            bits = width == 8 ? value : Float.floatToIntBits((float) Reals.value(value));
        } else {
            bits = Word.isWide(value) ? Numbers.big(value).unscaledValue().longValue() : Numbers.digits(value);
        }
        long address = scratch.allocate(8);
        Mem.putLong(address, bigEndian ? Long.reverseBytes(bits << unusedBits) : bits);
        return Text.ofShort(address, width);
    }

    @Override
    public long fit(Scratch scratch, long value) {
        if (real) return width == 8 ? value : fitFloat(Reals.value(value));
        long rounded =
                Numbers.scale(value) == scale ? value : Decimals.rescale(scratch, value, scale, RoundingMode.HALF_UP);
        long digits = Numbers.digits(rounded);
        int bits = Word.isWide(rounded)
                ? Numbers.big(rounded).unscaledValue().bitLength()
                : 64 - Long.numberOfLeadingZeros(digits ^ digits >> 63);
        if (unsigned ? Decimals.signum(rounded) < 0 || bits > 8 * width : bits >= 8 * width)
            throw new RecordError(Decimals.show(value), "out of range for " + type);
        return rounded;
    }

    private long fitFloat(double value) {
        if (Float.isInfinite((float) value) && Double.isFinite(value))
            throw new RecordError(Double.toString(value), "out of range for " + type);
        return Reals.word((float) value);
    }
}
