package dev.abovo.icff;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** When a generation was written; for a consolidated one, when the first and the last of its parts were. */
public record Vintage(Instant first, Instant last) {
    public static Vintage now() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return new Vintage(now, now);
    }
}
