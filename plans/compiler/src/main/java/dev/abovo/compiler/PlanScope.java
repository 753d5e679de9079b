package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.Position;
import dev.abovo.runtime.recovery.JobName;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One use of a plan file: the plan that was asked for, or a subgraph within it.
 *
 * @param prefix what comes before its labels: nothing, or the subgraph's label and a slash
 * @param outer the plan that embeds it
 * @param firstPhase the subgraph's phase, from which its own are counted
 */
record PlanScope(
        Path plan,
        Parameters parameters,
        Map<String, Setting> top,
        String prefix,
        @Nullable PlanScope outer,
        int firstPhase) {
    private static final List<String> TOP_KEYS = List.of("parameters", "components", "truncate-strings", "out");

    static PlanScope of(Invocation invocation) {
        return of(invocation, "", null, 0);
    }

    static PlanScope of(Invocation invocation, String prefix, @Nullable PlanScope outer, int firstPhase) {
        Map<String, Setting> top =
                PlanFile.read(invocation.plan(), invocation.sources()).map(TOP_KEYS);
        return new PlanScope(
                invocation.plan(), new Parameters(invocation, top.get("parameters")), top, prefix, outer, firstPhase);
    }

    Map<String, Setting.Entry> components() {
        Setting components = top.get("components");
        if (components == null || components.map(List.of()).isEmpty())
            throw new Position(plan.toString(), 1, 1)
                    .error("this file is empty of components; a plan has a map named 'components'");
        return requireNonNull(components.entries());
    }

    Setting substitute(Setting setting) {
        return new Substitution(parameters, plan, new HashMap<>()).apply(setting);
    }

    boolean truncatesStrings() {
        Setting given = top.get("truncate-strings");
        return given != null && substitute(given).flag();
    }

    int depth() {
        return outer == null ? 0 : outer.depth() + 1;
    }

    JobName jobName() {
        return JobName.of(Objects.requireNonNullElse(parameters.sources().real(plan), plan), parameters.all());
    }
}
