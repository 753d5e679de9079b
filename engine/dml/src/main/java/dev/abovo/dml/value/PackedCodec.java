package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.HexFormat;

/** Packed decimals: two digits to a byte, and then a sign nibble unless it is stripped. */
final class PackedCodec extends DigitsCodec {
    /** A bit for each nibble that is a minus, and for each that is a plus. */
    private static final int MINUS = 1 << 0xB | 1 << 0xD;

    private static final int PLUS = 1 << 0xA | 1 << 0xC | 1 << 0xE | 1 << 0xF;

    private final int signBits;
    private final int validSigns;

    PackedCodec(FieldType type) {
        super(type, type.digits());
        signBits = type.has(Trait.STRIPPED) ? 0 : 4;
        validSigns = unsigned ? PLUS : PLUS | MINUS;
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        if (stored == Word.NULL) return stored;
        long at = Text.shortAddress(stored);
        if (width > 16 || signBits == 0) return decodeAny(scratch, stored);
        long first = Long.reverseBytes(Mem.getLong(at));
        long high = width <= 8 ? 0 : first >>> 128 - 8 * width;
        long low = width <= 8 ? first >>> 64 - 8 * width : Long.reverseBytes(Mem.getLong(at + width - 8));
        if (high > 0x99 || high < 0) return decodeAny(scratch, stored);
        int sign = (int) low & 15;
        long magnitude = value(low >>> 4) + ((high >> 4) * 10 + (high & 15)) * 1_000_000_000_000_000L;
        if ((nonDigits(low >>> 4) | nonDigits(high)) != 0 || (validSigns >> sign & 1) == 0 || magnitude >= limit)
            return Word.BAD;
        long minus = -(MINUS >> sign & 1);
        return Numbers.of(scratch, (magnitude ^ minus) - minus, scale);
    }

    @Override
    int decodeShort(long stored, long values, int from, int rows) {
        int unused = 64 - 8 * width;
        int row = from;
        for (; signBits != 0 && row < rows; row++) {
            long text = Mem.word(stored, row);
            if (text == Word.NULL) break;
            long nibbles = Long.reverseBytes(Mem.getLong(Text.shortAddress(text))) >>> unused;
            int sign = (int) nibbles & 15;
            long magnitude = value(nibbles >>> 4);
            if (nonDigits(nibbles >>> 4) != 0 || (validSigns >> sign & 1) == 0 || magnitude >= limit) break;
            long minus = -(MINUS >> sign & 1);
            Mem.setWord(values, row, Numbers.narrow((magnitude ^ minus) - minus, scale));
        }
        return row;
    }

    private static long nonDigits(long nibbles) {
        return nibbles & (nibbles << 1 | nibbles << 2) & 0x8888888888888888L;
    }

    private static long value(long nibbles) {
        long pairs = nibbles - (nibbles >>> 4 & 0x0F0F0F0F0F0F0F0FL) * (16 - 10);
        long fours = pairs - (pairs >>> 8 & 0x00FF00FF00FF00FFL) * (256 - 100);
        long eights = fours - (fours >>> 16 & 0x0000FFFF0000FFFFL) * (65_536 - 10_000);
        return (eights >>> 32) * 100_000_000 + (eights & 0xFFFFFFFFL);
    }

    private long decodeAny(Scratch scratch, long stored) {
        String nibbles = HexFormat.of().formatHex(Text.bytes(stored));
        if (signBits == 0) return number(scratch, nibbles, false);
        int sign = HexFormat.fromHexDigit(nibbles.charAt(2 * width - 1));
        return (validSigns >> sign & 1) == 0
                ? Word.BAD
                : number(scratch, nibbles.substring(0, 2 * width - 1), (MINUS >> sign & 1) != 0);
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long to = scratch.allocate(2L * width);
        Mem.putByte(to + 2L * width - 1, unsigned ? 0xF : Decimals.signum(value) < 0 ? 0xD : 0xC);
        spell(value, to, 2 * width - signBits / 4);
        for (int at = 0; at < width; at++)
            Mem.putByte(to + at, Mem.getByte(to + 2L * at) << 4 | Mem.getByte(to + 2L * at + 1));
        return Text.ofShort(to, width);
    }
}
