package dev.abovo.components.lookup;

import dev.abovo.components.Component;
import java.util.List;

/** The components of this package. */
public final class LookupComponents {
    private LookupComponents() {}

    public static List<Component> all() {
        return List.of(new LookupFile(false), new LookupFile(true));
    }
}
