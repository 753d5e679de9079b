package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import dev.abovo.sortmerge.Collation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Groups its input into requests, and runs on each a small plan that was compiled once, with the plan around it. */
final class RunMicrograph implements Component {
    private static final int MAX_NESTING = 16;
    private static final ScopedValue<Integer> NESTING = ScopedValue.newInstance();

    /**
     * The checked settings.
     *
     * @param key what the records of a request have in common, including the field that names their plan
     * @param planField -1 if there is one plan, whose name is then empty
     */
    record Settings(Key key, int planField, Map<String, Graph> graphs) {}

    private final PlanLoader plans;

    RunMicrograph(PlanLoader plans) {
        this.plans = plans;
    }

    @Override
    public Declaration declaration() {
        return new Declaration(
                "run-micrograph", Inputs.ONE, Node.Role.HOLDS, "plan", "plan-field", "key", "parameters");
    }

    @Override
    public boolean changesLayout() {
        return true;
    }

    @Override
    public Blueprint plan(Definition definition) {
        Setting plan = definition.required("plan");
        Setting field = plan.entries() == null ? definition.optional("plan-field") : definition.required("plan-field");
        Map<String, Graph> graphs = new LinkedHashMap<>();
        (field == null ? Map.of("", plan) : plan.map(List.of()))
                .forEach((name, file) -> graphs.put(name, load(definition, file)));
        Flow reply = null;
        for (Graph graph : graphs.values()) {
            Flow own = only(graph, MicrographOutput.TYPE, plan).inputs().getFirst();
            if (reply != null && !own.format().sameAs(reply.format()))
                throw plan.position().error("the results of these plans differ in their format");
            if (reply == null || own.order() != Flow.Order.FIXED) reply = own;
        }
        if (reply == null) throw plan.position().error("expected at least one plan");
        definition.port("out", Flow.of(reply.format()).withOrder(reply.order()));

        RecordType format = definition.input().format();
        List<KeyField> key = new ArrayList<>(
                definition.optional("key") == null
                        ? List.of()
                        : definition.key("key").fields());
        int planField = field == null ? -1 : format.indexOf(field.text(), field.position());
        if (field != null && format.field(planField).type().kind() != Kind.STRING)
            throw field.position().error("the field that names a plan must be a string");
        if (field != null) key.add(new KeyField(planField, false, Collation.MACHINE));
        Settings settings = new Settings(Key.of(format, key), planField, graphs);
        return wiring -> new Micrographs(wiring, settings);
    }

    /** Without its name, a graph keeps no journal. */
    private Graph load(Definition definition, Setting file) {
        int nesting = NESTING.orElse(0) + 1;
        if (nesting > MAX_NESTING)
            throw file.position()
                    .error("micrographs run each other over " + MAX_NESTING + " deep; does one run itself?");
        Map<String, String> parameters = new LinkedHashMap<>();
        Setting given = definition.optional("parameters");
        if (given != null) given.map(List.of()).forEach((name, value) -> parameters.put(name, value.text()));
        Path path = Path.of(file.position().file()).resolveSibling(file.text());
        Graph graph = ScopedValue.where(NESTING, nesting).call(() -> plans.load(path, parameters));
        for (Node node : graph.nodes()) {
            if (node.stage() > 0
                    || node.role() == Node.Role.WRITES
                    || node.type().endsWith("subscribe"))
                throw file.position()
                        .error("a micrograph has one phase, and no file to write or queue; move '" + node.label()
                                + "' to this plan");
        }
        if (!requireNonNull(only(graph, MicrographInput.TYPE, file).ports().get("out"))
                .format()
                .sameAs(definition.input().format()))
            throw file.position().error("the format of its micrograph-input differs from that of the records here");
        graph.rules()
                .values()
                .forEach(rules -> rules.forEach((what, text) -> definition.uses(what + " of " + file.text(), text)));
        return new Graph(graph.nodes(), graph.notes(), null, Map.of());
    }

    private static Node only(Graph graph, String type, Setting file) {
        List<Node> nodes =
                graph.nodes().stream().filter(node -> node.type().equals(type)).toList();
        if (nodes.size() != 1)
            throw file.position().error("a micrograph has one " + type + ", but this has " + nodes.size());
        return nodes.getFirst();
    }
}
