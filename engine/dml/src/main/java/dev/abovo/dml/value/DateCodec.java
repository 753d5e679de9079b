package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.abovo.dml.type.DatePattern;
import dev.abovo.dml.type.DatePattern.Code;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** Dates and datetimes as text. All digits and literals are checked a word at a time against the pattern's template. */
final class DateCodec extends Codec {
    private static final PinnedText MONTHS =
            new PinnedText("JanFebMarAprMayJunJulAugSepOctNovDec".getBytes(ISO_8859_1));
    private static final long MINUTE = 60_000_000;

    /** Adds up centuries, years and months, a pair of digits each, in the top quarter of a product. */
    private static final long MONTH_WEIGHTS =
            100L * Days.MONTH_NUMBERS << 48 | (long) Days.MONTH_NUMBERS << 32 | 1 << 16;

    /** The digits of each day from 1900 to 2079 that was written before. Workers may race, but write the same. */
    private static final class Spelt {
        static final long[] DAYS = new long[1 << 16];
    }

    private final DatePattern pattern;
    private final int width;
    private final long[] template;

    /** Added to a byte's difference from the template, sets the high bit if the byte is not allowed. */
    private final long[] limits;

    private final long[] checked;

    /** The limits of the first eight bytes for {@link #decodeDays}. */
    private long firstLimits;

    /** The same for the last eight bytes, which overlap the first eight. */
    private long lastTemplate;

    private long lastLimits;
    private final int yearAt;
    private final int monthAt;
    private final int dayAt;
    private final boolean datetime;
    private final boolean hasTime;

    /** Whether the pattern has YYYY, MM and DD. */
    private final boolean usual;

    /** What a value is cut to a multiple of, if the pattern has all the parts above that; otherwise zero. */
    private final long unit;

    DateCodec(FieldType type) {
        super(type);
        pattern = requireNonNull(type.pattern());
        width = pattern.width();
        template = new long[(width + 7) / 8];
        limits = new long[template.length];
        checked = new long[template.length];
        yearAt = pattern.offset(Code.YEAR);
        monthAt = pattern.offset(Code.MONTH);
        dayAt = pattern.offset(Code.DAY);
        byte[] bytes = pattern.template();
        for (int at = 0; at < width; at++) {
            int shift = 8 * (at & 7);
            template[at >> 3] |= (bytes[at] & 0xFFL) << shift;
            limits[at >> 3] |= (pattern.isDigit(at) ? 0x76L : 0x7FL) << shift;
            lastTemplate = lastTemplate >>> 8 | (bytes[at] & 0xFFL) << 56;
            long strict = at == yearAt ? 0x7D : at == monthAt ? 0x7E : pattern.isDigit(at) ? 0x76 : 0x7F;
            if (at < 8) firstLimits |= strict << shift;
            lastLimits = lastLimits >>> 8 | strict << 56;
            checked[at >> 3] |= (pattern.isFree(at) ? 0 : 0xFFL) << shift;
        }
        usual = yearAt >= 0
                && monthAt >= 0
                && dayAt >= 0
                && !pattern.has(Code.DAY_OF_YEAR)
                && !pattern.has(Code.MONTH_NAME)
                && !pattern.has(Code.SHORT_YEAR);
        datetime = type.kind() == Kind.DATETIME;
        hasTime = datetime || pattern.has(Code.HOUR) || pattern.has(Code.MINUTE) || pattern.has(Code.SECOND);
        boolean wholeDate = yearAt >= 0
                && (pattern.has(Code.DAY_OF_YEAR) || (dayAt >= 0 && (monthAt >= 0 || pattern.has(Code.MONTH_NAME))));
        boolean wholeTime = pattern.has(Code.HOUR) && pattern.has(Code.MINUTE) && pattern.has(Code.SECOND);
        unit = !wholeDate ? 0 : !datetime ? 1 : wholeTime ? Numbers.powerOfTen(6 - pattern.fractionDigits()) : 0;
    }

    private static int monthName(int month) {
        return Mem.getInt(MONTHS.address() + 3L * (month - 1));
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        if (!usual || hasTime || width > 16 || zoneAt() >= 0) return super.decodeAll(scratch, stored, rows);
        long values = scratch.column(rows);
        for (int row = 0; (row = decodeDays(stored, values, row, rows)) < rows; row++)
            Mem.setWord(values, row, decode(scratch, Mem.word(stored, row)));
        return values;
    }

    /**
     * Takes the dates of a few centuries, and returns the first row that is something else. The limits admit years below
     * 3000 and months below 20, so one multiplication can make a month's number in sixteen bits.
     */
    private int decodeDays(long stored, long values, int from, int rows) {
        long template0 = template[0];
        long expected = Text.ofShort(0, width);
        int row = from;
        for (; row < rows; row++) {
            long at = Mem.word(stored, row) - expected;
            if (at >>> 48 != 0) break;
            long first = Mem.getLong(at) ^ template0;
            long last = Mem.getLong(at + width - 8) ^ lastTemplate;
            if ((((first + firstLimits) | first | (last + lastLimits) | last) & Text.HIGH_BITS) != 0) break;
            long digits = Mem.getInt(at + yearAt)
                    | (long) Mem.getShort(at + monthAt) << 32
                    | (long) Mem.getShort(at + dayAt) << 48;
            long pairs = (digits & 0x0F * Text.ONES) * (10 << 8 | 1) >>> 8 & 0x00FF00FF00FF00FFL;
            int month = Days.monthEntry((int) (pairs * MONTH_WEIGHTS >>> 48));
            int day = (int) (pairs >>> 48) - 1;
            if (Integer.compareUnsigned(day, month & 31) >= 0) break;
            Mem.setWord(values, row, Numbers.whole((month >> 5) + (long) day));
        }
        return row;
    }

    private static long misfits(long at, long template, long limits, long checked) {
        long difference = (Mem.getLong(at) ^ template) & checked;
        return ((difference + limits) | difference) & Text.HIGH_BITS;
    }

    private static long date(int year, int month, int day) {
        return Days.isValid(year, month, day) ? Numbers.whole(Days.of(year, month, day)) : Word.BAD;
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        if (stored == Word.NULL) return stored;
        long at = Text.address(stored);
        int length = Text.length(stored);
        if (length != width) {
            int blanks = Text.leadingBlanks(at, length);
            at += blanks;
            if (Text.trimmedLength(at, length - blanks) != width) return Word.BAD;
        }
        for (int i = 0; i < template.length; i++) {
            if (misfits(at + 8L * i, template[i], limits[i], checked[i]) != 0) return Word.BAD;
        }
        long day =
                usual ? date(fourDigits(at + yearAt), twoDigits(at + monthAt), twoDigits(at + dayAt)) : unusualDate(at);
        return day == Word.BAD || !hasTime ? day : withTime(at, day);
    }

    private long unusualDate(long at) {
        int year = part(at, Code.YEAR, 4, 1900);
        if (pattern.has(Code.SHORT_YEAR) && yearAt < 0)
            year = pattern.century() + Math.floorMod(part(at, Code.SHORT_YEAR, 2, 0) - pattern.century(), 100);
        if (pattern.has(Code.DAY_OF_YEAR)) {
            int day = part(at, Code.DAY_OF_YEAR, 3, 0);
            return year >= 1 && day >= 1 && day <= (Days.isLeap(year) ? 366 : 365)
                    ? Numbers.whole(Days.of(year, 1, day))
                    : Word.BAD;
        }
        int month = part(at, Code.MONTH, 2, 1);
        if (pattern.has(Code.MONTH_NAME)) {
            int name = Mem.getInt(at + pattern.offset(Code.MONTH_NAME));
            month = 12;
            while (month > 0 && ((monthName(month) ^ name) & 0xDFDFDF) != 0) month--;
        }
        return date(year, month, part(at, Code.DAY, 2, 1));
    }

    private long withTime(long at, long day) {
        int hour = part(at, Code.HOUR, 2, 0);
        int minute = part(at, Code.MINUTE, 2, 0);
        int second = part(at, Code.SECOND, 2, 0);
        if (hour > 23 || minute > 59 || second > 59) return Word.BAD;
        if (!datetime) return day;
        int places = pattern.fractionDigits();
        long micros = Numbers.digits(day) * Days.MICROS
                + (hour * 60L + minute) * MINUTE
                + second * 1_000_000L
                + part(at, Code.FRACTION, places, 0) * Numbers.powerOfTen(6 - places);
        int zoneAt = zoneAt();
        if (zoneAt < 0) return Numbers.whole(micros);
        int sign = Mem.getByte(at + zoneAt);
        int hours = twoDigits(at + zoneAt + 1);
        int minutes = twoDigits(at + zoneAt + (pattern.has(Code.ZONE) ? 3 : 4));
        if ((sign != '+' && sign != '-') || hours > 18 || minutes > 59) return Word.BAD;
        return Numbers.whole(micros - (sign == '+' ? 1 : -1) * (hours * 60L + minutes) * MINUTE);
    }

    private int zoneAt() {
        return Math.max(pattern.offset(Code.ZONE), pattern.offset(Code.ZONE_WITH_COLON));
    }

    private int part(long at, Code code, int digits, int absent) {
        if (!pattern.has(code)) return absent;
        if (digits == 2) return twoDigits(at + pattern.offset(code));
        int value = 0;
        for (int i = 0; i < digits; i++) value = value * 10 + (Mem.getByte(at + pattern.offset(code) + i) & 15);
        return value;
    }

    private static int twoDigits(long at) {
        return ((Mem.getInt(at) & 0x0F0F) * (10 << 8 | 1)) >> 8 & 0xFF;
    }

    private static int fourDigits(long at) {
        int pairs = ((Mem.getInt(at) & 0x0F0F0F0F) * (10 << 8 | 1)) >>> 8 & 0x00FF00FF;
        return (pairs * (100 << 16 | 1)) >>> 16;
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long days = datetime ? Math.floorDiv(Numbers.digits(value), Days.MICROS) : Numbers.digits(value);
        long at = scratch.allocate(width);
        for (int i = 0; i < template.length; i++) Mem.putLong(at + 8L * i, template[i]);
        if (usual) {
            putUsualDate(at, digitsOfDay(days));
        } else {
            putUnusualDate(at, days, Days.civil(days));
        }
        if (datetime) putTime(at, Numbers.digits(value) - days * Days.MICROS);
        return Text.ofShort(at, width);
    }

    /** YYYYMMDD, by splitting four pairs of digits in one word. */
    private static long digits(int civil) {
        long centuries = Days.year(civil) * 5243L >>> 19;
        long pairs = centuries
                | (Days.year(civil) - 100 * centuries) << 16
                | (long) Days.month(civil) << 32
                | (long) Days.day(civil) << 48;
        return DecimalText.splitPairs(pairs) | '0' * Text.ONES;
    }

    private static long digitsOfDay(long day) {
        if (day >>> 16 != 0) return digits(Days.civil(day));
        long digits = Spelt.DAYS[(int) day];
        if (digits == 0) Spelt.DAYS[(int) day] = digits = digits(Days.civil(day));
        return digits;
    }

    private void putUsualDate(long at, long digits) {
        Mem.putInt(at + yearAt, (int) digits);
        Mem.putShort(at + monthAt, (int) (digits >>> 32));
        Mem.putShort(at + dayAt, (int) (digits >>> 48));
    }

    private void putUnusualDate(long at, long days, int civil) {
        putPart(at, Code.YEAR, 4, Days.year(civil));
        putPart(at, Code.SHORT_YEAR, 2, Days.year(civil));
        putPart(at, Code.MONTH, 2, Days.month(civil));
        putPart(at, Code.DAY, 2, Days.day(civil));
        if (pattern.has(Code.DAY_OF_YEAR)) putPart(at, Code.DAY_OF_YEAR, 3, days - Days.of(Days.year(civil), 1, 0));
        if (pattern.has(Code.MONTH_NAME)) {
            long nameAt = at + pattern.offset(Code.MONTH_NAME);
            Mem.putShort(nameAt, monthName(Days.month(civil)));
            Mem.putByte(nameAt + 2, monthName(Days.month(civil)) >> 16);
        }
    }

    private void putTime(long at, long micros) {
        putPart(at, Code.HOUR, 2, micros / (60 * MINUTE));
        putPart(at, Code.MINUTE, 2, micros / MINUTE % 60);
        putPart(at, Code.SECOND, 2, micros / 1_000_000 % 60);
        putPart(
                at,
                Code.FRACTION,
                pattern.fractionDigits(),
                micros % 1_000_000 / Numbers.powerOfTen(6 - pattern.fractionDigits()));
        if (zoneAt() >= 0) Mem.putByte(at + zoneAt(), '+');
    }

    private void putPart(long at, Code code, int digits, long value) {
        if (!pattern.has(code)) return;
        if (digits == 2) {
            Mem.putShort(at + pattern.offset(code), (int) DecimalText.splitPairs(value % 100) | '0' << 8 | '0');
            return;
        }
        int rest = (int) value;
        for (int i = digits - 1; i >= 0; i--, rest /= 10) Mem.putByte(at + pattern.offset(code) + i, '0' + rest % 10);
    }

    @Override
    public long encodeAll(Scratch scratch, long values, int rows) {
        if (!usual || datetime || width > 16) return super.encodeAll(scratch, values, rows);
        long stored = scratch.column(rows);
        long at = scratch.allocate(16L * rows);
        long first = template[0];
        long second = template[template.length - 1];
        for (int row = 0; row < rows; row++, at += 16) {
            long value = Mem.word(values, row);
            Mem.setWord(stored, row, value == Word.NULL ? value : Text.ofShort(at, width));
            Mem.putLong(at, first);
            Mem.putLong(at + 8, second);
            if (value != Word.NULL) putUsualDate(at, digitsOfDay(Numbers.digits(value)));
        }
        return stored;
    }

    /** Drops the parts that the pattern lacks, but never moves a value to another century. */
    @Override
    public long fit(Scratch scratch, long value) {
        long digits = Numbers.digits(value);
        long days = datetime ? Math.floorDiv(digits, Days.MICROS) : digits;
        if (unit == 0 || Numbers.scale(value) != 0 || days < Days.FIRST || days > Days.LAST)
            return fitUnusual(scratch, value);
        return unit == 1 ? value : Numbers.whole(digits - Math.floorMod(digits, unit));
    }

    private long fitUnusual(Scratch scratch, long value) {
        if (Word.isWide(value)) throw new RecordError(Decimals.show(value), "outside the years 1 to 9999");
        int year = Days.year(
                Days.civil(datetime ? Math.floorDiv(Numbers.digits(value), Days.MICROS) : Numbers.digits(value)));
        if (yearAt < 0
                && pattern.has(Code.SHORT_YEAR)
                && (year < pattern.century() || year >= pattern.century() + 100)) {
            throw new RecordError(
                    "the year " + year,
                    "YY holds " + pattern.century() + " to " + (pattern.century() + 99) + "; use YYYY, or set century");
        }
        return parse(scratch, encode(scratch, value));
    }

    @Override
    boolean mayWrite(int value) {
        return Character.isLetterOrDigit(value) || pattern.toString().indexOf(value) >= 0;
    }
}
