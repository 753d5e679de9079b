package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** IBM's reals: a sign bit, an exponent of 16 in excess 64, and a fraction; big endian. */
final class HexadecimalRealCodec extends Codec {
    private static final long FRACTION = (1L << 56) - 1;

    private final int unusedBits;

    HexadecimalRealCodec(FieldType type) {
        super(type);
        unusedBits = 64 - 8 * type.width();
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        return stored == Word.NULL ? stored : value(Long.reverseBytes(Text.head(Text.address(stored), type.width())));
    }

    private static long value(long bits) {
        double magnitude = Math.scalb((double) (bits & FRACTION), 4 * ((int) (bits >>> 56 & 0x7F) - 64) - 56);
        return Reals.word(bits < 0 ? -magnitude : magnitude);
    }

    private long bits(long real) {
        double value = Reals.value(real);
        int exponent = Math.floorDiv(Math.getExponent(value), 4) + 1;
        long fraction = Math.round(Math.scalb(Math.abs(value), 56 - unusedBits - 4 * exponent)) << unusedBits;
        if (fraction > FRACTION) {
            fraction >>>= 4;
            exponent++;
        }
        if (exponent > 63) throw new RecordError(Double.toString(value), "out of range for " + type);
        return exponent < -64 ? 0 : (real & Long.MIN_VALUE) | (exponent + 64L) << 56 | fraction;
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long address = scratch.allocate(8);
        Mem.putLong(address, Long.reverseBytes(bits(value)));
        return Text.ofShort(address, type.width());
    }

    @Override
    public long fit(Scratch scratch, long value) {
        return value(bits(value));
    }
}
