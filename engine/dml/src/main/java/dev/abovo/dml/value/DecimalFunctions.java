package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;

/** The built-in functions on decimals, and on decimals as text. */
public final class DecimalFunctions {
    private DecimalFunctions() {}

    private static long round(Scratch scratch, long value, long places, RoundingMode mode) {
        int current = Word.isWide(value) ? Numbers.big(value).scale() : Numbers.scale(value);
        return places >= current
                ? value
                : Decimals.limit(
                        scratch,
                        Decimals.rescale(scratch, value, (int) Math.max(places, -Decimals.MAX_DIGITS - 1), mode));
    }

    public static long decimalRound(Scratch scratch, long value, long places) {
        return round(scratch, value, places, RoundingMode.HALF_UP);
    }

    public static long decimalRoundEven(Scratch scratch, long value, long places) {
        return round(scratch, value, places, RoundingMode.HALF_EVEN);
    }

    public static long decimalRoundUp(Scratch scratch, long value, long places) {
        return round(scratch, value, places, RoundingMode.UP);
    }

    public static long decimalRoundDown(Scratch scratch, long value, long places) {
        return round(scratch, value, places, RoundingMode.DOWN);
    }

    public static long decimalTruncate(Scratch scratch, long value, long places) {
        return decimalRoundDown(scratch, value, places);
    }

    public static long floor(Scratch scratch, long value) {
        return round(scratch, value, 0, RoundingMode.FLOOR);
    }

    public static long ceiling(Scratch scratch, long value) {
        return round(scratch, value, 0, RoundingMode.CEILING);
    }

    /** Keeps the digits, a minus before them and the first point among them, and drops leading zeros. */
    public static long decimalStrip(Scratch scratch, long text, long point) {
        int mark = Text.length(point) == 1 ? Mem.getByte(Text.address(point)) : '.';
        long start = scratch.allocate(Text.length(text) + 2L) + 2;
        long to = start;
        boolean negative = false;
        boolean begun = false;
        boolean fraction = false;
        for (long at = Text.address(text), end = at + Text.length(text); at < end; at++) {
            int c = Mem.getByte(at);
            boolean digit = c >= '0' && c <= '9';
            boolean isPoint = c == mark && !fraction && at + 1 < end && Character.isDigit(Mem.getUnsignedByte(at + 1));
            if (isPoint || (digit && (c != '0' || to > start))) Mem.putByte(to++, c);
            negative |= c == '-' && !begun;
            begun |= digit || isPoint;
            fraction |= isPoint;
        }
        if (to == start) negative = false;
        if (to == start || Mem.getByte(start) == mark) Mem.putByte(--start, '0');
        if (negative) Mem.putByte(--start, '-');
        return Text.of(scratch, start, to - start);
    }

    public static long decimalLpad(Scratch scratch, long text, long width, long filler) {
        long number = StringFunctions.stringLrtrim(scratch, text);
        boolean signFirst = Text.length(number) > 0
                && Mem.getByte(Text.address(number)) == '-'
                && Mem.getByte(Text.address(filler)) == '0';
        if (!signFirst) return StringFunctions.stringLpad(scratch, number, width, filler);
        long digits = Text.of(scratch, Text.address(number) + 1, Text.length(number) - 1);
        return StringFunctions.concat(
                scratch,
                Text.ofShort(Text.address(number), 1),
                StringFunctions.stringLpad(scratch, digits, width - 1, filler));
    }

    public static long decimalLrepad(Scratch scratch, long text, long width, long filler) {
        return decimalLpad(scratch, decimalStrip(scratch, text, Text.ofShort(Text.address(text), 0)), width, filler);
    }

    public static long random(Scratch scratch, long bound) {
        if (bound < 1) throw new RecordError(Long.toString(bound), "random needs a bound of 1 or more");
        return ThreadLocalRandom.current().nextLong(bound);
    }
}
