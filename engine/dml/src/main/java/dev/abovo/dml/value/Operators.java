package dev.abovo.dml.value;

import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** The operators of DML that are not decimal arithmetic. Like every function here, they never see a NULL. */
public final class Operators {
    public static final long TRUE = Numbers.ONE;
    public static final long FALSE = Numbers.ZERO;

    private Operators() {}

    public static long truth(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static long isNonZero(Scratch scratch, long number) {
        return truth(Decimals.signum(number) != 0);
    }

    public static long compareNumbers(Scratch scratch, long left, long right) {
        return Decimals.compare(left, right);
    }

    public static long compareStrings(Scratch scratch, long left, long right) {
        long a = Text.address(left);
        long b = Text.address(right);
        return Text.compare(a, Text.trimmedLength(a, Text.length(left)), b, Text.trimmedLength(b, Text.length(right)));
    }

    /** Zero if the strings are equal, which is cheaper to learn than their order. */
    public static long differStrings(Scratch scratch, long left, long right) {
        long a = Text.address(left);
        long b = Text.address(right);
        int length = Text.trimmedLength(a, Text.length(left));
        return length == Text.trimmedLength(b, Text.length(right)) && Text.equal(a, b, length) ? 0 : 1;
    }

    // These turn an order (negative, zero or positive) into a truth value without a branch.

    public static long less(Scratch scratch, long order) {
        return order >> 63 & TRUE;
    }

    public static long greater(Scratch scratch, long order) {
        return -order >> 63 & TRUE;
    }

    public static long atMost(Scratch scratch, long order) {
        return ~(-order >> 63) & TRUE;
    }

    public static long atLeast(Scratch scratch, long order) {
        return ~(order >> 63) & TRUE;
    }

    public static long equal(Scratch scratch, long order) {
        return ~((order | -order) >> 63) & TRUE;
    }

    public static long unequal(Scratch scratch, long order) {
        return (order | -order) >> 63 & TRUE;
    }

    // The bit operators take and give plain longs.

    public static long and(Scratch scratch, long left, long right) {
        return left & right;
    }

    public static long or(Scratch scratch, long left, long right) {
        return left | right;
    }

    public static long xor(Scratch scratch, long left, long right) {
        return left ^ right;
    }

    public static long shiftLeft(Scratch scratch, long left, long right) {
        return right > 63 || right < 0 ? 0 : left << right;
    }

    public static long shiftRight(Scratch scratch, long left, long right) {
        return left >> Math.clamp(right, 0, 63);
    }

    /** A product that overflowed is BAD. */
    public static long notOverflowed(Scratch scratch, long product) {
        if (product == Word.BAD) throw new RecordError("the product overflows");
        return product;
    }

    public static long noValue(Scratch scratch) {
        throw new RecordError(
                "NULL", "its rules give no value, and it has no default; give it a default or a NULL marker");
    }

    public static long forceError(Scratch scratch, long message) {
        throw new RecordError(oneLine(message));
    }

    public static long forceAbort(Scratch scratch, long message) {
        throw RecordError.fatal(oneLine(message));
    }

    private static String oneLine(long message) {
        return message == Word.NULL ? "NULL" : Text.string(message).replaceAll("\\p{Cntrl}", " ");
    }
}
