package dev.abovo.compiler.lineage;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.analysis.Topology;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.Argument;
import dev.abovo.dml.compile.EntryPoint;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the fields of one component's inputs reach its ports. */
public final class Passage {
    /** A field of one of the inputs. */
    public record Copied(int input, int field) {}

    private record Made(EntryPoint entry, Causes record) {}

    private final Node node;
    private final Map<String, Lookup> lookups = new HashMap<>();
    private final List<Made> made = new ArrayList<>();
    private final Set<Cause> choices = new LinkedHashSet<>();

    public Passage(Node node, Topology topology) {
        this.node = node;
        Defined defined = Defined.of(node);
        if (defined == null) return;
        for (String label : defined.lookups())
            lookups.put(
                    label,
                    requireNonNull(requireNonNull(Defined.of(topology.node(label)))
                            .definition()
                            .offered()));
        trace(defined.definition().compiler().entryPoints());
        for (int input = 0; input < node.inputs().size(); input++) {
            for (int field : keyFields(input)) choices.add(new Cause.Input(input, field));
        }
    }

    private void trace(List<EntryPoint> entries) {
        IdentityHashMap<Program, FunctionTracer> tracers = new IdentityHashMap<>();
        Causes state = new Causes();
        int progress = 0;
        for (int before = -1; progress > before; ) {
            before = progress;
            made.clear();
            for (EntryPoint entry : entries) {
                Causes result = tracers.computeIfAbsent(
                                entry.program(), program -> new FunctionTracer(program, lookups))
                        .enter(
                                entry.function(),
                                entry.arguments().stream()
                                        .map(argument -> argument(entry, argument, state))
                                        .toList());
                switch (entry.purpose()) {
                    case RECORD -> made.add(new Made(entry, result));
                    case STATE -> state.add(result);
                    case CHOICE ->
                        result.all().stream()
                                .filter(cause -> !(cause instanceof Cause.Rule))
                                .forEach(choices::add);
                }
            }
            progress = state.size()
                    + choices.size()
                    + tracers.values().stream()
                            .mapToInt(FunctionTracer::progress)
                            .sum();
        }
    }

    private Causes argument(EntryPoint entry, Argument argument, Causes state) {
        // An integer is an index, which runs as far as the component's choices say.
        if (argument instanceof Argument.Extra extra)
            return extra.type().kind() == Kind.INTEGER ? Causes.of(choices) : state;
        int index = ((Argument.Input) argument).index();
        RecordType format = entry.inputs().get(index);
        boolean inStep =
                entry.inputs().size() == node.inputs().size() && entry.inputs().size() > 1;
        List<Integer> inputs = inStep && isInput(index, format) ? List.of(index) : inputsOf(format);
        return Causes.ofRecord(format, field -> inputs.isEmpty() ? opaque(format, field) : copies(inputs, field));
    }

    private boolean isInput(int input, RecordType format) {
        return node.inputs().get(input).format().sameAs(format);
    }

    private List<Integer> inputsOf(RecordType format) {
        return IntStream.range(0, node.inputs().size())
                .filter(input -> isInput(input, format))
                .boxed()
                .toList();
    }

    private static List<Cause> copies(List<Integer> inputs, int field) {
        return inputs.stream()
                .<Cause>map(input -> new Cause.Input(input, field))
                .toList();
    }

    /** A field that is made by no rule that can be read may come from anything. */
    private List<Cause> opaque(RecordType format, int field) {
        List<Cause> all =
                new ArrayList<>(List.of(new Cause.Own(format.field(field).name())));
        for (int input = 0; input < node.inputs().size(); input++) {
            for (int each = 0; each < node.inputs().get(input).format().size(); each++)
                all.add(new Cause.Input(input, each));
        }
        return all;
    }

    /** The fields of an input that any of the component's keys names. */
    public Set<Integer> keyFields(int input) {
        Setting overrides = Defined.setting(node, "override-key");
        Setting override = overrides == null || overrides.list().size() <= input
                ? null
                : overrides.list().get(input);
        Set<Integer> fields = new LinkedHashSet<>();
        for (Setting key : Arrays.asList(
                override == null || override.isEmpty() ? Defined.setting(node, "key") : override,
                Defined.setting(node, "major-key"),
                Defined.setting(node, "minor-key"))) {
            if (key == null) continue;
            try {
                for (KeyField part :
                        Key.parse(key, node.inputs().get(input).format()).fields()) fields.add(part.field());
            } catch (PlanError _) {
                // The key is that of another input.
            }
        }
        return fields;
    }

    /** What decides which of the records go on, how they are grouped, and in what order. */
    Set<Cause> choices() {
        return choices;
    }

    /** The fields of the first input among the {@link #choices}. */
    public List<Integer> choosingFields() {
        return choices.stream()
                .flatMap(cause ->
                        cause instanceof Cause.Input in && in.input() == 0 ? Stream.of(in.field()) : Stream.empty())
                .toList();
    }

    /** The causes of each field of the records that leave by a port, or as {@code out} are stored. */
    List<Set<Cause>> causes(String port, RecordType format) {
        List<Made> makers =
                made.stream().filter(each -> makes(each.entry(), port, format)).toList();
        List<Integer> inputs = Defined.setting(node, "command") == null ? inputsOf(format) : List.of();
        if (port.matches("(unused|reject)\\d+")) inputs = List.of(Integer.parseInt(port.replaceAll("\\D", "")));
        List<Set<Cause>> fields = new ArrayList<>();
        for (int field = 0; field < format.size(); field++) {
            Set<Cause> causes = new LinkedHashSet<>();
            for (Made maker : makers)
                causes.addAll(maker.record().field(format.field(field).name()));
            if (makers.isEmpty()) causes.addAll(inputs.isEmpty() ? opaque(format, field) : copies(inputs, field));
            if (node.inputs().isEmpty())
                causes.add(new Cause.Own(format.field(field).name()));
            fields.add(causes);
        }
        return fields;
    }

    private boolean makes(EntryPoint entry, String port, RecordType format) {
        if (!port.startsWith("out") || !requireNonNull(entry.out()).sameAs(format)) return false;
        Setting outputs = Defined.setting(node, "outputs");
        if (outputs == null || port.equals("out")) return true;
        Setting transform = outputs.list()
                .get(Integer.parseInt(port.substring(3)))
                .map(List.of())
                .get("transform");
        return entry.program()
                .position()
                .equals(
                        transform == null
                                ? requireNonNull(Defined.of(node)).definition().position()
                                : Definition.program(transform).position());
    }

    /** The input field of which a field of {@code out} is an exact copy, if there is one. */
    public @Nullable Copied copied(int field) {
        RecordType format = requireNonNull(node.ports().get("out")).format();
        Set<Cause> causes = causes("out", format).get(field);
        causes.removeIf(cause -> cause instanceof Cause.Rule rule && rule.copies());
        if (causes.size() != 1 || !(causes.iterator().next() instanceof Cause.Input in)) return null;
        FieldType source =
                node.inputs().get(in.input()).format().field(in.field()).type();
        return source.storesLike(format.field(field).type()) ? new Copied(in.input(), in.field()) : null;
    }
}
