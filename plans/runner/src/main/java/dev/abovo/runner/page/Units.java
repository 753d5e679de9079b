package dev.abovo.runner.page;

import java.util.Locale;

/** Quantities as people read them. */
final class Units {
    private Units() {}

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String time(long nanos) {
        if (nanos == 0) return "0";
        if (nanos < 1_000_000) return rounded(nanos / 1e3, "µs");
        return nanos < 1_000_000_000 ? rounded(nanos / 1e6, "ms") : rounded(nanos / 1e9, "s");
    }

    static String bytes(long bytes) {
        if (bytes == 0) return "0";
        if (bytes < 1 << 20) return rounded(bytes / 1024.0, "KiB");
        return bytes < 1 << 30 ? rounded(bytes / 0x1p20, "MiB") : rounded(bytes / 0x1p30, "GiB");
    }

    /** A figure whose name ends with its unit, as those in tracking do. */
    static String of(String name, long value) {
        return name.endsWith("_bytes") ? bytes(value) : name.endsWith("_nanos") ? time(value) : count(value);
    }

    static String title(String name) {
        return name.replaceFirst("_(bytes|nanos)$", "").replace('_', ' ');
    }

    private static String rounded(double value, String unit) {
        return String.format(Locale.ROOT, value < 10 ? "%.1f %s" : "%,.0f %s", value, unit);
    }
}
