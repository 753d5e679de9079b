package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A date or datetime layout such as {@code DD/MM/YYYY}: where each part stands, and the literal bytes between. */
public final class DatePattern {
    /** The first year that {@code YY} can mean, unless a type says otherwise. */
    public static final int CENTURY = 1950;

    /** The codes, longest first where one starts another. In a shape, 0 is a digit and ? any byte. */
    public enum Code {
        YEAR("YYYY", "0000"),
        SHORT_YEAR("YY", "00"),
        MONTH_NAME("MMM", "???"),
        MONTH("MM", "00"),
        DAY("DD", "00"),
        DAY_OF_YEAR("JJJ", "000"),
        HOUR("HH24", "00"),
        MINUTE("MI", "00"),
        SECOND("SS", "00"),
        ZONE("+ZONE", "?0000"),
        ZONE_WITH_COLON("+ZO:NE", "?00:00"),
        FRACTION("N", "0");

        private final String spelling;
        private final String shape;

        Code(String spelling, String shape) {
            this.spelling = spelling;
            this.shape = shape;
        }
    }

    private final String text;
    private final int century;
    private final int[] offsets = new int[Code.values().length];
    private final StringBuilder shape = new StringBuilder();
    private final BitSet literals = new BitSet();
    private int fractionDigits;

    /** @throws IllegalArgumentException if the pattern cannot work */
    public DatePattern(String text, int century) {
        this.text = text;
        this.century = century;
        Arrays.fill(offsets, -1);

        BitSet literalText = new BitSet();
        for (int at = 0, length; at < text.length(); at += length) {
            length = append(text, at);
            literalText.set(at, literals.get(shape.length() - 1));
        }
        if (fractionDigits > 6) throw new IllegalArgumentException("a datetime holds six fractional digits at most");
        if (literals.cardinality() == shape.length())
            throw new IllegalArgumentException("it has no code such as YYYY, MM or DD (in capitals)");
        for (int at = literals.nextSetBit(0); at > -1; at = literals.nextSetBit(at + 1)) {
            char c = Character.toUpperCase(shape.charAt(at));
            if ("YMDHS".indexOf(c) >= 0 && literals.get(at + 1) && Character.toUpperCase(shape.charAt(at + 1)) == c) {
                throw new IllegalArgumentException("'" + shape.substring(at, at + 2)
                        + "' is no code; they are YYYY MM DD HH24 MI SS, in capitals");
            }
        }
        StrayLetters.refuse(text, literalText);
    }

    @SuppressWarnings("EnumOrdinal")
    private int append(String pattern, int at) {
        for (Code code : Code.values()) {
            if (!pattern.startsWith(code.spelling, at)) continue;
            if (!has(code)) {
                offsets[code.ordinal()] = shape.length();
            } else if (code != Code.FRACTION || pattern.charAt(at - 1) != 'N') {
                throw new IllegalArgumentException(
                        code.spelling + " stands twice" + (code == Code.MONTH ? "; minutes are MI" : ""));
            }
            if (code == Code.FRACTION) fractionDigits++;
            shape.append(code.shape);
            return code.spelling.length();
        }
        literals.set(shape.length());
        shape.append(pattern.charAt(at));
        return 1;
    }

    public boolean has(Code code) {
        return offset(code) >= 0;
    }

    /** Where a part starts, or -1. */
    @SuppressWarnings("EnumOrdinal")
    public int offset(Code code) {
        return offsets[code.ordinal()];
    }

    public int width() {
        return shape.length();
    }

    public int century() {
        return century;
    }

    public int fractionDigits() {
        return fractionDigits;
    }

    /** The stored bytes, with 0 for every digit. */
    public byte[] template() {
        return shape.toString().getBytes(ISO_8859_1);
    }

    public boolean isDigit(int at) {
        return !literals.get(at) && shape.charAt(at) == '0';
    }

    public boolean isFree(int at) {
        return !literals.get(at) && shape.charAt(at) == '?';
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DatePattern that && text.equals(that.text) && century == that.century;
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
