package dev.abovo.components.continuous;

import dev.abovo.components.Setting;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When a subscriber makes a compute point. With none of these given, it does so as soon as anything is waiting.
 *
 * @param records as soon as so many are waiting; zero if not given
 * @param nanos so long after the last one; zero if not given
 * @param perFile for each file of a landing zone, or each commit of a queue's publisher
 */
record Cadence(long records, long nanos, boolean perFile) {
    private static final Pattern RECORDS = Pattern.compile("([1-9]\\d{0,17}) ?records?");
    private static final Pattern TIME = Pattern.compile("(\\d{1,6}) ?(ms|s|m|h)");

    static Cadence of(@Nullable Setting every) {
        long records = 0;
        long nanos = 0;
        boolean perFile = false;
        for (Setting item : every == null ? List.<Setting>of() : every.list()) {
            Matcher count = RECORDS.matcher(spelt(item));
            if (count.matches()) {
                records = Long.parseLong(count.group(1));
            } else if (spelt(item).equals("file")) {
                perFile = true;
            } else if (TIME.matcher(spelt(item)).matches()) {
                nanos = nanos(item);
            } else {
                throw item.position()
                        .error(
                                "expected file, a count such as 1000 records, or a time such as 500ms, 5s, 2m or 1h, but found '"
                                        + item.text() + "'");
            }
        }
        return new Cadence(records, nanos, perFile);
    }

    private static String spelt(Setting setting) {
        return setting.text().strip().toLowerCase(Locale.ROOT);
    }

    static long nanos(Setting time) {
        Matcher matcher = TIME.matcher(spelt(time).equals("0") ? "0s" : spelt(time));
        if (!matcher.matches())
            throw time.position().error("expected a time such as 500ms, 5s, 2m or 1h, but found '" + time.text() + "'");
        TimeUnit unit = switch (matcher.group(2)) {
            case "ms" -> TimeUnit.MILLISECONDS;
            case "s" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MINUTES;
            default -> TimeUnit.HOURS;
        };
        return unit.toNanos(Long.parseLong(matcher.group(1)));
    }

    /** Whether to take less than a full portion, given the {@link System#nanoTime} of the last compute point. */
    boolean isTime(long last) {
        return nanos > 0 ? System.nanoTime() - last >= nanos : records == 0;
    }
}
