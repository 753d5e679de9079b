package dev.abovo.memory;

/** How a value fits the one {@code long} that a column gives it. */
public enum Word {
    /** An address and a length: see {@link Text}. */
    TEXT,
    /**
     * A decimal, integer, date or datetime: 59 bits of digits over a 5-bit scale. The scale {@link #WIDE} marks a
     * number that is too long for that; the upper bits then hold the address of its {@link #WIDE_BYTES} bytes.
     */
    NUMBER,
    /** Sixty-four bits that point at nothing. */
    PLAIN;

    public static final long NULL = Long.MIN_VALUE;

    /** Stored bytes that are not valid for their type. They pass through until something uses the value. */
    public static final long BAD = Long.MIN_VALUE + 1;

    public static final int SCALE_BITS = 5;
    public static final int WIDE = 31;
    public static final int WIDE_BYTES = 48;

    public static boolean isWide(long number) {
        return (number & WIDE) == WIDE;
    }

    public static long wide(long address) {
        return address << SCALE_BITS | WIDE;
    }

    public static long wideAddress(long number) {
        return number >>> SCALE_BITS;
    }

    /** The same value, no longer pointing at memory that may change. */
    public long copy(Scratch scratch, long word) {
        if (this == TEXT && word != NULL) {
            return Text.copy(scratch, word);
        }
        if (this == NUMBER && isWide(word)) {
            long copy = scratch.allocate(WIDE_BYTES);
            Mem.copy(wideAddress(word), copy, WIDE_BYTES);
            return wide(copy);
        }
        return word;
    }
}
