package dev.abovo.components;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A component fails once its rejects exceed {@code limit + ramp * records so far}. */
public record Threshold(long limit, BigDecimal ramp) {
    static final Threshold ABORT = new Threshold(0, BigDecimal.ZERO);
    static final Threshold NEVER = new Threshold(Long.MAX_VALUE, BigDecimal.ZERO);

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
                ramp == null ? BigDecimal.ZERO : new BigDecimal(ramp.text()));
    }

    boolean isNever() {
        return limit == Long.MAX_VALUE;
    }

    boolean hasRamp() {
        return ramp.signum() > 0;
    }

    boolean isExceeded(long rejects, long records) {
        return rejects > limit
                && BigDecimal.valueOf(rejects - limit).compareTo(ramp.multiply(BigDecimal.valueOf(records))) > 0;
    }
}
