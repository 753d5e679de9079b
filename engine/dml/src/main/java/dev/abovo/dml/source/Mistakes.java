package dev.abovo.dml.source;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects plan errors, so that they are reported together. */
public final class Mistakes {
    private final Set<String> found = new LinkedHashSet<>();

    public void add(PlanError error) {
        found.addAll(error.mistakes());
    }

    /** Runs a check, and notes its error instead of throwing it. */
    public void check(Runnable check) {
        try {
            check.run();
        } catch (PlanError error) {
            add(error);
        }
    }

    /** As {@link #check}, for a check with a result; null if it fails. */
    public <T> @Nullable T checked(Supplier<@Nullable T> check) {
        try {
            return check.get();
        } catch (PlanError error) {
            add(error);
            return null;
        }
    }

    public void throwIfAny() {
        if (!found.isEmpty()) throw new PlanError(String.join("\n", found));
    }
}
