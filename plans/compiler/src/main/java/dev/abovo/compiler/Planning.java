package dev.abovo.compiler;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.lookup.AwaitingLookups;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.source.Extensions;
import dev.abovo.dml.source.Position;
import dev.abovo.mfs.Stamp;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checking of one component, which makes its node and those of the steps before it. */
final class Planning implements Definition.Surroundings {
    private final PlanCompiler plan;
    private final String label;
    private final Declared entry;
    private final List<Node.Link> links = new ArrayList<>();
    private final List<Flow> inputs = new ArrayList<>();
    private final Map<String, Lookup> lookups = new LinkedHashMap<>();
    private int phase;

    Planning(PlanCompiler plan, String label, Declared entry) {
        this.plan = plan;
        this.label = label;
        this.entry = entry;
    }

    /** Connects its inputs, which checks their components first. */
    Definition define() {
        Component.Declaration declaration = entry.component().declaration();
        phase = entry.statedPhase();
        uses(entry.scope().prefix() + "truncate-strings", Boolean.toString(truncatesStrings()));
        for (Path jar : Extensions.jars()) uses(jar.toString(), Stamp.of(jar));
        boolean optional = declaration.inputs() == Component.Inputs.OPTIONAL;
        if (declaration.inputs() != Component.Inputs.NONE
                && !optional
                && entry.in().isEmpty()) throw entry.position().error("'in' is missing");
        for (Setting port : entry.in()) connect(port, optional ? Component.Inputs.ONE : declaration.inputs());
        return new Definition(label, entry.position(), entry.settings(), inputs, this);
    }

    /** The steps before it, and then itself. */
    List<Planned> plan(Definition definition) {
        Component.Declaration declaration = entry.component().declaration();
        Blueprint blueprint = entry.component().plan(definition);
        boolean isLookup = definition.offered() != null;
        if (definition.compiler().statefulRoutines() > 0) definition.dependsOnOrder("a rule with state");
        if (definition.compiler().readsPartition())
            definition
                    .ports()
                    .replaceAll((_, flow) -> flow.withLayout(flow.layout().withoutBroadcast()));
        Setting given = definition.optional("max-core");
        long maxCore = given == null ? 0 : given.size(1 << 20);
        List<Planned> planned = new ArrayList<>();
        for (Definition.Step step : definition.steps()) planned.add(insert(step, maxCore, isLookup));
        links.sort((a, b) -> Boolean.compare(a.input() == definition.lastInput(), b.input() == definition.lastInput()));
        Node node = node(
                label,
                declaration.type(),
                declaration.role(),
                links,
                definition,
                maxCore,
                AwaitingLookups.around(blueprint, List.copyOf(lookups.values())));
        // Lookups go first, so that records need to wait for one only if they also feed it.
        planned.add(new Planned(
                node,
                definition.timing(),
                lookups.keySet(),
                isLookup || entry.component().keepsItsTurn(),
                entry.rules()));
        return planned;
    }

    /** Puts it in no earlier phase than another that it needs. */
    private void follow(String other) {
        int needed = plan.phaseOf(other);
        if (needed <= phase) return;
        Setting given = entry.givenPhase();
        if (given != null)
            throw given.position().error("it needs '" + other + "', which is in the later phase " + needed);
        phase = needed;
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
        String name = plan.expansion().lookupLabel(entry.scope(), given);
        if (plan.expansion().isGone(name))
            throw position.error("a condition has removed '" + name + "'; give this component the same one");
        Lookup lookup = plan.lookup(name, position);
        follow(name);
        lookups.put(name, lookup);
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
                new Defined(definition, name.equals(label) ? lookups.keySet() : Set.of(), blueprint));
    }

    /** Its label has a slash, which no user's has. */
    private Planned insert(Definition.Step step, long maxCore, boolean followsUsers) {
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
        return new Planned(
                node,
                followsUsers
                        ? Definition.Timing.WITH_EACH_USER
                        : step.definition().timing(),
                Set.of(),
                false,
                followsUsers ? Map.of() : entry.rules());
    }

    private void connect(Setting port, Component.Inputs arity) {
        Flow flow = plan.flow(port);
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
        List<Setting> resolved = plan.expansion().resolve(entry.scope(), port);
        if (resolved.size() != 1) throw port.position().error("this must name one flow, but names " + resolved.size());
        connect(resolved.getFirst(), Component.Inputs.SEVERAL);
        return inputs.getLast();
    }

    @Override
    public boolean truncatesStrings() {
        return entry.scope().truncatesStrings();
    }

    @Override
    public int nearbyDepth() {
        return plan.layouts().depthAfter(label);
    }

    @Override
    public List<Path> earlierOutputs() {
        return phase == 0
                ? List.of()
                : EarlierOutputs.before(phase, plan.expansion().components());
    }
}
