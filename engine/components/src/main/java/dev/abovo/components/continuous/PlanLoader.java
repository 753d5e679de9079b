package dev.abovo.components.continuous;

import dev.abovo.runtime.Graph;
import java.nio.file.Path;
import java.util.Map;

/** Compiles a plan with some values for its parameters. Throws {@link PlanError}. */
public interface PlanLoader {
    Graph load(Path plan, Map<String, String> parameters);
}
