package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The built-in date functions. Dates, datetimes and whole numbers come and go as plain longs. */
public final class DateFunctions {
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;

    private DateFunctions() {}

    public static long toDatetime(Scratch scratch, long date) {
        Days.civil(date);
        return date * Days.MICROS;
    }

    public static long toDate(Scratch scratch, long datetime) {
        return Math.floorDiv(datetime, Days.MICROS);
    }

    public static long now(Scratch scratch) {
        return micros(LocalDateTime.now(ZoneId.systemDefault()));
    }

    public static long utcNow(Scratch scratch) {
        return micros(LocalDateTime.now(ZoneOffset.UTC));
    }

    public static long today(Scratch scratch) {
        return toDate(scratch, now(scratch));
    }

    public static long micros(LocalDateTime time) {
        return ChronoUnit.MICROS.between(LocalDate.of(1900, 1, 1).atStartOfDay(), time);
    }

    public static long dateYear(Scratch scratch, long date) {
        return Days.year(Days.civil(date));
    }

    public static long dateMonth(Scratch scratch, long date) {
        return Days.month(Days.civil(date));
    }

    public static long dateDay(Scratch scratch, long date) {
        return Days.day(Days.civil(date));
    }

    /** Sunday is 1; day zero was a Monday. */
    public static long dateDayOfWeek(Scratch scratch, long date) {
        return Math.floorMod(date + 1, 7) + 1L;
    }

    public static long dateDayOfYear(Scratch scratch, long date) {
        return date - Days.of(Days.year(Days.civil(date)), 1, 0);
    }

    public static long dateMonthEnd(Scratch scratch, long month, long year) {
        encodeDate(scratch, year, month, 1);
        return Days.inMonth((int) year, (int) month);
    }

    public static long dateAddMonths(Scratch scratch, long date, long months) {
        int civil = Days.civil(date);
        long total = Days.year(civil) * 12L + Days.month(civil) - 1 + Math.clamp(months, -1_000_000, 1_000_000);
        int year = (int) Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return encodeDate(scratch, year, month, Math.min(Days.day(civil), Days.inMonth(year, month)));
    }

    public static long datetimeAddMonths(Scratch scratch, long datetime, long months) {
        return dateAddMonths(scratch, toDate(scratch, datetime), months) * Days.MICROS
                + Math.floorMod(datetime, Days.MICROS);
    }

    public static long dateDifferenceDays(Scratch scratch, long later, long earlier) {
        return later - earlier;
    }

    /** Whole months only. */
    public static long dateDifferenceMonths(Scratch scratch, long later, long earlier) {
        int to = Days.civil(later);
        int from = Days.civil(earlier);
        long months = (Days.year(to) - Days.year(from)) * 12L + Days.month(to) - Days.month(from);
        return (months * 32 + Days.day(to) - Days.day(from)) / 32;
    }

    public static long dateToInt(Scratch scratch, long date) {
        return date;
    }

    public static long encodeDate(Scratch scratch, long year, long month, long day) {
        if (!Days.isValid(Math.clamp(year, 0, 10_000), Math.clamp(month, 0, 13), Math.clamp(day, 0, 32))) {
            throw new RecordError(year + "-" + month + "-" + day, "not a date in the years 1 to 9999");
        }
        return Days.of((int) year, (int) month, (int) day);
    }

    public static long datetimeHour(Scratch scratch, long datetime) {
        return Math.floorMod(datetime, Days.MICROS) / HOUR;
    }

    public static long datetimeMinute(Scratch scratch, long datetime) {
        return Math.floorMod(datetime, HOUR) / MINUTE;
    }

    public static long datetimeSecond(Scratch scratch, long datetime) {
        return Math.floorMod(datetime, MINUTE) / SECOND;
    }

    public static long datetimeAdd(
            Scratch scratch, long datetime, long days, long hours, long minutes, long seconds, long micros) {
        return plus(
                plus(plus(plus(plus(datetime, days, Days.MICROS), hours, HOUR), minutes, MINUTE), seconds, SECOND),
                micros,
                1);
    }

    private static long plus(long datetime, long count, long unit) {
        try {
            return Math.addExact(datetime, Math.multiplyExact(count, unit));
        } catch (ArithmeticException e) {
            throw new RecordError(Long.toString(count), "it leads outside the years 1 to 9999");
        }
    }

    public static long decodeDatetime(Scratch scratch, long datetime) {
        int civil = Days.civil(toDate(scratch, datetime));
        return parts(
                scratch,
                Days.year(civil),
                Days.month(civil),
                Days.day(civil),
                datetimeHour(scratch, datetime),
                datetimeMinute(scratch, datetime),
                datetimeSecond(scratch, datetime),
                Math.floorMod(datetime, SECOND));
    }

    /** Every part has the sign of the whole. */
    public static long datetimeDifference(Scratch scratch, long later, long earlier) {
        long micros = later - earlier;
        return parts(
                scratch,
                micros / Days.MICROS,
                micros % Days.MICROS / HOUR,
                micros % HOUR / MINUTE,
                micros % MINUTE / SECOND,
                micros % SECOND);
    }

    /** A record of whole numbers, which is held just as a vector of them is. */
    private static long parts(Scratch scratch, long... values) {
        long column = scratch.column(values.length);
        for (int i = 0; i < values.length; i++) Mem.setWord(column, i, Numbers.whole(values[i]));
        return Nested.vector(scratch, Word.NUMBER, column, values.length);
    }

    public static long datetimeDifferenceDays(Scratch scratch, long later, long earlier) {
        return (later - earlier) / Days.MICROS;
    }

    public static long datetimeDifferenceHours(Scratch scratch, long later, long earlier) {
        return (later - earlier) / HOUR;
    }

    public static long datetimeDifferenceMinutes(Scratch scratch, long later, long earlier) {
        return (later - earlier) / MINUTE;
    }

    public static long datetimeDifferenceSeconds(Scratch scratch, long later, long earlier) {
        return (later - earlier) / SECOND;
    }

    public static long datetimeToUnixtime(Scratch scratch, long datetime) {
        return Math.floorDiv(datetime - Days.UNIX_EPOCH * Days.MICROS, SECOND);
    }

    public static long datetimeFromUnixtime(Scratch scratch, long seconds) {
        return plus(Days.UNIX_EPOCH * Days.MICROS, seconds, SECOND);
    }
}
