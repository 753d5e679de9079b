package dev.abovo.compiler.lineage;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.compiler.analysis.Topology;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Traces the fields of a plan's outputs back to the components that bring them in. */
public final class Lineage {
    /** Stands, in place of a field, for which records there are and their order. */
    public static final String RECORDS = "";

    /** A field as a component brings it into the plan, from its datasets if it has any. */
    public record Root(String label, List<Dataset> datasets, String field) {
        @Override
        public String toString() {
            return label + "." + field;
        }
    }

    /** A rule of a component. Its target is such as {@code out.total}. */
    public record Step(String label, Position position, String target, int priority) {}

    /** All that one field depends on. */
    public record Trace(Set<Root> roots, Set<Step> steps) {
        static Trace of(Collection<Trace> parts) {
            if (parts.size() == 1) return parts.iterator().next();
            Trace all = new Trace(new LinkedHashSet<>(), new LinkedHashSet<>());
            for (Trace part : parts) {
                all.roots.addAll(part.roots);
                all.steps.addAll(part.steps);
            }
            return all;
        }
    }

    /** A component that sends records out of the plan, with the trace of each field and last that of {@link #RECORDS}. */
    public record Target(Node node, List<Dataset> datasets, Map<String, Trace> fields) {}

    private record Traces(List<Trace> fields, Trace records) {}

    private final Topology topology;
    private final Map<String, Traces> byPort = new HashMap<>();
    private final List<Target> targets = new ArrayList<>();

    private Lineage(Graph graph) {
        topology = new Topology(graph);
        for (Node node : graph.nodes()) {
            if (Defined.of(node) != null) new Tracing(node).run();
        }
    }

    public static List<Target> of(Graph graph) {
        return new Lineage(graph).targets;
    }

    private Traces at(String label, String port) {
        return requireNonNull(byPort.get(label + "." + port), label);
    }

    /** The tracing of one node, after those that feed it. */
    private final class Tracing {
        private final Node node;
        private final Definition definition;
        private final Passage passage;
        private final List<Dataset> brought;
        private final List<List<Traces>> inputs = new ArrayList<>();

        Tracing(Node node) {
            this.node = node;
            definition = requireNonNull(Defined.of(node)).definition();
            passage = new Passage(node, topology);
            brought = Dataset.isWrittenBy(node) ? List.of() : Dataset.of(node);
            for (int input = 0; input < node.inputs().size(); input++)
                inputs.add(topology.producers(node, input).stream()
                        .map(link -> at(link.label(), link.port()))
                        .toList());
        }

        void run() {
            List<Trace> choices = new ArrayList<>();
            for (List<Traces> flows : inputs) flows.forEach(flow -> choices.add(flow.records()));
            if (inputs.isEmpty()) choices.add(trace(new Cause.Own(RECORDS)));
            for (Cause cause : passage.choices()) choices.add(trace(cause));
            if (definition.offered() != null) choices.addAll(lookupKey());
            Trace records = Trace.of(choices);
            node.ports().forEach((port, flow) -> {
                if (topology.readers(node).stream()
                                .anyMatch(reader -> reader.link().port().equals(port))
                        || port.equals("out"))
                    byPort.put(node.label() + "." + port, new Traces(fields(port, flow.format()), records));
            });
            // A lookup has a node in each stage that uses it, and any of them may come first.
            if (definition.offered() != null)
                byPort.put(definition.label() + ".out", new Traces(fields("out", Dataset.format(node)), records));
            if (Dataset.isWrittenBy(node) && !inputs.isEmpty()) addTarget(records);
        }

        /** The fields that a lookup's key names, whatever their modifiers. Without one, it may be any of an ICFF's. */
        private List<Trace> lookupKey() {
            RecordType format = Dataset.format(node);
            List<Trace> all = fields("out", format);
            Setting key = definition.optional("key");
            if (key == null) return all;
            Stream<String> parts = key.entries() == null
                    ? key.list().stream().map(Setting::text)
                    : key.map(List.of()).keySet().stream();
            return parts.flatMap(Pattern.compile("\\W+")::splitAsStream)
                    .map(format::indexOf)
                    .filter(field -> field >= 0)
                    .map(all::get)
                    .toList();
        }

        private void addTarget(Trace records) {
            RecordType format = Dataset.format(node);
            List<Trace> traces = fields("out", format);
            Map<String, Trace> fields = new LinkedHashMap<>();
            for (int field = 0; field < format.size(); field++) {
                if (!format.isLineEnd(field)) fields.put(format.field(field).name(), traces.get(field));
            }
            fields.put(RECORDS, records);
            targets.add(new Target(node, Dataset.of(node), fields));
        }

        private List<Trace> fields(String port, RecordType format) {
            return passage.causes(port, format).stream()
                    .map(causes -> Trace.of(causes.stream().map(this::trace).toList()))
                    .toList();
        }

        private Trace trace(Cause cause) {
            return switch (cause) {
                case Cause.Input in ->
                    Trace.of(inputs.get(in.input()).stream()
                            .map(flow -> flow.fields().get(in.field()))
                            .toList());
                case Cause.Own own -> new Trace(Set.of(new Root(definition.label(), brought, own.field())), Set.of());
                case Cause.Looked looked -> {
                    Traces lookup = at(looked.label(), "out");
                    yield looked.field() == Cause.Looked.KEY
                            ? lookup.records()
                            : lookup.fields().get(looked.field());
                }
                // Default assignment stands at the component's own position, and is no rule that anyone wrote.
                case Cause.Rule rule ->
                    new Trace(
                            Set.of(),
                            rule.position().equals(definition.position())
                                    ? Set.of()
                                    : Set.of(new Step(
                                            definition.label(), rule.position(), rule.target(), rule.priority())));
            };
        }
    }
}
