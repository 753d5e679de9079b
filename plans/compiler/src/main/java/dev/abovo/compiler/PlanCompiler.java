package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Loads a plan, checks every component, and orders them for running. All mistakes are reported together. */
public final class PlanCompiler {
    private static final int MAX_COMPONENTS = 5_000;

    private final Map<String, Setting.Entry> entries;
    private final Substitution substitution;
    private final boolean truncatesStrings;
    private final Mistakes mistakes = new Mistakes();

    /** The ports of each component checked so far. One with a mistake has only those that it got to declare. */
    private final Map<String, Map<String, Flow>> ports = new HashMap<>();

    private final Map<String, Node> nodes = new HashMap<>();
    private final Set<String> checking = new LinkedHashSet<>();
    private final Set<String> read = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    private PlanCompiler(Map<String, Setting.Entry> entries, Substitution substitution, boolean truncatesStrings) {
        this.entries = entries;
        this.substitution = substitution;
        this.truncatesStrings = truncatesStrings;
    }

    /** Throws {@link PlanError}. */
    public static Graph compile(Path plan, Map<String, String> arguments) {
        Setting root = PlanFile.read(plan);
        Map<String, Setting> top = root.map(List.of("parameters", "components", "truncate-strings"));
        Substitution substitution = new Substitution(parameters(top.get("parameters"), arguments, plan), plan);
        Setting components = top.get("components");
        if (components == null || components.map(List.of()).isEmpty())
            throw root.position().error("a plan has a map named 'components'");
        Map<String, Setting.Entry> entries = requireNonNull(components.entries());
        if (entries.size() > MAX_COMPONENTS)
            throw components.position().error("a plan has " + MAX_COMPONENTS + " components at most");
        Setting truncates = top.get("truncate-strings");
        return new PlanCompiler(
                        entries,
                        substitution,
                        truncates != null && substitution.apply(truncates).flag())
                .graph();
    }

    private static Parameters parameters(@Nullable Setting declarations, Map<String, String> arguments, Path plan) {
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

    private Graph graph() {
        for (String label : entries.keySet()) check(label);
        mistakes.throwIfAny();
        Map<String, Node> ordered = new LinkedHashMap<>();
        entries.forEach((label, entry) -> {
            Node node = requireNonNull(nodes.get(label));
            if (read.contains(label)) return;
            if (node.role() != Node.Role.CHECKS
                    && (node.ports().containsKey("out") || node.ports().containsKey("out0"))) {
                mistakes.add(entry.position()
                        .error(label + ": nothing reads its records; connect them to an output, or to a trash"));
            }
            addAfterInputs(node, ordered);
        });
        mistakes.throwIfAny();
        return new Graph(List.copyOf(ordered.values()), notes);
    }

    private void addAfterInputs(Node node, Map<String, Node> ordered) {
        if (ordered.containsKey(node.label())) return;
        for (Node.Link link : node.links()) addAfterInputs(requireNonNull(nodes.get(link.label())), ordered);
        ordered.put(node.label(), node);
    }

    private void check(String label) {
        if (ports.containsKey(label)) return;
        checking.add(label);
        try {
            plan(label, requireNonNull(entries.get(label)));
        } catch (PlanError error) {
            for (String mistake : error.mistakes())
                mistakes.add(new PlanError(
                        mistake.replaceFirst("(:\\d+:\\d+: )", "$1" + Matcher.quoteReplacement(label) + ": ")));
        }
        ports.putIfAbsent(label, Map.of());
        checking.remove(label);
    }

    private void plan(String label, Setting.Entry entry) {
        for (int at = 0; at < label.length(); at++) {
            char c = label.charAt(at);
            if (!Character.isLetterOrDigit(c) && "_- ".indexOf(c) < 0)
                throw entry.position().error("a label has only letters, digits, blanks, _ and -");
        }
        Setting body = substitution.apply(entry.value());
        Setting type = body.map(List.of()).get("type");
        if (type == null) throw entry.position().error("'type' is missing");
        Component component = Catalogue.named(type);
        Component.Declaration declaration = component.declaration();
        List<String> keys = new ArrayList<>(List.of("type", "max-core"));
        if (declaration.inputs() != Component.Inputs.NONE) keys.add("in");
        keys.addAll(declaration.keys());
        Map<String, Setting> settings = body.map(keys);

        List<Node.Link> links = new ArrayList<>();
        List<Flow> inputs = new ArrayList<>();
        if (declaration.inputs() != Component.Inputs.NONE
                && !connect(settings.get("in"), entry.position(), declaration.inputs(), links, inputs)) return;
        Definition definition = new Definition(label, entry.position(), settings, inputs, truncatesStrings);
        definition.port(Wiring.LOG, Flow.ofDiagnostics(Wiring.LOG_FORMAT, Flow.Order.FIXED));
        ports.put(label, definition.ports());
        Blueprint blueprint = component.plan(definition);
        if (definition.compiler().statefulRoutines() > 0) definition.dependsOnOrder("a rule with state");
        Setting maxCore = definition.optional("max-core");
        links.sort((a, b) -> Boolean.compare(a.input() == definition.lastInput(), b.input() == definition.lastInput()));
        nodes.put(
                label,
                new Node(
                        label,
                        declaration.type(),
                        declaration.role(),
                        links,
                        inputs,
                        definition.ports(),
                        maxCore == null ? 0 : maxCore.size(1 << 20),
                        blueprint));
        notes.addAll(definition.notes());
    }

    /** Resolves a component's inputs; false if one is unknown because of a mistake that is reported already. */
    private boolean connect(
            @Nullable Setting in, Position position, Component.Inputs arity, List<Node.Link> links, List<Flow> inputs) {
        if (in == null || in.isEmpty() || in.list().isEmpty()) throw position.error("'in' is missing");
        for (Setting item : in.list()) {
            int dot = item.text().indexOf('.');
            String label = dot < 0 ? item.text() : item.text().substring(0, dot);
            String port = dot < 0 ? "out" : item.text().substring(dot + 1);
            Flow flow = flow(label, port, item.position());
            if (flow == null) return false;
            if (arity == Component.Inputs.SEVERAL || inputs.isEmpty()) {
                inputs.add(flow);
            } else if (flow.format().sameAs(inputs.getFirst().format())) {
                inputs.set(0, inputs.getFirst().mixedWith(flow));
            } else {
                throw item.position()
                        .error("the format of '" + item.text() + "' differs from that of '"
                                + in.list().getFirst().text() + "'; reformat one of them first");
            }
            links.add(new Node.Link(label, port, inputs.size() - 1));
            read.add(label);
        }
        return true;
    }

    private @Nullable Flow flow(String label, String port, Position position) {
        if (!entries.containsKey(label)) throw position.error(Spelling.unknown("component", label, entries.keySet()));
        if (checking.contains(label)) {
            List<String> cycle =
                    checking.stream().dropWhile(each -> !each.equals(label)).toList();
            throw position.error("records would flow in a circle, through " + String.join(", ", cycle));
        }
        check(label);
        Map<String, Flow> offered = requireNonNull(ports.get(label));
        Flow flow = offered.get(port);
        if (flow == null && nodes.containsKey(label))
            throw position.error("on '" + label + "', " + Spelling.unknown("port", port, offered.keySet()));
        return flow;
    }
}
