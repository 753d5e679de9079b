package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.recovery.JobName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Loads a plan, checks every component, and orders them for running. All mistakes are reported together. */
public final class PlanCompiler {
    static final int MAX_PHASE = 99_999;

    /** Leaves a component unchecked, because a mistake that is reported already hides one of its inputs. */
    private static final class UnknownInput extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Expansion expansion;
    private final Set<String> labels;
    private final Map<String, Declared> entries;
    private final Mistakes mistakes = new Mistakes();
    /** The ports of each component checked so far. One with a mistake has only those that it got to declare. */
    private final Map<String, Map<String, Flow>> ports = new HashMap<>();

    private final Map<String, Planned> planned = new HashMap<>();
    private final Map<String, Lookup> lookups = new HashMap<>();
    private final Set<String> checking = new LinkedHashSet<>();
    private final Set<String> read = new HashSet<>();
    private final Set<String> stateful = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    private @Nullable NearbyLayouts layouts;

    private PlanCompiler(PlanScope plan, Map<String, Setting.Entry> components) {
        expansion = new Expansion(plan, components, this::within);
        labels = expansion.labels();
        entries = expansion.components();
    }

    public static Graph compile(Path plan, Map<String, String> arguments) {
        return compile(new Invocation(plan, arguments));
    }

    /** Throws {@link PlanError}. */
    public static Graph compile(Invocation invocation) {
        PlanScope plan = PlanScope.of(invocation);
        return new PlanCompiler(plan, plan.components()).graph(plan.jobName());
    }

    /** The job that a plan and its arguments make, even if its components have mistakes. */
    public static JobName jobName(Invocation invocation) {
        return PlanScope.of(invocation).jobName();
    }

    /** One component without inputs, from keys and values that are given on a command line. */
    public static Node source(String label, Map<String, String> settings) {
        Map<String, Setting.Entry> body = new LinkedHashMap<>();
        settings.forEach((key, value) -> {
            Setting setting = Setting.of(SourceText.of(key, value.replace("$", "$$")));
            body.put(key, new Setting.Entry(setting.position(), setting));
        });
        Position position = new Position(label, 1, 1);
        Path here = Path.of(label);
        PlanScope scope =
                new PlanScope(here, new Parameters(new Invocation(here, Map.of()), null), Map.of(), "", null, 0);
        PlanCompiler compiler = new PlanCompiler(
                scope, Map.of(label, new Setting.Entry(position, new Setting(position, null, null, body))));
        compiler.check(label);
        compiler.mistakes.throwIfAny();
        return requireNonNull(compiler.planned.get(label)).node();
    }

    private Graph graph(JobName name) {
        for (String label : entries.keySet()) check(label);
        mistakes.throwIfAny();
        Map<String, Planned> listed = new LinkedHashMap<>();
        entries.forEach((label, entry) -> {
            listed.put(label, requireNonNull(planned.get(label)));
            Node node = requireNonNull(planned.get(label)).node();
            if (!read.contains(label)
                    && !expansion.mayBeUnread(label)
                    && entry.component().declaration().role() != Node.Role.CHECKS
                    && (node.ports().containsKey("out") || node.ports().containsKey("out0")))
                mistakes.add(entry.position()
                        .error(label + ": nothing reads its records; connect them to an output, or to a trash"));
        });
        mistakes.throwIfAny();
        listed.putAll(new TreeMap<>(planned));
        List<Node> nodes = new ArrayList<>();
        Map<String, Map<String, String>> rules = new HashMap<>();
        List<Planned> staged = Staging.of(listed);
        ContinuousRules.check(entries, staged, stateful);
        for (Planned each : staged) {
            nodes.add(each.node());
            rules.put(each.label(), each.rules());
        }
        return new Graph(nodes, notes, name, rules);
    }

    /** Runs a check, and notes its mistakes as a component's. */
    private void within(String label, Runnable check) {
        try {
            check.run();
        } catch (PlanError error) {
            for (String mistake : error.mistakes())
                mistakes.add(new PlanError(
                        mistake.replaceFirst("(:\\d+:\\d+: )", "$1" + Matcher.quoteReplacement(label) + ": ")));
        } catch (UnknownInput _) {
            // The mistake is another component's.
        }
    }

    private void check(String label) {
        if (ports.containsKey(label)) return;
        checking.add(label);
        Declared entry = entries.get(label);
        if (entry != null) within(label, () -> plan(label, entry));
        ports.putIfAbsent(label, Map.of());
        checking.remove(label);
    }

    private void plan(String label, Declared entry) {
        Planning planning = new Planning(this, label, entry);
        Definition definition = planning.define();
        ports.put(label, definition.ports());
        for (Planned each : planning.plan(definition)) planned.put(each.label(), each);
        Lookup offered = definition.offered();
        if (offered != null) lookups.put(label, offered);
        if (definition.compiler().statefulRoutines() > 0) stateful.add(label);
        notes.addAll(definition.notes());
    }

    /** Checks a component that the one being checked depends on. */
    private void checkFirst(String label, Position position) {
        if (!labels.contains(label)) throw position.error(Spelling.unknown("component", label, labels));
        if (checking.contains(label)) {
            List<String> cycle =
                    checking.stream().dropWhile(each -> !each.equals(label)).toList();
            throw position.error("records would flow in a circle, through " + String.join(", ", cycle));
        }
        check(label);
    }

    /** The flow on a port, whose component is checked first. */
    Flow flow(Setting port) {
        String label = Declared.labelOf(port);
        checkFirst(label, port.position());
        Map<String, Flow> offered = requireNonNull(ports.get(label));
        Flow flow = offered.get(Declared.portOf(port));
        if (flow == null && !planned.containsKey(label)) throw new UnknownInput();
        if (flow == null)
            throw port.position()
                    .error("on '" + label + "', " + Spelling.unknown("port", Declared.portOf(port), offered.keySet()));
        read.add(label);
        return flow;
    }

    /** The lookup of a component that the one being checked depends on. */
    Lookup lookup(String label, Position position) {
        checkFirst(label, position);
        if (!planned.containsKey(label)) throw new UnknownInput();
        Lookup lookup = lookups.get(label);
        if (lookup == null) throw position.error("'" + label + "' is not a lookup-file");
        return lookup;
    }

    /** The phase of a component that has been checked; zero if it has a mistake. */
    int phaseOf(String label) {
        Planned found = planned.get(label);
        return found == null ? 0 : found.node().phase();
    }

    Expansion expansion() {
        return expansion;
    }

    NearbyLayouts layouts() {
        if (layouts == null) layouts = new NearbyLayouts(entries);
        return layouts;
    }
}
