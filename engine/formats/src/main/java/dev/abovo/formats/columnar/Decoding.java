package dev.abovo.formats.columnar;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Reals;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/**
 * What a column of a typed file means. Its raw values are first widened to words, either as integers with their sign or as
 * {@link Text} that points at their bytes; the kernel then turns those into values of the type, in place.
 */
public record Decoding(FieldType type, Decoding.Kernel kernel) {
    public interface Kernel {
        void apply(Scratch scratch, long words, int count);
    }

    private interface Each {
        long apply(Scratch scratch, long raw);
    }

    private static final long EPOCH_MICROS = Days.UNIX_EPOCH * Days.MICROS;
    private static final long FIRST_MICRO = Days.FIRST * Days.MICROS - EPOCH_MICROS;
    private static final long LAST_MICRO = (Days.LAST + 1) * Days.MICROS - 1 - EPOCH_MICROS;

    public static Decoding string() {
        return new Decoding(FieldType.STRING, (_, _, _) -> {});
    }

    public static Decoding bytes() {
        return new Decoding(FieldType.BYTES, (_, _, _) -> {});
    }

    /** For the rarer types, which need no loop of their own. */
    private static Decoding each(FieldType type, Each each) {
        return new Decoding(type, (scratch, words, count) -> {
            for (int i = 0; i < count; i++) Mem.setWord(words, i, each.apply(scratch, Mem.word(words, i)));
        });
    }

    public static Decoding integer(int bytes, boolean signed) {
        FieldType type = new FieldType(
                Kind.INTEGER, bytes, "", FieldType.ANY_SCALE, signed ? Set.of() : Set.of(Trait.UNSIGNED), null, null);
        if (signed) return new Decoding(type, (scratch, words, count) -> scaled(scratch, words, count, 0));
        long mask = -1L >>> (64 - 8 * bytes);
        return each(
                type,
                (scratch, raw) -> (raw & mask) >= 0
                        ? Numbers.of(scratch, raw & mask, 0)
                        : Numbers.of(scratch, new BigDecimal(Long.toUnsignedString(raw))));
    }

    private static void scaled(Scratch scratch, long words, int count, int scale) {
        for (int i = 0; i < count; i++) Mem.setWord(words, i, Numbers.of(scratch, Mem.word(words, i), scale));
    }

    public static Decoding real(int bytes) {
        if (bytes == 8) return each(FieldType.REAL, (_, raw) -> Reals.word(Double.longBitsToDouble(raw)));
        return each(
                new FieldType(Kind.REAL, 4, "", FieldType.ANY_SCALE, Set.of(), null, null),
                (_, raw) ->
                        Reals.word(bytes == 4 ? Float.intBitsToFloat((int) raw) : Float.float16ToFloat((short) raw)));
    }

    /** The same, where the raw value comes as two bytes. */
    public static Decoding halfFloatBytes() {
        return each(
                real(2).type(), (_, raw) -> Reals.word(Float.float16ToFloat((short) Mem.getInt(Text.address(raw)))));
    }

    public static Decoding uuid() {
        return each(
                FieldType.STRING,
                (scratch, raw) -> Text.of(
                        scratch,
                        new UUID(
                                        Long.reverseBytes(Mem.getLong(Text.address(raw))),
                                        Long.reverseBytes(Mem.getLong(Text.address(raw) + 8)))
                                .toString()));
    }

    private static FieldType decimalType(int scale) {
        if (Math.abs(scale) > Decimals.MAX_DIGITS)
            throw new IllegalArgumentException("a decimal has " + scale + " places");
        return new FieldType(Kind.DECIMAL, FieldType.VARIABLE, "", Math.max(0, scale), Set.of(), null, null);
    }

    public static Decoding decimal(int scale) {
        return scale < 0
                ? each(decimalType(scale), (scratch, raw) -> Numbers.of(scratch, BigDecimal.valueOf(raw, scale)))
                : new Decoding(decimalType(scale), (scratch, words, count) -> scaled(scratch, words, count, scale));
    }

    /** From two's-complement bytes. The type in which decimals without a scale are written reads back as one. */
    public static Decoding decimalBytes(int precision, int scale, boolean bigEndian) {
        boolean any = precision == Decimals.MAX_DIGITS && scale == Encoding.ANY_PLACES;
        return new Decoding(any ? FieldType.DECIMAL : decimalType(scale), (scratch, words, count) -> {
            for (int i = 0; i < count; i++)
                Mem.setWord(words, i, decimal(scratch, Mem.word(words, i), scale, bigEndian, any));
        });
    }

    private static long decimal(Scratch scratch, long raw, int scale, boolean bigEndian, boolean any) {
        long at = Text.address(raw);
        int length = Text.length(raw);
        if (scale >= 0 && bigEndian && length > 0 && length <= 16) {
            long top = Long.reverseBytes(Mem.getLong(at));
            if (length <= 8) return Numbers.of(scratch, top >> (64 - 8 * length), scale);
            long number =
                    narrow(top >> (128 - 8 * length), Long.reverseBytes(Mem.getLong(at + length - 8)), scale, any);
            if (number != Word.BAD) return number;
        } else if (scale >= 0 && length == 16) {
            long number = narrow(Mem.getLong(at + 8), Mem.getLong(at), scale, any);
            if (number != Word.BAD) return number;
        }
        if (length == 0 || length > 40) throw new IllegalArgumentException("a decimal has " + length + " bytes");
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) bytes[i] = Mem.getByte(at + (bigEndian ? i : length - 1 - i));
        return Numbers.of(scratch, new BigDecimal(new BigInteger(bytes), scale));
    }

    /** A number of 128 bits as one word, or BAD. With {@code any} it may drop zeros from its end. */
    private static long narrow(long high, long low, int scale, boolean any) {
        for (int places = 0; any && places <= 6; places += 3) {
            long unit = Numbers.powerOfTen(scale - places);
            long guess = Math.round(((high + (low >>> 63)) * 0x1p64 + (double) low) / unit);
            if (guess * unit == low && Math.multiplyHigh(guess, unit) == high && Numbers.fits(guess))
                return Numbers.narrow(guess, places);
        }
        return high == low >> 63 && Numbers.fits(low) && scale <= Numbers.MAX_SCALE
                ? Numbers.narrow(low, scale)
                : Word.BAD;
    }

    /** From units since 1970, of which a day has so many. A day that DML lacks becomes a wide number, for {@link ColumnRows}. */
    public static Decoding date(long perDay) {
        return new Decoding(FieldType.DATE, (scratch, words, count) -> {
            for (int i = 0; i < count; i++) {
                long day = (perDay == 1 ? Mem.word(words, i) : Math.floorDiv(Mem.word(words, i), perDay))
                        + Days.UNIX_EPOCH;
                Mem.setWord(
                        words,
                        i,
                        day >= Days.FIRST && day <= Days.LAST
                                ? Numbers.whole(day)
                                : beyond(scratch, BigDecimal.valueOf((day - Days.UNIX_EPOCH) * 86_400)));
            }
        });
    }

    /** From units since 1970 that are a second divided by ten to the {@code places}. */
    public static Decoding timestamp(int places) {
        long unit = Numbers.powerOfTen(Math.abs(6 - places));
        return each(FieldType.DATETIME, (scratch, raw) -> {
            boolean held = places > 6 ? raw % unit == 0 : raw >= FIRST_MICRO / unit && raw <= LAST_MICRO / unit;
            return held
                    ? Numbers.whole((places > 6 ? raw / unit : raw * unit) + EPOCH_MICROS)
                    : beyond(scratch, BigDecimal.valueOf(raw, places));
        });
    }

    /** From twelve bytes: the nanoseconds of the day, and the Julian day. */
    public static Decoding julianTimestamp() {
        return each(FieldType.DATETIME, (scratch, raw) -> {
            long nanos = Mem.getLong(Text.address(raw));
            long days = Mem.getInt(Text.address(raw) + 8) - 2_440_588L;
            long micros = days * Days.MICROS + Math.floorDiv(nanos, 1000);
            return Math.abs(days) < 1 << 22 && nanos % 1000 == 0 && micros >= FIRST_MICRO && micros <= LAST_MICRO
                    ? Numbers.whole(micros + EPOCH_MICROS)
                    : beyond(scratch, BigDecimal.valueOf(days * 86_400).add(BigDecimal.valueOf(nanos, 9)));
        });
    }

    private static long beyond(Scratch scratch, BigDecimal seconds) {
        long cell = scratch.allocate(Word.WIDE_BYTES);
        Mem.write(Numbers.wideBytes(seconds), cell);
        return Word.wide(cell);
    }

    /** The time of day, as text. */
    public static Decoding time(int places) {
        return each(FieldType.STRING, (scratch, raw) -> {
            long seconds = raw / Numbers.powerOfTen(places);
            String fraction = places == 0
                    ? ""
                    : "."
                            + Long.toString(Numbers.powerOfTen(places) + Math.abs(raw % Numbers.powerOfTen(places)))
                                    .substring(1);
            return Text.of(
                    scratch,
                    String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60)
                            + fraction);
        });
    }

    /** Marks the dates that DML lacks as not valid, before they go into a nested value. */
    public static void settle(FieldType type, long words, int count) {
        for (int i = 0; type.kind().isTemporal() && i < count; i++) {
            if (Word.isWide(Mem.word(words, i))) Mem.setWord(words, i, Word.BAD);
        }
    }
}
