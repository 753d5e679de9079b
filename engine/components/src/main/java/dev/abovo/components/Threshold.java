package dev.abovo.components;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A component fails once its rejects exceed {@code limit + ramp * records so far}.
 *
 * @param ramp null for none: initialising {@link BigDecimal} is a large part of a small job's time
 */
public record Threshold(long limit, @Nullable BigDecimal ramp) {
    public static final Threshold ABORT = new Threshold(0, null);
    static final Threshold NEVER = new Threshold(Long.MAX_VALUE, null);

    static Threshold parse(@Nullable Setting setting) {
        if (setting == null) return ABORT;
        if (setting.entries() == null)
            return setting.choice("reject-threshold", List.of("abort", "never", "{limit: N, ramp: R}"))
                            .equals("never")
                    ? NEVER
                    : ABORT;
        Map<String, Setting> parts = setting.map(List.of("limit", "ramp"));
        Setting limit = parts.get("limit");
        Setting ramp = parts.get("ramp");
        if (ramp != null && !ramp.text().matches("0?\\.\\d{1,18}|0|1(\\.0+)?"))
            throw ramp.position().error("a ramp is a fraction from 0 to 1, such as 0.01");
        return new Threshold(
                limit == null ? 0 : limit.number(0, Long.MAX_VALUE),
                ramp == null || ramp.text().matches("[0.]+") ? null : new BigDecimal(ramp.text()));
    }

    boolean isNever() {
        return limit == Long.MAX_VALUE;
    }

    public boolean hasRamp() {
        return ramp != null;
    }

    boolean isExceeded(long rejects, long records) {
        if (rejects <= limit) return false;
        return ramp == null
                || BigDecimal.valueOf(rejects - limit).compareTo(ramp.multiply(BigDecimal.valueOf(records))) > 0;
    }
}
