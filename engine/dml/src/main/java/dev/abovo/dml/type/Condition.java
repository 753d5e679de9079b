package dev.abovo.dml.type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * When a field is present.
 *
 * @param outer the condition of the {@code if} or {@code else} around this one
 * @param holds false in the {@code else} of the test
 */
public record Condition(@Nullable Condition outer, Formula test, boolean holds) {
    /** This condition and those around it, outermost first. */
    public List<Condition> chain() {
        List<Condition> chain = new ArrayList<>();
        for (Condition each = this; each != null; each = each.outer) chain.add(each);
        return chain.reversed();
    }

    /** Tells the conditions that never hold together with this one, as the two branches of an {@code if} do not. */
    Predicate<@Nullable Condition> excluded() {
        Map<Formula, Boolean> own = new HashMap<>();
        for (Condition each : chain()) own.put(each.test, each.holds);
        return other -> {
            for (Condition each = other; each != null; each = each.outer) {
                if (own.getOrDefault(each.test, each.holds) != each.holds) return true;
            }
            return false;
        };
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Condition each : chain())
            text.append(each.holds ? "if (" + each.test + ") " : "if (!(" + each.test + ")) ");
        return text.toString();
    }
}
