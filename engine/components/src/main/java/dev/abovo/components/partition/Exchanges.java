package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Passing;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Origin;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Operator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Brings records with equal keys together for a keyed component, so that a layout never changes its result. Each method
 * may insert steps before the component's inputs, and returns the keys that the component must then use.
 */
public final class Exchanges {
    /** The order that a component needs of its input. */
    public enum Need {
        ANY,
        SORTED,
        /** Sorted, but for records that the component's own select drops, so that only it can check. */
        SORTED_ONCE_SELECTED,
        /** Each run of equal keys is a group. */
        RUNS;

        public static Need of(boolean sorted, boolean checked, boolean selects) {
            return !sorted ? ANY : !checked ? RUNS : selects ? SORTED_ONCE_SELECTED : SORTED;
        }
    }

    private Exchanges() {}

    public static Key meet(Definition definition, Key key, Need need) {
        return meet(definition, List.of(key), need).getFirst();
    }

    /** For a key per input, whose fields match place for place. */
    public static List<Key> meet(Definition definition, List<Key> keys, Need need) {
        boolean optsOut = definition.flag("per-partition", false);
        int depth = definition.depth();
        if (depth == 1) return keys;
        if (optsOut) return eachOnItsOwn(definition, keys, need);
        List<Integer> places = dealtPlaces(definition, keys);
        boolean together = true;
        boolean byPartition = true;
        boolean allBroadcast = true;
        for (int i = 0; i < keys.size(); i++) {
            Layout layout = definition.inputs().get(i).layout();
            together &= isDealt(layout, depth, keys, i, places);
            byPartition &= layout.sequence() == Layout.Sequence.BY_PARTITION;
            allBroadcast &= layout.dealing() == Layout.Dealing.BROADCAST;
        }
        if (together)
            definition.remark(
                    "no exchange is needed: equal values of " + keys.getFirst() + " are in one partition already");
        if (together && byPartition && need != Need.ANY)
            return keys.stream().map(Key::withinPartition).toList();
        for (int i = 0; i < keys.size(); i++) {
            Key key = keys.get(i);
            if (definition.inputs().get(i).layout().dealing() == Layout.Dealing.BROADCAST && !allBroadcast)
                definition.insertBefore(i, "drop-copies", Exchanges::dropCopies);
            Flow input = definition.inputs().get(i);
            if (!arrivesInOrder(input.layout(), key, need))
                definition.insertBefore(i, "merge", step -> Merge.keepingPartitions(step, key, need == Need.SORTED));
            if (!isDealt(input.layout(), depth, keys, i, places)) {
                Key dealt = Key.of(
                        input.format(), places.stream().map(key.fields()::get).toList());
                definition.insertBefore(i, "partition-by-key", step -> PartitionByKey.forComponent(step, dealt, depth));
            }
        }
        return keys;
    }

    /** The places in the keys to deal on: those by which an input is dealt already, or else all. */
    private static List<Integer> dealtPlaces(Definition definition, List<Key> keys) {
        for (int i = 0; i < keys.size(); i++) {
            Layout layout = definition.inputs().get(i).layout();
            List<Integer> places = layout.placesIn(keys.get(i).fields());
            if (places != null && isDealt(layout, definition.depth(), keys, i, places)) return places;
        }
        return IntStream.range(0, keys.getFirst().fields().size()).boxed().toList();
    }

    /** Ranges will do for one input, but those of two need not be the same. */
    private static boolean isDealt(Layout layout, int depth, List<Key> keys, int input, List<Integer> places) {
        return layout.depth() == depth
                && (keys.size() == 1 || layout.dealing() == Layout.Dealing.KEY)
                && places.equals(layout.placesIn(keys.get(input).fields()));
    }

    private static boolean arrivesInOrder(Layout layout, Key key, Need need) {
        if (need == Need.ANY || !layout.isParallel()) return true;
        return layout.sequence() == Layout.Sequence.WHOLE
                && (need == Need.RUNS
                        || (layout.dealing() == Layout.Dealing.KEY && layout.keepsTogether(key.fields()))
                        || layout.isSortedOn(key.fields()));
    }

    /** A join is right with one copy of each broadcast record, whatever its type, and wrong with more. */
    private static Blueprint dropCopies(Definition step) {
        Flow input = step.input();
        step.port("out", input.withLayout(input.layout().dealt(1, Layout.Dealing.UNKNOWN, List.of())));
        step.remark("added: one copy of each broadcast record is enough");
        return wiring -> new Passing(
                wiring.port("out"),
                Operator.Turns.DO_NOT_MATTER,
                batch -> Columns.where(batch, Origin.partitions(batch), 0));
    }

    private static List<Key> eachOnItsOwn(Definition definition, List<Key> keys, Need need) {
        for (int i = 0; i < keys.size(); i++) {
            if (definition.inputs().get(i).depth() != definition.depth())
                throw definition
                        .position()
                        .error(
                                "with per-partition, all inputs must have the same number of partitions; partition or broadcast input "
                                        + i + " first");
            if (need != Need.ANY) Concatenate.putPartitionsInTurn(definition, i);
        }
        return keys.stream().map(Key::withinPartition).toList();
    }

    /** For a component that takes the records of each partition in their order, and one partition at a time. */
    public static Key apart(Definition definition, Key key) {
        return definition.depth() == 1
                ? key
                : eachOnItsOwn(definition, List.of(key), Need.RUNS).getFirst();
    }

    /** As {@link #apart}, for a component to which it is all the same if the whole flow is sorted on the key. */
    public static Key perPartition(Definition definition, Key key) {
        return !key.isEmpty() && definition.input().layout().isSortedOn(key.fields()) ? key : apart(definition, key);
    }
}
