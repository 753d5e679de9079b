package dev.abovo.compiler;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A plan, and what its caller gives it.
 *
 * @param arguments the values from {@code -p}
 * @param psets files of further values; a later one beats an earlier
 */
public record Invocation(Path plan, Map<String, String> arguments, List<Path> psets, Sources sources) {
    public Invocation(Path plan, Map<String, String> arguments) {
        this(plan, arguments, List.of(), Sources.live());
    }
}
