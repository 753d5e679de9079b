package dev.abovo.sortmerge;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Int128;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.RowBuilder;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Normalised keys: byte strings whose order and equality are those of the values they stand for, whatever the values'
 * scale, width or padding. No key is a prefix of another, and NULL comes first.
 *
 * <pre>
 * NULL    00
 * text    its bytes, with 00 to 02 each escaped by 02, and then 01
 * number  x = 2 * floor(value) + (1 if there is a fraction), as a byte that orders sign and length and then x itself,
 *         big-endian; then the fraction in base 100, each digit doubled, plus one if more follow
 * real    01, then the bits, flipped so that they order as unsigned bytes
 * </pre>
 */
public final class Keys {
    private static final int WHOLE_BYTES = 9;
    private static final int NUMBER_BYTES = WHOLE_BYTES + 15;
    private static final long SEED = 0x243F6A8885A308D3L;
    private static final int POSITIVE = 0x80;
    private static final int TEXT_END = 1;
    private static final int ESCAPE = 2;
    private static final long SIXTEEN_DIGITS = 10_000_000_000_000_000L;

    private Keys() {}

    /** The key of each row, from one column of values per part. */
    public static long build(Scratch scratch, KeyPart[] parts, long[] values, int rows) {
        RowBuilder builder = new RowBuilder(scratch, rows);
        boolean[] counts = new boolean[parts.length];
        for (int i = 0; i < parts.length; i++) {
            counts[i] =
                    parts[i].word() == Word.NUMBER && (Columns.union(values[i], rows) & (Word.NULL | Word.WIDE)) == 0;
            builder.reserve(parts[i].word() == Word.TEXT ? 1 : counts[i] ? WHOLE_BYTES : NUMBER_BYTES);
            if (parts[i].word() == Word.TEXT) builder.reserveTexts(values[i], 2);
            if (parts[i].word() == Word.NUMBER && !counts[i]) builder.reserveWide(values[i], Word.WIDE_BYTES);
        }
        long cursors = builder.open();
        for (int i = 0; i < parts.length; i++) {
            KeyPart part = parts[i];
            long flip = part.descending() ? -1 : 0;
            switch (part.word()) {
                case TEXT ->
                    putTexts(
                            part.collation().weigh(scratch, values[i], rows),
                            cursors,
                            rows,
                            flip,
                            part.collation() == Collation.MACHINE);
                case NUMBER -> {
                    if (counts[i]) {
                        putCounts(values[i], cursors, rows, flip);
                    } else {
                        putNumbers(values[i], cursors, rows, flip);
                    }
                }
                case PLAIN -> putReals(values[i], cursors, rows, flip);
            }
        }
        return builder.finish();
    }

    private static void putTexts(long texts, long cursors, int rows, long flip, boolean trim) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            long at = Mem.word(cursors, row);
            Mem.setWord(
                    cursors,
                    row,
                    text >>> 48 < 8
                            ? putShortText(text, at, flip, trim)
                            : text == Word.NULL ? putNull(at, flip) : putText(text, at, flip, trim));
        }
    }

    private static long putNull(long at, long flip) {
        Mem.putByte(at, (int) flip);
        return at + 1;
    }

    private static long putShortText(long text, long at, long flip, boolean trim) {
        int bits = Text.shortLength(text) << 3;
        long end = 1L << bits;
        long word = Mem.getLong(Text.shortAddress(text)) & (end - 1);
        if (((word - 3 * Text.ONES) & ~word & (end - 1) & Text.HIGH_BITS) != 0 || word << 8 >>> bits == ' ')
            return putText(text, at, flip, trim);
        Mem.putLong(at, (word | end * TEXT_END) ^ flip);
        return at + Text.shortLength(text) + 1;
    }

    private static long putText(long text, long at, long flip, boolean trim) {
        long from = Text.address(text);
        int length = trim ? Text.trimmedLength(from, Text.length(text)) : Text.length(text);
        long low = 0;
        int done = 0;
        for (; done + 8 <= length; done += 8) {
            long word = Mem.getLong(from + done);
            low |= (word - 3 * Text.ONES) & ~word;
            Mem.putLong(at + done, word ^ flip);
        }
        int bits = (length - done) << 3;
        long mask = ~(-1L << bits);
        long word = Mem.getLong(from + done);
        low |= (word - 3 * Text.ONES) & ~word & mask;
        Mem.putLong(at + done, (word & mask | (long) TEXT_END << bits) ^ flip);
        return (low & Text.HIGH_BITS) == 0 ? at + length + 1 : putEscaped(from, length, at, (int) flip);
    }

    private static long putEscaped(long from, int length, long start, int flip) {
        long at = start;
        for (int i = 0; i < length; i++) {
            int value = Mem.getUnsignedByte(from + i);
            if (value <= ESCAPE) Mem.putByte(at++, ESCAPE ^ flip);
            Mem.putByte(at++, value ^ flip);
        }
        Mem.putByte(at, TEXT_END ^ flip);
        return at + 1;
    }

    /** Whole numbers, none negative or NULL, as most keys are. */
    private static void putCounts(long numbers, long cursors, int rows, long flip) {
        for (int row = 0; row < rows; row++)
            Mem.setWord(
                    cursors,
                    row,
                    putWhole(Mem.word(numbers, row) >>> Word.SCALE_BITS - 1, Mem.word(cursors, row), flip));
    }

    private static void putNumbers(long numbers, long cursors, int rows, long flip) {
        for (int row = 0; row < rows; row++) {
            long number = Mem.word(numbers, row);
            long at = Mem.word(cursors, row);
            if (number == Word.NULL) {
                at = putNull(at, flip);
            } else if (Numbers.scale(number) == 0) {
                at = putWhole(Numbers.digits(number) << 1, at, flip);
            } else {
                at = Numbers.scale(number) <= 18 ? putScaled(number, at, flip) : putWide(number, at, flip);
            }
            Mem.setWord(cursors, row, at);
        }
    }

    private static long putWhole(long value, long at, long flip) {
        long sign = value >> 63;
        int length = 8 - (Long.numberOfLeadingZeros(value ^ sign) >> 3);
        Mem.putByte(at, (int) ((POSITIVE + length) ^ sign ^ flip));
        Mem.putLong(at + 1, Long.reverseBytes(value << (64 - 8 * length)) ^ flip);
        return at + 1 + length;
    }

    private static long putScaled(long number, long start, long flip) {
        long unit = Numbers.powerOfTen(Numbers.scale(number));
        long whole = Math.floorDiv(Numbers.digits(number), unit);
        long rest = Numbers.digits(number) - whole * unit;
        return putFraction(rest, Numbers.scale(number), putWhole(whole << 1 | Long.signum(rest), start, flip), flip);
    }

    private static long putWide(long number, long at, long flip) {
        int places = Numbers.places(number);
        Int128 digits = places > 18 ? null : Numbers.digits(number, places);
        if (digits == null) return putBig(Numbers.big(number), at, (int) flip);
        long unit = Numbers.powerOfTen(places);
        Int128.Quotient cut = digits.divide(unit);
        long odd = cut.rest() == 0 ? 0 : digits.isNegative() ? -1 : 1;
        Int128 twice = cut.whole().times(2);
        Int128 whole = twice == null ? null : twice.plus(Int128.of(odd));
        if (whole == null) return putBig(Numbers.big(number), at, (int) flip);
        int length = (whole.bitLength() + 7) >> 3;
        Mem.putByte(at, (int) ((POSITIVE + length) ^ whole.high() >> 63 ^ flip));
        new Int128(whole.high() ^ flip, whole.low() ^ flip).write(at + 1, length);
        return putFraction(odd < 0 ? unit - cut.rest() : cut.rest(), places, at + 1 + length, flip);
    }

    private static long putFraction(long digits, int places, long start, long flip) {
        long fraction = digits * Numbers.powerOfTen(18 - places);
        long at = start;
        while (fraction != 0) {
            long pair = fraction / SIXTEEN_DIGITS;
            fraction = (fraction - pair * SIXTEEN_DIGITS) * 100;
            Mem.putByte(at++, (int) ((pair << 1 | Long.signum(fraction)) ^ flip));
        }
        return at;
    }

    private static long putBig(BigDecimal value, long start, int flip) {
        BigDecimal floor = value.setScale(0, RoundingMode.FLOOR);
        BigDecimal fraction = value.subtract(floor);
        BigInteger whole = floor.toBigInteger().shiftLeft(1).add(BigInteger.valueOf(fraction.signum()));
        int length = (whole.bitLength() + 7) >> 3;
        long at = start;
        Mem.putByte(at++, (POSITIVE + length) ^ (whole.signum() >> 1) ^ flip);
        byte[] bytes = whole.toByteArray();
        for (int i = bytes.length - length; i < bytes.length; i++) Mem.putByte(at++, bytes[i] ^ flip);
        while (fraction.signum() != 0) {
            BigDecimal shifted = fraction.movePointRight(2);
            int pair = shifted.intValue();
            fraction = shifted.subtract(BigDecimal.valueOf(pair));
            Mem.putByte(at++, (pair << 1 | fraction.signum()) ^ flip);
        }
        return at;
    }

    private static void putReals(long reals, long cursors, int rows, long flip) {
        for (int row = 0; row < rows; row++) {
            long bits = Mem.word(reals, row);
            long at = Mem.word(cursors, row);
            Mem.putByte(at, (int) ((bits == Word.NULL ? 0 : 1) ^ flip));
            Mem.putLong(at + 1, Long.reverseBytes(bits ^ (bits >> 63 | Long.MIN_VALUE)) ^ flip);
            Mem.setWord(cursors, row, at + (bits == Word.NULL ? 1 : 9));
        }
    }

    /** The hash of each key, under a mask that only tests narrow, to make keys collide. */
    public static long hashes(Scratch scratch, long keys, int rows, long mask) {
        long hashes = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            Mem.setWord(hashes, row, hash(Mem.word(keys, row)) & mask);
        }
        return hashes;
    }

    public static long hash(long key) {
        long address = Text.address(key);
        int length = Text.length(key);
        if (length == 0) return SEED;
        if (length <= 8) return fold(Mem.getLong(address) << -8 * length ^ SEED);
        long hash = fold(Mem.getLong(address) ^ SEED);
        return fold((length <= 16 ? hash : foldMiddle(hash, address, length)) ^ Mem.getLong(address + length - 8));
    }

    private static long foldMiddle(long start, long address, int length) {
        long hash = start;
        for (int at = 8; at + 8 < length; at += 8) hash = fold(hash ^ Mem.getLong(address + at));
        return hash;
    }

    private static long fold(long word) {
        long product = word * 0x9E3779B97F4A7C15L;
        product = (product ^ product >>> 32 ^ word >>> 29) * 0xBF58476D1CE4E5B9L;
        return product ^ product >>> 32;
    }
}
