package dev.abovo.dml.value;

/** The proleptic Gregorian calendar, on days since 1900-01-01, for the years 1 to 9999. */
public final class Days {
    public static final long MICROS = 86_400_000_000L;
    public static final long FIRST = -693_595;
    public static final long LAST = 2_958_463;
    public static final long UNIX_EPOCH = 25_567;

    /** The days from 0000-03-01, where the calendar's cycles start, to day zero. */
    private static final int EPOCH = 693_901;

    private static final int TABLE_YEAR = 1900;
    private static final int TABLE_YEARS = 256;

    /** The numbers of a year's months, right or wrong, whose tens are zero or one. */
    static final int MONTH_NUMBERS = 20;

    private static final int[] MONTHS = new int[MONTH_NUMBERS * TABLE_YEARS];

    static {
        int start = 0;
        for (int year = 0; year < TABLE_YEARS; year++) {
            for (int month = 1; month <= 12; month++) {
                int length = inMonth(TABLE_YEAR + year, month);
                MONTHS[MONTH_NUMBERS * year + month] = start << 5 | length;
                start += length;
            }
        }
    }

    private Days() {}

    /**
     * A month's first day above five bits of its length, for the years 1900 to 2155; otherwise zero.
     *
     * @param month the year times {@link #MONTH_NUMBERS}, plus the month
     */
    static int monthEntry(int month) {
        int index = month - MONTH_NUMBERS * TABLE_YEAR;
        return index >= 0 && index < MONTHS.length ? MONTHS[index] : 0;
    }

    public static long of(int year, int month, int day) {
        int early = (month - 3) >>> 31;
        long marchYear = (long) year - early;
        long centuries = marchYear * 5243 >>> 19;
        return (marchYear * 1461 >> 2)
                - centuries
                + (centuries >> 2)
                + ((979 * (month + 12 * early) - 2919) >> 5)
                + day
                - 1
                - EPOCH;
    }

    public static boolean isValid(int year, int month, int day) {
        return year >= 1
                && year <= 9999
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= (0x3BBEECC >> 2 * month & 3) + 28 || (month == 2 && day == 29 && isLeap(year)));
    }

    public static int inMonth(int year, int month) {
        return (0x3BBEECC >> 2 * month & 3) + (month == 2 && isLeap(year) ? 29 : 28);
    }

    static boolean isLeap(int year) {
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    }

    /** A day's place in the calendar, to be read by {@link #year}, {@link #month} and {@link #day}. */
    public static int civil(long days) {
        if (days < FIRST || days > LAST)
            throw new RecordError(days + " days from 1900-01-01", "outside the years 1 to 9999");
        // Neri and Schneider's method: the divisions by 146,097, 1,461 and the length of a month are multiplications.
        long quarterDays = 4 * (days + EPOCH) + 3;
        int century = (int) (quarterDays * 15_051_803 >>> 41);
        long scaled = ((quarterDays - century * 146_097L) | 3) * 2_939_745;
        int years = (int) (scaled >>> 32);
        int ofYear = (int) ((scaled & 0xFFFFFFFFL) * 1_531_969_483L >>> 54);
        int month = (2141 * ofYear + 197_913) >>> 16;
        int day = ofYear - ((979 * month - 2919) >> 5) + 1;
        int late = (12 - month) >>> 31;
        return (100 * century + years + late) << 9 | (month - 12 * late) << 5 | day;
    }

    public static int year(int civil) {
        return civil >> 9;
    }

    public static int month(int civil) {
        return civil >> 5 & 15;
    }

    public static int day(int civil) {
        return civil & 31;
    }
}
