package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.lookup.AwaitingLookups;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.source.Extensions;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import dev.abovo.mfs.Stamp;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.recovery.JobName;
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
        if (entry != null) within(label, () -> new Planning(label, entry).plan());
        ports.putIfAbsent(label, Map.of());
        checking.remove(label);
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

    private Flow flow(Setting port) {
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

    /** The checking of one component, which makes its node and those of the steps before it. */
    private final class Planning implements Definition.Surroundings {
        private final String label;
        private final Declared entry;
        private final List<Node.Link> links = new ArrayList<>();
        private final List<Flow> inputs = new ArrayList<>();
        private final Set<String> needs = new LinkedHashSet<>();
        private int phase;

        Planning(String label, Declared entry) {
            this.label = label;
            this.entry = entry;
        }

        void plan() {
            Component.Declaration declaration = entry.component().declaration();
            phase = entry.scope().firstPhase();
            if (givenPhase() != null)
                phase += (int) requireNonNull(givenPhase()).number(0, MAX_PHASE - phase);

            uses(entry.scope().prefix() + "truncate-strings", Boolean.toString(truncatesStrings()));
            for (Path jar : Extensions.jars()) uses(jar.toString(), Stamp.of(jar));
            boolean optional = declaration.inputs() == Component.Inputs.OPTIONAL;
            if (declaration.inputs() != Component.Inputs.NONE
                    && !optional
                    && entry.in().isEmpty()) throw entry.position().error("'in' is missing");
            for (Setting port : entry.in()) connect(port, optional ? Component.Inputs.ONE : declaration.inputs());
            Definition definition = new Definition(label, entry.position(), entry.settings(), inputs, this);
            ports.put(label, definition.ports());
            Blueprint blueprint = entry.component().plan(definition);
            Lookup offered = definition.offered();
            if (offered != null) lookups.put(label, offered);
            if (definition.compiler().statefulRoutines() > 0) {
                definition.dependsOnOrder("a rule with state");
                stateful.add(label);
            }
            if (definition.compiler().readsPartition())
                definition
                        .ports()
                        .replaceAll((_, flow) -> flow.withLayout(flow.layout().withoutBroadcast()));
            Setting given = definition.optional("max-core");
            long maxCore = given == null ? 0 : given.size(1 << 20);
            for (Definition.Step step : definition.steps()) insert(step, maxCore, offered != null);
            links.sort((a, b) ->
                    Boolean.compare(a.input() == definition.lastInput(), b.input() == definition.lastInput()));
            Node node = node(
                    label,
                    declaration.type(),
                    declaration.role(),
                    links,
                    definition,
                    maxCore,
                    AwaitingLookups.around(
                            blueprint,
                            needs.stream()
                                    .map(need -> requireNonNull(lookups.get(need)))
                                    .toList()));
            // Lookups go first, so that records need to wait for one only if they also feed it.
            planned.put(
                    label,
                    new Planned(
                            node,
                            definition.timing(),
                            needs,
                            offered != null || entry.component().keepsItsTurn(),
                            entry.rules()));
            notes.addAll(definition.notes());
        }

        private @Nullable Setting givenPhase() {
            Setting given = entry.settings().get("phase");
            return given == null || given.isEmpty() ? null : given;
        }

        /** Puts it in no earlier phase than another that it needs. */
        private void follow(String other) {
            if (!planned.containsKey(other)) return;
            Node node = planned.get(other).node();
            if (node.phase() <= phase) return;
            Setting given = givenPhase();
            if (given != null)
                throw given.position().error("it needs '" + other + "', which is in the later phase " + node.phase());
            phase = node.phase();
        }

        @Override
        public int phase() {
            return phase;
        }

        @Override
        public void uses(String what, String text) {
            entry.rules().put(what, text);
        }

        @Override
        public String parameter(String name, Position from) {
            String value = entry.scope().parameters().value(name, from);
            uses("the parameter " + entry.scope().prefix() + name, value);
            return value;
        }

        @Override
        public Lookup lookup(String given, Position position) {
            String name = expansion.lookupLabel(entry.scope(), given);
            if (expansion.isGone(name))
                throw position.error("a condition has removed '" + name + "'; give this component the same one");
            checkFirst(name, position);
            if (!planned.containsKey(name)) throw new UnknownInput();
            Lookup lookup = lookups.get(name);
            if (lookup == null) throw position.error("'" + name + "' is not a lookup-file");
            follow(name);
            needs.add(name);
            return lookup;
        }

        private Node node(
                String name,
                String type,
                Node.Role role,
                List<Node.Link> feeding,
                Definition definition,
                long maxCore,
                Blueprint blueprint) {
            return new Node(
                    name,
                    type,
                    definition.holdsRecords() ? Node.Role.HOLDS : role,
                    phase * Node.STAGES_PER_PHASE,
                    feeding,
                    definition.inputs(),
                    definition.ports(),
                    maxCore,
                    definition.remarks(),
                    new Defined(definition, name.equals(label) ? needs : Set.of(), blueprint));
        }

        /** Its label has a slash, which no user's has. */
        private void insert(Definition.Step step, long maxCore, boolean followsUsers) {
            String name = label + "/" + step.type() + (inputs.size() > 1 ? "-" + step.input() : "");
            List<Node.Link> feeding = new ArrayList<>();
            for (Node.Link link : links) {
                if (link.input() == step.input()) feeding.add(new Node.Link(link.label(), link.port(), 0));
            }
            links.removeIf(link -> link.input() == step.input());
            links.add(new Node.Link(name, "out", step.input()));
            links.sort(Comparator.comparingInt(Node.Link::input));
            Node node = node(
                    name,
                    step.type(),
                    feeding.isEmpty() ? Node.Role.READS : Node.Role.STREAMS,
                    feeding,
                    step.definition(),
                    maxCore,
                    step.blueprint());
            planned.put(
                    name,
                    new Planned(
                            node,
                            followsUsers
                                    ? Definition.Timing.WITH_EACH_USER
                                    : step.definition().timing(),
                            Set.of(),
                            false,
                            followsUsers ? Map.of() : entry.rules()));
        }

        private void connect(Setting port, Component.Inputs arity) {
            Flow flow = flow(port);
            follow(Declared.labelOf(port));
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
            List<Setting> resolved = expansion.resolve(entry.scope(), port);
            if (resolved.size() != 1)
                throw port.position().error("this must name one flow, but names " + resolved.size());
            connect(resolved.getFirst(), Component.Inputs.SEVERAL);
            return inputs.getLast();
        }

        @Override
        public boolean truncatesStrings() {
            return entry.scope().truncatesStrings();
        }

        @Override
        public int nearbyDepth() {
            if (layouts == null) layouts = new NearbyLayouts(entries);
            return layouts.depthAfter(label);
        }
    }
}
