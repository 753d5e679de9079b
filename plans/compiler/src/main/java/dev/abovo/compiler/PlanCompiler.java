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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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

    /** Leaves a component unchecked, because a mistake that is reported already hides one of its inputs. */
    private static final class UnknownInput extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Set<String> labels;
    private final Map<String, Declared> entries = new LinkedHashMap<>();
    private final boolean truncatesStrings;
    private final Mistakes mistakes = new Mistakes();
    /** The ports of each component checked so far. One with a mistake has only those that it got to declare. */
    private final Map<String, Map<String, Flow>> ports = new HashMap<>();

    private final Map<String, Node> nodes = new HashMap<>();
    private final Set<String> checking = new LinkedHashSet<>();
    private final Set<String> read = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable NearbyLayouts layouts;

    private PlanCompiler(Map<String, Setting.Entry> components, Substitution substitution, boolean truncatesStrings) {
        labels = components.keySet();
        this.truncatesStrings = truncatesStrings;
        components.forEach((label, entry) ->
                within(label, () -> entries.put(label, Declared.read(label, entry, substitution))));
    }

    /** Throws {@link PlanError}. */
    public static Graph compile(Path plan, Map<String, String> arguments) {
        Setting root = PlanFile.read(plan);
        Map<String, Setting> top = root.map(List.of("parameters", "components", "truncate-strings"));
        Substitution substitution = new Substitution(Parameters.of(top.get("parameters"), arguments, plan), plan);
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

    /** One component without inputs, from keys and values that are given on a command line. */
    public static Node source(String label, Map<String, String> settings) {
        Map<String, Setting.Entry> body = new LinkedHashMap<>();
        settings.forEach((key, value) -> {
            Setting setting = Setting.of(SourceText.of(key, value.replace("$", "$$")));
            body.put(key, new Setting.Entry(setting.position(), setting));
        });
        Position position = new Position(label, 1, 1);
        Path here = Path.of(label);
        PlanCompiler compiler = new PlanCompiler(
                Map.of(label, new Setting.Entry(position, new Setting(position, null, null, body))),
                new Substitution(Parameters.of(null, Map.of(), here), here),
                false);
        compiler.check(label);
        compiler.mistakes.throwIfAny();
        return requireNonNull(compiler.nodes.get(label));
    }

    private Graph graph() {
        for (String label : labels) check(label);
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
        if (entry != null) within(label, () -> new Planning(label, entry).plan());
        ports.putIfAbsent(label, Map.of());
        checking.remove(label);
    }

    private Flow flow(Setting port) {
        String label = Declared.labelOf(port);
        if (!labels.contains(label)) throw port.position().error(Spelling.unknown("component", label, labels));
        if (checking.contains(label)) {
            List<String> cycle =
                    checking.stream().dropWhile(each -> !each.equals(label)).toList();
            throw port.position().error("records would flow in a circle, through " + String.join(", ", cycle));
        }
        check(label);
        Map<String, Flow> offered = requireNonNull(ports.get(label));
        Flow flow = offered.get(Declared.portOf(port));
        if (flow == null && !nodes.containsKey(label)) throw new UnknownInput();
        if (flow == null)
            throw port.position()
                    .error("on '" + label + "', " + Spelling.unknown("port", Declared.portOf(port), offered.keySet()));
        read.add(label);
        return flow;
    }

    /** The checking of one component, which makes its node and those of the steps before it. */
    private final class Planning implements Definition.Surroundings {
        private final String label;
        private final Declared entry;
        private final List<Node.Link> links = new ArrayList<>();
        private final List<Flow> inputs = new ArrayList<>();

        Planning(String label, Declared entry) {
            this.label = label;
            this.entry = entry;
        }

        void plan() {
            Component.Declaration declaration = entry.component().declaration();
            if (declaration.inputs() != Component.Inputs.NONE && entry.in().isEmpty())
                throw entry.position().error("'in' is missing");
            for (Setting port : entry.in()) connect(port, declaration.inputs());
            Definition definition = new Definition(label, entry.position(), entry.settings(), inputs, this);
            ports.put(label, definition.ports());
            Blueprint blueprint = entry.component().plan(definition);
            if (definition.compiler().statefulRoutines() > 0) definition.dependsOnOrder("a rule with state");
            if (definition.compiler().readsPartition())
                definition
                        .ports()
                        .replaceAll((_, flow) -> flow.withLayout(flow.layout().withoutBroadcast()));
            Setting given = definition.optional("max-core");
            long maxCore = given == null ? 0 : given.size(1 << 20);
            for (Definition.Step step : definition.steps()) insert(step, maxCore);
            links.sort((a, b) ->
                    Boolean.compare(a.input() == definition.lastInput(), b.input() == definition.lastInput()));
            add(label, declaration.type(), declaration.role(), links, definition, maxCore, blueprint);
            notes.addAll(definition.notes());
        }

        private void add(
                String name,
                String type,
                Node.Role role,
                List<Node.Link> feeding,
                Definition definition,
                long maxCore,
                Blueprint blueprint) {
            nodes.put(
                    name,
                    new Node(
                            name,
                            type,
                            definition.holdsRecords() ? Node.Role.HOLDS : role,
                            feeding,
                            definition.inputs(),
                            definition.ports(),
                            maxCore,
                            definition.remarks(),
                            blueprint));
        }

        /** Its label has a slash, which no user's has. */
        private void insert(Definition.Step step, long maxCore) {
            String name = label + "/" + step.type() + (inputs.size() > 1 ? "-" + step.input() : "");
            List<Node.Link> feeding = new ArrayList<>();
            for (Node.Link link : links) {
                if (link.input() == step.input()) feeding.add(new Node.Link(link.label(), link.port(), 0));
            }
            links.removeIf(link -> link.input() == step.input());
            links.add(new Node.Link(name, "out", step.input()));
            links.sort(Comparator.comparingInt(Node.Link::input));
            add(name, step.type(), Node.Role.STREAMS, feeding, step.definition(), maxCore, step.blueprint());
        }

        private void connect(Setting port, Component.Inputs arity) {
            Flow flow = flow(port);
            String first = entry.in().isEmpty() ? "" : entry.in().getFirst().text();
            if (arity != Component.Inputs.SEVERAL
                    && !inputs.isEmpty()
                    && !flow.format().sameAs(inputs.getFirst().format()))
                throw port.position()
                        .error("the format of '" + port.text() + "' differs from that of '" + first
                                + "'; reformat one of them first");
            if (arity != Component.Inputs.ONE || inputs.isEmpty()) {
                inputs.add(flow);
            } else if (flow.depth() == inputs.getFirst().depth()) {
                inputs.set(0, inputs.getFirst().mixedWith(flow));
            } else {
                throw port.position()
                        .error("'" + port.text() + "' has " + flow.depth() + " partitions and '" + first + "' has "
                                + inputs.getFirst().depth() + "; partition one of them first, or mix them in a gather");
            }
            links.add(new Node.Link(Declared.labelOf(port), Declared.portOf(port), inputs.size() - 1));
        }

        @Override
        public Flow connect(Setting port) {
            connect(port, Component.Inputs.SEVERAL);
            return inputs.getLast();
        }

        @Override
        public boolean truncatesStrings() {
            return truncatesStrings;
        }

        @Override
        public int nearbyDepth() {
            if (layouts == null) layouts = new NearbyLayouts(entries);
            return layouts.depthAfter(label);
        }
    }
}
