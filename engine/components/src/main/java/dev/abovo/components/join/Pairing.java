package dev.abovo.components.join;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Threshold;
import dev.abovo.components.partition.Exchanges;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How records are paired: the first of each input, then the second of each, and so on, within a key or a partition.
 *
 * @param keys one for each input, or none to pair by position alone
 */
public record Pairing(
        List<Key> keys,
        List<@Nullable Routine> selects,
        boolean nullKeysMatch,
        DmlCompiler compiler,
        Threshold threshold) {
    /** Declares the reject ports, and has the inputs brought together if they are {@code keyed}. */
    public static Pairing plan(Definition definition, boolean keyed, boolean nullKeysMatch) {
        definition.dependsOnOrder("which records are paired");
        List<@Nullable Routine> selects = new ArrayList<>();
        for (Flow input : definition.inputs()) {
            if (!keyed && input.depth() != definition.depth())
                throw definition
                        .position()
                        .error(
                                "to be paired by position, all inputs must have the same number of partitions; partition or departition input "
                                        + selects.size() + " first");
            selects.add(PerInput.select(definition, selects.size()));
        }
        Exchanges.Need need = Exchanges.Need.of(true, true, definition.optional("select") != null);
        List<Key> keys = keyed ? Exchanges.meet(definition, PerInput.keys(definition), need) : List.of();
        return new Pairing(
                keys, selects, nullKeysMatch, definition.compiler(), definition.rejects(definition.inputs()));
    }

    /** The flow of the pairs' results. */
    public Flow flow(Definition definition, RecordType format) {
        Flow mixed = definition.inputs().stream().reduce(Flow::mixedWith).orElseThrow();
        boolean fixed = definition.inputs().stream().allMatch(input -> input.order() == Flow.Order.FIXED);
        boolean byPartition = keys.isEmpty() || keys.getFirst().isWithinPartition();
        Layout layout = mixed.layout()
                .undealt()
                .arranged(byPartition ? Layout.Sequence.BY_PARTITION : Layout.Sequence.WHOLE, List.of());
        return mixed.reformatted(format)
                .withOrder(fixed ? Flow.Order.FIXED : keys.isEmpty() ? Flow.Order.FREE : Flow.Order.BUT_FOR_TIES)
                .withLayout(layout);
    }
}
