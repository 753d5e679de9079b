package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Flattens a plan: puts each subgraph's components in its place, and takes out those whose condition is false. */
final class Expansion {
    private static final int MAX_COMPONENTS = 5_000;
    private static final int MAX_NESTING = 20;
    private static final String INPUT = "input";

    /** Ports as they are named in a scope. */
    private record Named(PlanScope scope, List<Setting> ports) {}

    /** A component whose condition is false, of which no more is read than this. */
    private record Disabled(
            Named in, boolean mayPass, @Nullable Setting format) {}

    private final BiConsumer<String, Runnable> within;
    private final Set<String> labels = new LinkedHashSet<>();
    private final Map<String, Declared> components = new LinkedHashMap<>();
    private final Map<String, Disabled> disabled = new HashMap<>();
    /** By the label of each subgraph, what feeds it and the port that it hands back. */
    private final Map<String, Named> subgraphInputs = new HashMap<>();

    private final Map<String, Named> subgraphOutputs = new HashMap<>();
    private final Map<String, List<Setting>> inputs = new HashMap<>();
    private final Set<String> removed = new HashSet<>();
    private final Set<String> mayBeUnread = new HashSet<>();
    private final Set<String> resolving = new HashSet<>();

    /** {@code within} runs a check, and notes its mistakes as those of the component with a label. */
    Expansion(PlanScope plan, Map<String, Setting.Entry> entries, BiConsumer<String, Runnable> within) {
        this.within = within;
        declareAll(plan, entries, true);
        if (disabled.isEmpty() && subgraphInputs.isEmpty()) return;
        for (String label : components.keySet()) within.accept(label, () -> inputsOf(label));
        components.forEach((label, component) -> component.feedFrom(inputs.getOrDefault(label, List.of())));
        removeUnused();
        components.keySet().removeAll(removed);
    }

    /** Those of the components, and of any that have a mistake. */
    Set<String> labels() {
        return labels;
    }

    Map<String, Declared> components() {
        return components;
    }

    private void declareAll(PlanScope scope, Map<String, Setting.Entry> entries, boolean enabled) {
        entries.forEach((own, entry) -> {
            if (labels.size() == MAX_COMPONENTS)
                throw entry.position().error("a plan has " + MAX_COMPONENTS + " components at most");
            labels.add(scope.prefix() + own);
            within.accept(scope.prefix() + own, () -> declare(scope, own, entry, enabled));
        });
    }

    private void declare(PlanScope scope, String own, Setting.Entry entry, boolean scopeEnabled) {
        for (int at = 0; at < own.length(); at++) {
            char c = own.charAt(at);
            if (!Character.isLetterOrDigit(c) && "_- ".indexOf(c) < 0)
                throw entry.position().error("a label has only letters, digits, blanks, _ and -");
        }
        if (own.equals(INPUT) && scope.outer() != null)
            throw entry.position().error("in a subgraph, 'input' names what feeds it; choose another label");
        String label = scope.prefix() + own;
        Map<String, Setting> raw = entry.value().map(List.of());
        boolean enabled = scopeEnabled && holds(scope, raw.get("condition"));
        Setting type = raw.get("type");
        if (type != null && scope.substitute(type).text().equals("subgraph")) {
            embed(scope, label, entry, enabled);
        } else if (enabled || type == null) {
            components.put(label, Declared.read(label, entry, scope));
        } else {
            Component.Declaration kind = Catalogue.named(scope.substitute(type)).declaration();
            boolean onlyReports =
                    kind.role() == Node.Role.CHECKS && !kind.keys().contains("reject-threshold");
            disabled.put(label, new Disabled(in(scope, raw), !onlyReports, raw.get("format")));
        }
    }

    private static Named in(PlanScope scope, Map<String, Setting> raw) {
        return new Named(scope, Declared.ports(raw.containsKey("in") ? scope.substitute(raw.get("in")) : null));
    }

    private static boolean holds(PlanScope scope, @Nullable Setting condition) {
        if (condition == null) return true;
        Setting given = scope.substitute(condition);
        if (given.isEmpty()) throw given.position().error("this condition is empty; give true, false or an expression");
        if (given.text().matches("(?i)true|false|yes|no|on|off|0|1")) return given.flag();
        if (given.text().matches("\\p{Alpha}+"))
            throw given.position().error("expected true, false or an expression, but found '" + given.text() + "'");
        return scope.parameters()
                .evaluate("if (" + given.text() + "\n) 1 else 0", given.position())
                .equals("1");
    }

    private void embed(PlanScope scope, String label, Setting.Entry entry, boolean enabled) {
        Map<String, Setting> settings = scope.substitute(entry.value()).map(PlanKeys.OF_SUBGRAPH);
        Setting plan = settings.get("plan");
        if (plan == null) throw entry.position().error("'plan' is missing");
        if (scope.depth() == MAX_NESTING)
            throw plan.position().error("subgraphs nest more than " + MAX_NESTING + " deep; does one embed itself?");
        Map<String, String> arguments = new LinkedHashMap<>();
        if (settings.containsKey("parameters"))
            settings.get("parameters").map(List.of()).forEach((name, value) -> arguments.put(name, value.text()));
        int phase = scope.firstPhase()
                + (settings.containsKey("phase")
                        ? (int) settings.get("phase").number(0, PlanCompiler.MAX_PHASE - scope.firstPhase())
                        : 0);
        PlanScope inner;
        try {
            inner = PlanScope.of(
                    new Invocation(
                            scope.plan().resolveSibling(plan.text()),
                            arguments,
                            List.of(),
                            scope.parameters().sources()),
                    label + "/",
                    scope,
                    phase);
        } catch (PlanError error) {
            throw plan.position()
                    .error(String.valueOf(error.getMessage())
                            .replace("-p: ", "")
                            .replaceAll("with -p \\S+=VALUE", "under 'parameters'"));
        }
        subgraphInputs.put(label, in(scope, entry.value().map(List.of())));
        declareAll(inner, inner.components(), enabled);
        Setting out = inner.top().get("out");
        subgraphOutputs.put(label, new Named(inner, out == null ? List.of() : List.of(inner.substitute(out))));
    }

    /** The ports of components that a name stands for: none if they are removed, and several for a subgraph's input. */
    List<Setting> resolve(PlanScope scope, Setting port) {
        if (scope.outer() != null && port.text().equals(INPUT)) {
            Named feeding = requireNonNull(subgraphInputs.get(
                    scope.prefix().substring(0, scope.prefix().length() - 1)));
            if (feeding.ports().isEmpty())
                throw port.position().error("this reads the subgraph's input, but the subgraph has no 'in'");
            return resolve(feeding);
        }
        String label = scope.prefix() + Declared.labelOf(port);
        boolean isOut = Declared.portOf(port).equals("out");
        Named handedBack = subgraphOutputs.get(label);
        if (handedBack != null && (!isOut || handedBack.ports().isEmpty()))
            throw port.position()
                    .error("the subgraph '" + label + "' has only the port that its plan names under 'out'"
                            + (isOut ? ", and that names none" : ""));
        Disabled gone = disabled.get(label);
        if (handedBack != null || gone != null) {
            if (!resolving.add(label)) throw port.position().error("records would flow in a circle, through " + label);
            try {
                return handedBack != null
                        ? resolve(handedBack)
                        : isOut ? passedThrough(requireNonNull(gone)) : List.of();
            } finally {
                resolving.remove(label);
            }
        }
        if (!disabled.isEmpty() && components.containsKey(label)) inputsOf(label);
        if (removed.contains(label)) return List.of();
        return List.of(
                Setting.of(new SourceText(scope.prefix() + port.text(), port.position(), 0, SourceText.NO_INCLUDES)));
    }

    private List<Setting> resolve(Named named) {
        return named.ports().stream()
                .flatMap(port -> resolve(named.scope(), port).stream())
                .toList();
    }

    /** A component goes too if all its flows have, or any of those that it tells apart. */
    private List<Setting> inputsOf(String label) {
        if (inputs.containsKey(label)) return inputs.get(label);
        Declared component = requireNonNull(components.get(label));
        List<Setting> resolved = new ArrayList<>();
        inputs.put(label, resolved);
        Component.Declaration kind = component.component().declaration();
        for (Setting port : component.in()) {
            List<Setting> ports = resolve(component.scope(), port);
            if (ports.isEmpty() && kind.inputs() == Component.Inputs.SEVERAL && kind.role() != Node.Role.WRITES)
                removed.add(label);
            resolved.addAll(ports);
        }
        if (resolved.isEmpty() && !component.in().isEmpty()) removed.add(label);
        return resolved;
    }

    private List<Setting> passedThrough(Disabled component) {
        List<Setting> input =
                component.mayPass() && component.in().ports().size() == 1 ? resolve(component.in()) : List.of();
        if (input.isEmpty() || component.format() == null) return input;
        RecordType before = formatOf(input.getFirst());
        return before != null
                        && before.sameAs(
                                Definition.parseFormat(component.in().scope().substitute(component.format())))
                ? input
                : List.of();
    }

    /** The nearest {@code format} upstream; null if the plan states none. */
    private @Nullable RecordType formatOf(Setting port) {
        Set<String> seen = new HashSet<>();
        for (String label = Declared.labelOf(port); components.containsKey(label) && seen.add(label); ) {
            Setting format = components.get(label).settings().get("format");
            if (format != null) return Definition.parseFormat(format);
            if (inputsOf(label).isEmpty()) break;
            label = Declared.labelOf(inputsOf(label).getFirst());
        }
        return null;
    }

    /** Takes out what fed only components that are gone, unless it does something of its own. */
    private void removeUnused() {
        Map<String, Integer> readers = new HashMap<>();
        Deque<Setting> orphans = new ArrayDeque<>();
        components.forEach((label, component) -> {
            if (removed.contains(label)) {
                orphans.addAll(inputs.getOrDefault(label, List.of()));
            } else {
                for (String named : namedBy(component)) readers.merge(named, 1, Integer::sum);
            }
        });
        disabled.forEach((label, component) -> within.accept(label, () -> orphans.addAll(resolve(component.in()))));
        while (!orphans.isEmpty()) {
            Setting port = orphans.remove();
            String label = Declared.labelOf(port);
            Declared component = components.get(label);
            if (component == null
                    || readers.getOrDefault(label, 0) > 0
                    || removed.contains(label)
                    || !Declared.portOf(port).startsWith("out")) continue;
            Node.Role role = component.component().declaration().role();
            if (role == Node.Role.WRITES || role == Node.Role.CHECKS) {
                mayBeUnread.add(label);
                continue;
            }
            removed.add(label);
            for (String named : namedBy(component)) readers.merge(named, -1, Integer::sum);
            orphans.addAll(component.in());
        }
    }

    /** Whether a condition took away what read it. */
    boolean mayBeUnread(String label) {
        return mayBeUnread.contains(label);
    }

    /** The labels in its {@code in}, and in the settings that may name a flow. */
    private static List<String> namedBy(Declared component) {
        List<String> named =
                new ArrayList<>(component.in().stream().map(Declared::labelOf).toList());
        for (String key : List.of("splitters", "percentages")) {
            Setting side = component.settings().get(key);
            if (side != null && side.source() != null)
                named.add(component.scope().prefix() + Declared.labelOf(side));
        }
        return named;
    }

    /** The label of a lookup, which a subgraph may take from a plan around it. */
    String lookupLabel(PlanScope scope, String name) {
        PlanScope outer = scope.outer();
        return outer == null || labels.contains(scope.prefix() + name)
                ? scope.prefix() + name
                : lookupLabel(outer, name);
    }

    boolean isGone(String label) {
        return removed.contains(label) || disabled.containsKey(label);
    }
}
