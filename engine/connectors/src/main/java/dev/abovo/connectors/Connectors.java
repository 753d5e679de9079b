package dev.abovo.connectors;

import dev.abovo.components.Component;
import java.util.List;

/** The components of this module. */
public final class Connectors {
    private Connectors() {}

    public static List<Component> components() {
        return List.of();
    }
}
