package dev.abovo.connectors.database;

import static java.time.temporal.ChronoUnit.MICROS;

import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Days;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The form in which a column's values arrive: as text, or in one of PostgreSQL's binary forms, which cost both sides less. */
enum Wire {
    TEXT,
    WHOLE,
    NUMERIC,
    DATE,
    TIMESTAMP,
    ZONED;

    /** From 1900-01-01 to PostgreSQL's day zero, 2000-01-01. */
    static final long EPOCH_DAYS = 36_524;

    static final int NEGATIVE = 0x4000;
    static final int GROUP = 10_000;

    private static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);
    private static final int NARROW_DIGITS = 17;

    /** Text, unless the column's values are of the field's kind. */
    static Wire of(Kind kind, Column column) {
        return switch (column.typeName()) {
            case "bool", "int2", "int4", "int8", "smallserial", "serial", "bigserial" -> kind.isExact() ? WHOLE : TEXT;
            case "numeric", "money" -> kind.isExact() ? NUMERIC : TEXT;
            case "date" -> kind == Kind.DATE ? DATE : TEXT;
            case "timestamp" -> kind == Kind.DATETIME ? TIMESTAMP : TEXT;
            case "timestamptz" -> kind == Kind.DATETIME ? ZONED : TEXT;
            default -> TEXT;
        };
    }

    /** A column of values. One that is unusual, as NaN and long numbers are, is {@link Word#BAD}; its spelling decides. */
    long decode(Scratch scratch, long cells, int count) {
        long values = scratch.column(count);
        long day = this == DATE ? 1 : Days.MICROS;
        switch (this) {
            case NUMERIC -> numerics(cells, values, count);
            case WHOLE ->
                integers(
                        cells, values, count, 0, -Numbers.powerOfTen(NARROW_DIGITS), Numbers.powerOfTen(NARROW_DIGITS));
            default -> integers(cells, values, count, EPOCH_DAYS * day, Days.FIRST * day, (Days.LAST + 1) * day);
        }
        return values;
    }

    private static void integers(long cells, long values, int count, long offset, long first, long end) {
        for (int row = 0; row < count; row++) {
            long word = Mem.word(cells, row);
            if (word != Word.NULL) {
                long number = integer(word) + offset;
                word = number >= first && number < end ? Numbers.whole(number) : Word.BAD;
            }
            Mem.setWord(values, row, word);
        }
    }

    private static void numerics(long cells, long values, int count) {
        for (int row = 0; row < count; row++) {
            long cell = Mem.word(cells, row);
            Mem.setWord(values, row, cell == Word.NULL ? cell : numeric(Text.address(cell)));
        }
    }

    private static long integer(long cell) {
        return Long.reverseBytes(Mem.getLong(Text.shortAddress(cell))) >> (Long.SIZE - 8 * Text.shortLength(cell));
    }

    /** The 16-bit parts of a numeric are a count of groups, the first one's power, a sign, a scale, and the groups. */
    private static int part(long numeric, int index) {
        return Integer.reverseBytes(Mem.getInt(numeric + 2L * index)) >> Short.SIZE;
    }

    private static long numeric(long at) {
        int count = part(at, 0);
        int sign = part(at, 2);
        int scale = part(at, 3);
        int groups = part(at, 1) + 1 + (scale + 3) / 4;
        if ((sign & ~NEGATIVE) != 0 || scale > NARROW_DIGITS || count > groups) return Word.BAD;
        long digits = 0;
        for (int i = 0; i < groups; i++) {
            if (digits >= Numbers.powerOfTen(NARROW_DIGITS - 4)) return Word.BAD;
            digits = digits * GROUP + (i < count ? part(at, 4 + i) : 0);
        }
        digits /= Numbers.powerOfTen(-scale & 3);
        return Numbers.narrow(sign == 0 ? digits : -digits, scale);
    }

    /** A cell as the server would have spelt it. */
    long text(Scratch scratch, long cell) {
        if (this == TEXT || cell == Word.NULL) return cell;
        return Text.of(
                scratch,
                switch (this) {
                    case WHOLE -> Long.toString(integer(cell));
                    case NUMERIC -> spellNumeric(Text.address(cell));
                    default -> spellTime(integer(cell));
                });
    }

    private static String spellNumeric(long at) {
        int sign = part(at, 2) & 0xFFFF;
        if ((sign & ~NEGATIVE) != 0) return sign == 0xD000 ? "Infinity" : sign == 0xF000 ? "-Infinity" : "NaN";
        int count = part(at, 0) & 0xFFFF;
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < count; i++)
            digits = digits.multiply(BigInteger.valueOf(GROUP)).add(BigInteger.valueOf(part(at, 4 + i)));
        return new BigDecimal(sign == 0 ? digits : digits.negate(), 4 * (count - 1 - part(at, 1)))
                .setScale(part(at, 3), RoundingMode.DOWN)
                .toPlainString();
    }

    private String spellTime(long number) {
        long last = this == DATE ? Integer.MAX_VALUE : Long.MAX_VALUE;
        if (number == last || number == ~last) return number > 0 ? "infinity" : "-infinity";
        LocalDateTime time = this == DATE
                ? EPOCH.plusDays(number).atStartOfDay()
                : EPOCH.atStartOfDay().plus(number, MICROS);
        int year = time.getYear();
        return String.format(
                        Locale.ROOT,
                        "%04d-%02d-%02d",
                        year > 0 ? year : 1 - year,
                        time.getMonthValue(),
                        time.getDayOfMonth())
                + (this == DATE ? "" : " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time))
                + (this == ZONED ? "+00" : "")
                + (year > 0 ? "" : " BC");
    }
}
