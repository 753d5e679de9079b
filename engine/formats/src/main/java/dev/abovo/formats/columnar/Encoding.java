package dev.abovo.formats.columnar;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Reals;
import dev.abovo.formats.Validation;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * How values of a type that is not nested are held in a typed file.
 *
 * @param width the bytes of each value; zero if it varies
 */
public record Encoding(Encoding.Sort sort, int width, int precision, int scale) {
    /** The places that a decimal without a declared scale is given. */
    public static final int ANY_PLACES = 18;

    public enum Sort {
        STRING,
        BYTES,
        INTEGER,
        DECIMAL,
        REAL,
        DATE,
        TIMESTAMP
    }

    /** Nothing is rounded or cut on its way into the file. */
    public static final Validation.Limits LIMITS = new Validation.Limits() {
        @Override
        public int firstBeyond(FieldType type, long values, int rows) {
            Encoding encoding = of(type);
            if (encoding.sort == Sort.STRING) return Validation.UTF8.firstBeyond(type, values, rows);
            return encoding.sort == Sort.DECIMAL || encoding.sort == Sort.INTEGER
                    ? encoding.firstInexact(values, rows)
                    : -1;
        }

        @Override
        public String advice(FieldType type) {
            Encoding encoding = of(type);
            return type.kind() == Kind.STRING
                    ? Validation.UTF8.advice(type)
                    : "its column holds " + (encoding.precision - encoding.scale) + " digits before the point and "
                            + encoding.scale + " after it; declare the scale that it needs";
        }
    };

    public static Encoding of(FieldType type) {
        int signedBytes = type.width() + (type.has(Trait.UNSIGNED) ? 1 : 0);
        return switch (type.kind()) {
            case REAL -> new Encoding(Sort.REAL, type.width() == 4 && !type.has(Trait.IBM) ? 4 : 8, 0, 0);
            case DATE -> new Encoding(Sort.DATE, 4, 0, 0);
            case DATETIME -> new Encoding(Sort.TIMESTAMP, 8, 0, 0);
            case INTEGER ->
                type.isDelimited() || signedBytes > 8
                        ? new Encoding(Sort.DECIMAL, 16, Decimals.MAX_DIGITS, 0)
                        : new Encoding(Sort.INTEGER, signedBytes <= 4 ? 4 : 8, 19, 0);
            case DECIMAL -> decimal(type);
            default -> new Encoding(type.has(Trait.VOID) ? Sort.BYTES : Sort.STRING, 0, 0, 0);
        };
    }

    private static Encoding decimal(FieldType type) {
        boolean pointless = type.has(Trait.PACKED) || type.has(Trait.ZONED) || type.isBinary();
        if (type.scale() == FieldType.ANY_SCALE && !pointless)
            return new Encoding(Sort.DECIMAL, 16, Decimals.MAX_DIGITS, ANY_PLACES);
        int scale = Math.max(0, type.scale());
        int digits = type.width() < 0
                ? Decimals.MAX_DIGITS
                : type.has(Trait.PACKED)
                        ? 2 * type.width()
                        : type.isBinary()
                                ? (5 * type.width() + 1) / 2
                                : pointless ? type.width() : type.width() + scale;
        int precision = Math.clamp(digits + type.zeros(), Math.max(1, scale), Decimals.MAX_DIGITS);
        return new Encoding(Sort.DECIMAL, precision <= 18 ? 8 : 16, precision, scale);
    }

    public Encoding widened() {
        return sort == Sort.DECIMAL ? new Encoding(sort, 16, precision, scale) : this;
    }

    private int firstInexact(long values, int rows) {
        for (int row = 0; row < rows; row++) {
            long value = Mem.word(values, row);
            int missing = scale - Numbers.scale(value);
            if (value <= Word.BAD
                    || (!Word.isWide(value)
                            && missing >= 0
                            && (precision - missing >= 18
                                    || (precision > missing
                                            && Math.abs(Numbers.digits(value))
                                                    < Numbers.powerOfTen(precision - missing))))) continue;
            BigDecimal big = Numbers.big(value);
            if (big.stripTrailingZeros().scale() > scale
                    || big.setScale(scale, RoundingMode.DOWN).precision() > precision) return row;
        }
        return -1;
    }

    /** Writes values of fixed width end to end, little-endian but for {@code bigEndian} ones of 16 bytes. NULL takes zeros. */
    public void put(long values, int count, long out, boolean bigEndian) {
        if (sort == Sort.DECIMAL || sort == Sort.INTEGER) {
            putExact(values, count, out, bigEndian);
            return;
        }
        long epoch = sort == Sort.DATE ? Days.UNIX_EPOCH : Days.UNIX_EPOCH * Days.MICROS;
        for (int i = 0; i < count; i++) {
            long value = Mem.word(values, i);
            long bits = value == Word.NULL
                    ? 0
                    : sort != Sort.REAL
                            ? Numbers.digits(value) - epoch
                            : width == 8 ? value : Float.floatToIntBits((float) Reals.value(value));
            Mem.putLong(out + (long) i * width, bits);
        }
    }

    private void putExact(long values, int count, long out, boolean bigEndian) {
        for (int i = 0; i < count; i++) {
            long value = Mem.word(values, i);
            int missing = scale - Numbers.scale(value);
            long low = 0;
            long high = 0;
            if (value != Word.NULL && !Word.isWide(value) && missing >= 0 && missing <= 18) {
                low = Numbers.digits(value) * Numbers.powerOfTen(missing);
                high = Math.multiplyHigh(Numbers.digits(value), Numbers.powerOfTen(missing));
            } else if (value != Word.NULL) {
                BigInteger digits = Numbers.big(value)
                        .setScale(scale, RoundingMode.UNNECESSARY)
                        .unscaledValue();
                low = digits.longValue();
                high = digits.shiftRight(64).longValue();
            }
            long at = out + (long) i * width;
            boolean swapped = bigEndian && width == 16;
            Mem.putLong(at, swapped ? Long.reverseBytes(high) : low);
            Mem.putLong(at + 8, swapped ? Long.reverseBytes(low) : high);
        }
    }
}
