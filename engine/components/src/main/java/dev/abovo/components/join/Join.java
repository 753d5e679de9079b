package dev.abovo.components.join;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.components.partition.Exchanges;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Makes a record from each combination of its inputs' records that share a key. */
public final class Join implements Component {

    @Override
    public Declaration declaration() {
        return new Declaration(
                "join",
                Inputs.SEVERAL,
                Node.Role.HOLDS,
                "key",
                "transform",
                "format",
                "join-type",
                "sorted-input",
                "driving",
                "maintain-order",
                "null-keys-match",
                "record-required",
                "dedup",
                "override-key",
                "per-partition",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        List<Flow> flows = definition.inputs();
        PerInput.requireSeveral(definition, "join");
        boolean sorted = definition.flag("sorted-input", false);
        boolean maintainsOrder = definition.flag("maintain-order", false) && !sorted;
        RecordType format = definition.format();
        int driving = driving(definition, maintainsOrder);
        Flow.Order order = Flow.Order.FREE;
        if (sorted || (maintainsOrder && flows.get(driving).ordered())) {
            order = flows.stream().allMatch(flow -> flow.order() == Flow.Order.FIXED)
                    ? Flow.Order.FIXED
                    : Flow.Order.BUT_FOR_TIES;
        }
        Threshold threshold = declarePorts(definition, format, order);

        Mistakes mistakes = new Mistakes();
        List<Boolean> required = required(definition);
        List<JoinRules.Input> inputs = new ArrayList<>();
        mistakes.check(() -> {
            for (Key key : PerInput.keys(definition))
                inputs.add(input(definition, inputs.size(), required.get(inputs.size()), key));
        });
        Transform transform = mistakes.checked(() -> transform(definition, "join", required, format));
        mistakes.throwIfAny();
        boolean dedups = inputs.stream().anyMatch(JoinRules.Input::dedup);
        if (sorted || dedups) definition.dependsOnOrder(dedups ? "dedup" : "a sorted join", dedups);
        PerInput.requireOneStatefulRule(definition, "join");
        List<Key> keys = Exchanges.meet(
                definition,
                inputs.stream().map(JoinRules.Input::key).toList(),
                Exchanges.Need.of(sorted, true, definition.optional("select") != null));
        for (int i = 0; i < keys.size(); i++) inputs.set(i, inputs.get(i).withKey(keys.get(i)));
        declarePorts(definition, format, order);
        declareLayout(definition, inputs, requireNonNull(transform), sorted);
        if (!sorted) definition.runLast(driving);
        JoinRules rules = new JoinRules(
                inputs,
                driving,
                sorted,
                maintainsOrder,
                definition.flag("null-keys-match", false),
                requireNonNull(transform),
                definition.compiler(),
                threshold);
        return wiring -> new Joining(wiring, rules);
    }

    private static Threshold declarePorts(Definition definition, RecordType format, Flow.Order order) {
        List<Flow> flows = definition.inputs();
        Flow mixed = flows.getFirst();
        for (int i = 0; i < flows.size(); i++) {
            definition.port(
                    "unused" + i,
                    flows.get(i)
                            .withOrder(order)
                            .withLayout(flows.get(i).layout().shuffled().withoutBroadcast()));
            if (i > 0) mixed = mixed.mixedWith(flows.get(i));
        }
        definition.port(
                "out",
                mixed.withLayout(mixed.layout().undealt()).reformatted(format).withOrder(order));
        return definition.rejects(flows);
    }

    /** The results lie as the records of an input that is in all of them do, as far as its key is copied. */
    private static void declareLayout(
            Definition definition, List<JoinRules.Input> inputs, Transform transform, boolean sorted) {
        for (int i = 0; i < inputs.size(); i++) {
            if (!inputs.get(i).required()) continue;
            int input = i;
            Key key = inputs.get(i).key();
            Layout layout = definition.inputs().get(i).layout().withoutBroadcast();
            layout = !sorted
                    ? layout.shuffled()
                    : key.isWithinPartition()
                            ? layout.arranged(Layout.Sequence.BY_PARTITION, List.of())
                            : layout.arranged(Layout.Sequence.WHOLE, key.fields());
            definition.port(
                    "out",
                    requireNonNull(definition.ports().get("out"))
                            .withLayout(layout.mapped(field -> transform.copyOf(input, field))));
            return;
        }
    }

    private static List<Boolean> required(Definition definition) {
        Setting listed = definition.optional("record-required");
        String type = listed != null && definition.optional("join-type") == null
                ? "explicit"
                : definition.choice("join-type", "inner", "left", "right", "full-outer", "explicit");
        if (listed != null && !type.equals("explicit"))
            throw listed.position().error("record-required goes with join-type: explicit");
        int count = definition.inputs().size();
        List<Boolean> required = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Setting entry = PerInput.entry(definition, "record-required", i);
            if (entry == null && type.equals("explicit"))
                throw definition
                        .position()
                        .error("join-type: explicit needs record-required: a true or false for each input");
            required.add(
                    entry != null
                            ? entry.flag()
                            : type.equals("inner")
                                    || (type.equals("left") && i == 0)
                                    || (type.equals("right") && i == count - 1));
        }
        return required;
    }

    private static JoinRules.Input input(Definition definition, int index, boolean required, Key key) {
        Setting dedup = PerInput.entry(definition, "dedup", index);
        return new JoinRules.Input(key, required, dedup != null && dedup.flag(), PerInput.select(definition, index));
    }

    /** The function of a name in the transform or, without one, default assignment. */
    static Transform transform(Definition definition, String function, List<Boolean> required, RecordType format) {
        List<RecordType> formats = new ArrayList<>();
        BitSet optional = new BitSet();
        for (Flow flow : definition.inputs()) {
            optional.set(formats.size(), !required.get(formats.size()));
            formats.add(flow.format());
        }
        Setting transform = definition.optional("transform");
        return transform == null
                ? definition.compiler().assignment(formats, optional, format, definition.position())
                : definition.compiler().transform(Definition.program(transform), function, formats, optional, format);
    }

    /** Where the order is free, the largest input streams. Of two much alike the later does, so the choice is stable. */
    private static int driving(Definition definition, boolean maintainsOrder) {
        List<Flow> flows = definition.inputs();
        Setting given = definition.optional("driving");
        if (given != null) return (int) given.number(0, flows.size() - 1L);
        int largest = 0;
        for (int i = 1; i < flows.size() && !maintainsOrder; i++) {
            if (flows.get(i).bytes() > flows.get(largest).bytes() * 0.9) largest = i;
        }
        return largest;
    }
}
