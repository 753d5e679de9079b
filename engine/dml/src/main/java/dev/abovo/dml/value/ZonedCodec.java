package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Zoned decimals in EBCDIC or ASCII: a digit to a byte, with the sign punched over the first or last, or beside it. */
final class ZonedCodec extends DigitsCodec {
    private static final int MINUS = 16;
    private static final long EIGHT_DIGITS = 100_000_000;

    private final boolean ebcdic;
    private final int zero;
    private final boolean separate;
    private final int signAt;

    /** Where the digits that bear no sign start. */
    private final int plainAt;

    /** The weight of those digits, and that of the digit under the sign. */
    private final long plainUnit;

    private final long signedUnit;

    /** For each byte in the sign's place, its digit plus any {@link #MINUS}; or -1. */
    private final byte[] signs = new byte[256];

    ZonedCodec(FieldType type) {
        super(type, type.width() - (type.has(Trait.SIGN_SEPARATE) ? 1 : 0));
        Charset charset = type.charset();
        ebcdic = charset != null && !Recoding.of(charset).extendsAscii();
        zero = ebcdic ? 0xF0 : '0';
        separate = type.has(Trait.SIGN_SEPARATE);
        boolean leading = type.has(Trait.SIGN_LEADING);
        signAt = leading ? 0 : width - 1;
        plainAt = leading ? 1 : 0;
        plainUnit = leading || separate ? 1 : 10;
        signedUnit = leading ? Numbers.powerOfTen(Math.min(18, width - 1)) : 1;
        Arrays.fill(signs, (byte) -1);
        for (int digit = separate ? 0 : 9; digit >= 0; digit--) {
            accept(signed(digit, false, false), digit, false);
            accept(signed(digit, true, false), digit, true);
            if (separate) break;
            accept(zero + digit, digit, false);
            accept(ebcdic ? 0xB0 + digit : 'p' + digit, digit, true);
            if (ebcdic) accept(0xA0 + digit, digit, false);
            if (ebcdic) accept(0xE0 + digit, digit, false);
        }
    }

    private void accept(int stored, int digit, boolean negative) {
        if (!negative || !unsigned) signs[stored] = (byte) (digit + (negative ? MINUS : 0));
    }

    private int signed(int digit, boolean negative, boolean asciiSign) {
        if (separate) return ebcdic ? (negative ? 0x60 : 0x4E) : negative ? '-' : '+';
        if (ebcdic) return (negative ? 0xD0 : 0xC0) + digit;
        if (asciiSign) return (negative ? 'p' : '0') + digit;
        return (negative ? "}JKLMNOPQR" : "{ABCDEFGHI").charAt(digit);
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        if (stored == Word.NULL) return stored;
        long at = Text.shortAddress(stored);
        int sign = signs[Mem.getUnsignedByte(at + signAt)];
        if (sign < 0) return Word.BAD;
        int count = width - 1;
        if (count > 16) return decodeAny(scratch, at, sign);
        int leading = Math.max(0, count - 8);
        long high = run(at + plainAt, leading);
        long low = run(at + plainAt + leading, count - leading);
        if ((DecimalText.nonDigits(high) | DecimalText.nonDigits(low)) != 0) return decodeAny(scratch, at, sign);
        long magnitude = (DecimalText.value(high) * EIGHT_DIGITS + DecimalText.value(low)) * plainUnit
                + (sign & 15) * signedUnit;
        long minus = -(sign / MINUS);
        return Numbers.of(scratch, (magnitude ^ minus) - minus, scale);
    }

    @Override
    int decodeShort(long stored, long values, int from, int rows) {
        long zeros = zero * Text.ONES;
        int unused = 64 - 8 * (width - 1);
        int row = from;
        for (; width > 1 && row < rows; row++) {
            long text = Mem.word(stored, row);
            if (text == Word.NULL) break;
            int sign = signs[Mem.getUnsignedByte(Text.shortAddress(text) + signAt)];
            long plain = (Mem.getLong(Text.shortAddress(text) + plainAt) ^ zeros) << unused;
            if (sign < 0 || DecimalText.nonDigits(plain) != 0) break;
            long magnitude = DecimalText.value(plain) * plainUnit + (sign & 15) * signedUnit;
            long minus = -(sign / MINUS);
            Mem.setWord(values, row, Numbers.narrow((magnitude ^ minus) - minus, scale));
        }
        return row;
    }

    /** Up to eight digits, at the top of a word. */
    private long run(long at, int count) {
        return (Mem.getLong(at) ^ zero * Text.ONES) << 32 - 4 * count << 32 - 4 * count;
    }

    /** Blanks may stand for leading zeros. */
    private long decodeAny(Scratch scratch, long at, int sign) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < width; i++) {
            int stored = Mem.getUnsignedByte(at + i);
            if (i == signAt) {
                if (!separate) text.append(sign & 15);
            } else if (!text.isEmpty() || stored != (ebcdic ? 0x40 : ' ')) {
                text.append((char) (stored ^ zero ^ '0'));
            }
        }
        return number(scratch, text.toString(), sign >= MINUS);
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long to = scratch.allocate(width);
        spell(value, to + (separate ? plainAt : 0), digits);
        int digit = Mem.getByte(to + signAt);
        for (int at = 0; at < width; at += 8) Mem.putLong(to + at, Mem.getLong(to + at) | zero * Text.ONES);
        if (separate || !unsigned)
            Mem.putByte(to + signAt, signed(digit, Decimals.signum(value) < 0, type.has(Trait.ASCII_SIGN)));
        return Text.ofShort(to, width);
    }
}
