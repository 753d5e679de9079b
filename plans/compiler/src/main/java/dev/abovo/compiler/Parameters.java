package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that {@code ${NAME}} stands for. Substitution works on text that is already parsed, and only once. */
final class Parameters {
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<String, SourceText> defaults = new LinkedHashMap<>();
    private final Set<String> resolving = new HashSet<>();

    /** From the {@code parameters} map of a plan, if it has one, and the values that the caller gave. */
    static Parameters of(@Nullable Setting declarations, Map<String, String> arguments, Path plan) {
        Map<String, @Nullable SourceText> declared = new LinkedHashMap<>();
        Map<String, Position> positions = new HashMap<>();
        if (declarations != null && !declarations.map(List.of()).isEmpty()) {
            requireNonNull(declarations.entries()).forEach((name, entry) -> {
                declared.put(
                        name,
                        PlanFile.isAbsent(entry.value()) ? null : entry.value().dml());
                positions.put(name, entry.position());
            });
        }
        return new Parameters(
                declared,
                positions,
                arguments,
                requireNonNull(plan.toAbsolutePath().getParent()));
    }

    /** @param declared each parameter's default, which is null or empty if it has none */
    private Parameters(
            Map<String, @Nullable SourceText> declared,
            Map<String, Position> positions,
            Map<String, String> given,
            Path planFolder) {
        Mistakes mistakes = new Mistakes();
        values.put("PLAN_DIR", planFolder.toString());
        given.forEach((name, value) -> {
            if (!declared.containsKey(name))
                mistakes.add(new PlanError("-p: " + Spelling.unknown("parameter", name, declared.keySet())));
            values.put(name, value);
        });
        declared.forEach((name, text) -> {
            if (text != null) {
                defaults.put(name, text);
            } else if (!given.containsKey(name)) {
                mistakes.add(requireNonNull(positions.get(name))
                        .error("the parameter " + name + " has no value; give it with -p " + name + "=VALUE"));
            }
        });
        mistakes.throwIfAny();
    }

    /** The value of each parameter that the plan declares. */
    Map<String, String> all() {
        Map<String, String> all = new HashMap<>();
        defaults.forEach((name, text) -> all.put(name, value(name, text.start())));
        all.putAll(values);
        all.remove("PLAN_DIR");
        return all;
    }

    String substitute(String text, Position position) {
        if (text.indexOf('$') < 0) return text;
        StringBuilder result = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            if (text.startsWith("${", at)) {
                int end = text.indexOf('}', at);
                if (end < 0) throw position.error("this ${ has no closing }; a dollar sign is written $$");
                result.append(value(text.substring(at + 2, end), position));
                at = end;
            } else if (text.startsWith("$[", at)) {
                throw position.error("Abovo does not support $[ ]; a dollar sign is written $$");
            } else {
                result.append(text.charAt(at));
                if (text.startsWith("$$", at)) at++;
            }
        }
        return result.toString();
    }

    String value(String name, Position position) {
        if (name.startsWith("env:")) {
            String value = System.getenv(name.substring(4));
            if (value == null) throw position.error("the environment has no variable " + name.substring(4));
            return value;
        }
        String known = values.get(name);
        if (known != null) return known;
        SourceText given = defaults.get(name);
        if (given == null) {
            Set<String> names = new TreeSet<>(values.keySet());
            names.addAll(defaults.keySet());
            throw position.error(
                    Spelling.unknown("parameter", name, names) + " (declare parameters under 'parameters:')");
        }
        if (!resolving.add(name)) throw given.start().error("the default of " + name + " depends on itself");
        String value = substitute(given.text(), given.start());
        if (value.length() > PlanFile.MAX_BYTES)
            throw given.start().error("the value of " + name + " is longer than 16 MiB");
        values.put(name, value);
        return value;
    }
}
