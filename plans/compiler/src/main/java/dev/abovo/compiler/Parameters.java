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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that {@code ${NAME}} stands for. Substitution works on text that is already parsed, and only once. */
final class Parameters {
    static final String SANDBOX = "sandbox.yaml";

    private final Sources sources;
    /** The values that are known: the caller's, the built-in ones, and those worked out so far. */
    private final Map<String, String> values = new HashMap<>();
    /** What each other parameter is typed as, by whichever file wins. Null if no file gives it a value. */
    private final Map<String, @Nullable SourceText> typed = new TreeMap<>();

    private final Set<String> resolving = new HashSet<>();

    /** @param declarations the plan's {@code parameters} map, if it has one */
    Parameters(Invocation invocation, @Nullable Setting declarations) {
        sources = invocation.sources();
        Path folder = requireNonNull(sources.absolute(invocation.plan()).getParent());
        values.put("PLAN_DIR", folder.toString());
        readSandbox(requireNonNull(Objects.requireNonNullElse(sources.real(invocation.plan()), folder.resolve("plan"))
                .getParent()));
        Map<String, Setting.Entry> own = entries(declarations);
        own.forEach((name, entry) -> declare(name, entry.value()));
        Mistakes mistakes = new Mistakes();
        for (Path pset : invocation.psets()) {
            ofFile(pset).forEach((name, entry) -> {
                if (!typed.containsKey(name))
                    mistakes.add(entry.position().error(Spelling.unknown("parameter", name, typed.keySet())));
                declare(name, entry.value());
            });
        }
        invocation.arguments().forEach((name, value) -> {
            if (!typed.containsKey(name))
                mistakes.add(new PlanError("-p: " + Spelling.unknown("parameter", name, typed.keySet())));
            values.put(name, value);
        });
        own.forEach((name, entry) -> {
            if (typed.get(name) == null && !values.containsKey(name)) mistakes.add(noValue(name, entry.position()));
        });
        mistakes.throwIfAny();
    }

    private void readSandbox(Path planFolder) {
        for (Path folder = planFolder; folder != null; folder = folder.getParent()) {
            if (sources.real(folder.resolve(SANDBOX)) == null) continue;
            values.put("PROJECT_DIR", folder.toString());
            ofFile(folder.resolve(SANDBOX)).forEach((name, entry) -> declare(name, entry.value()));
            return;
        }
    }

    private Map<String, Setting.Entry> ofFile(Path file) {
        return entries(PlanFile.read(file, sources).map(List.of("parameters")).get("parameters"));
    }

    private static Map<String, Setting.Entry> entries(@Nullable Setting map) {
        return map == null || map.map(List.of()).isEmpty() ? Map.of() : requireNonNull(map.entries());
    }

    /** A name without a value leaves an earlier file's in force. */
    private void declare(String name, Setting value) {
        if (!PlanFile.isAbsent(value) || !typed.containsKey(name))
            typed.put(name, PlanFile.isAbsent(value) ? null : value.dml());
    }

    private static PlanError noValue(String name, Position position) {
        return position.error("the parameter " + name + " has no value; give it with -p " + name + "=VALUE");
    }

    Sources sources() {
        return sources;
    }

    /** The value of each parameter that has one. A sandbox may declare some that this plan does not need and cannot work out. */
    Map<String, String> all() {
        Map<String, String> all = new HashMap<>();
        for (String name : typed.keySet()) {
            try {
                all.put(name, value(name, new Position(name, 1, 1)));
            } catch (PlanError _) {
                // It is reported where it is used.
            }
        }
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
                int end = closingBracket(text, at + 1, position);
                result.append(evaluate(substitute(text.substring(at + 2, end), position), position));
                at = end;
            } else {
                result.append(text.charAt(at));
                if (text.startsWith("$$", at)) at++;
            }
            if (result.length() > 2 * Sources.MAX_BYTES)
                throw position.error("with its parameters, this is longer than 32 MiB");
        }
        return result.toString();
    }

    /** Passes over brackets in pairs, and any within DML's strings. */
    private static int closingBracket(String text, int opening, Position position) {
        int depth = 0;
        char quote = 0;
        for (int at = opening; at < text.length(); at++) {
            char c = text.charAt(at);
            if (quote != 0) {
                if (c == '\\') at++;
                if (c == quote) quote = 0;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '[' && ++depth > PlanFile.MAX_DEPTH) {
                throw position.error("this nests more than " + PlanFile.MAX_DEPTH + " deep");
            } else if (c == ']' && --depth == 0) {
                return at;
            }
        }
        throw position.error("this $[ has no closing ]; a dollar sign is written $$");
    }

    String evaluate(String expression, Position position) {
        String value = sources.value(new SourceText(expression, position, 0, SourceText.NO_INCLUDES));
        if (value == null) throw position.error("this expression is NULL; give it a value with first_defined");
        return value;
    }

    String value(String name, Position position) {
        if (name.startsWith("env:")) {
            String value = sources.environment(name.substring(4));
            if (value == null) throw position.error("the environment has no variable " + name.substring(4));
            return value;
        }
        String known = values.get(name);
        if (known != null) return known;
        SourceText given = typed.get(name);
        if (given == null) throw typed.containsKey(name) ? noValue(name, position) : unknown(name, position);
        if (!resolving.add(name)) throw given.start().error("the default of " + name + " depends on itself");
        try {
            values.put(name, substitute(given.text(), given.start()));
        } finally {
            resolving.remove(name);
        }
        return value(name, position);
    }

    private PlanError unknown(String name, Position position) {
        if (name.equals("PROJECT_DIR"))
            return position.error("PROJECT_DIR is the folder of the nearest " + SANDBOX
                    + ", and there is none in the plan's folder or above");
        Set<String> names = new TreeSet<>(values.keySet());
        names.addAll(typed.keySet());
        return position.error(Spelling.unknown("parameter", name, names) + " (declare parameters under 'parameters:')");
    }
}
