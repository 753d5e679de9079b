package dev.abovo.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a flow is spread over partitions. A flow is one sequence of records, each marked with its partition; the order
 * of a partition is that of its records in the sequence.
 *
 * @param dealtOn the key by which the records were dealt, if they were dealt by one
 * @param sortedOn a key on which the whole sequence is known to be sorted
 */
public record Layout(int depth, Dealing dealing, List<KeyField> dealtOn, Sequence sequence, List<KeyField> sortedOn) {
    public static final Layout SERIAL = new Layout(1, Dealing.UNKNOWN, List.of(), Sequence.WHOLE, List.of());

    /** What decides the partition of a record. */
    public enum Dealing {
        UNKNOWN,
        KEY,
        RANGE,
        /** Every partition has every record. */
        BROADCAST
    }

    /** How the partitions' records stand among each other. */
    public enum Sequence {
        /** As in the serial flow that they were dealt from, or as a sort left them. */
        WHOLE,
        /** One partition after another, as from a multifile. */
        BY_PARTITION,
        MIXED
    }

    public static Layout stored(int depth, Dealing dealing, List<KeyField> key) {
        return depth == 1 ? SERIAL : new Layout(depth, dealing, key, Sequence.BY_PARTITION, List.of());
    }

    public boolean isParallel() {
        return depth > 1;
    }

    /** The same sequence, dealt again. */
    public Layout dealt(int newDepth, Dealing newDealing, List<KeyField> key) {
        return new Layout(
                newDepth,
                newDealing,
                key,
                sequence == Sequence.WHOLE || newDepth == 1 ? Sequence.WHOLE : Sequence.MIXED,
                sortedOn);
    }

    public Layout undealt() {
        return new Layout(depth, Dealing.UNKNOWN, List.of(), sequence, sortedOn);
    }

    /** After rules that may have treated the copies of a record unalike. */
    public Layout withoutBroadcast() {
        return dealing == Dealing.BROADCAST ? undealt() : this;
    }

    /** The same partitions, in another sequence. */
    public Layout arranged(Sequence other, List<KeyField> sorted) {
        return new Layout(depth, dealing, dealtOn, isParallel() ? other : Sequence.WHOLE, sorted);
    }

    public Layout shuffled() {
        return arranged(Sequence.MIXED, List.of());
    }

    /** What is still known after a transform, given the field to which each is copied, or -1. */
    public Layout mapped(IntUnaryOperator copyOf) {
        List<KeyField> key = mapped(dealtOn, copyOf);
        Layout kept = new Layout(depth, dealing, key, sequence, mapped(sortedOn, copyOf));
        return key.size() == dealtOn.size() ? kept : kept.undealt();
    }

    private static List<KeyField> mapped(List<KeyField> key, IntUnaryOperator copyOf) {
        List<KeyField> copies = new ArrayList<>();
        for (KeyField part : key) {
            int copy = copyOf.applyAsInt(part.field());
            if (copy < 0) break;
            copies.add(new KeyField(copy, part.member(), part.descending(), part.collation()));
        }
        return copies;
    }

    /** This layout and another of the same depth, mixed into one port. */
    Layout mixedWith(Layout other) {
        boolean alike = dealing == Dealing.KEY && other.dealing == Dealing.KEY && dealtOn.equals(other.dealtOn);
        return (alike ? this : undealt()).shuffled();
    }

    /** Where each field that the records were dealt on stands in a key; null unless equal keys share a partition. */
    public @Nullable List<Integer> placesIn(List<KeyField> key) {
        if (dealing != Dealing.KEY && dealing != Dealing.RANGE) return null;
        List<Integer> places = new ArrayList<>();
        for (KeyField part : dealtOn) {
            int place = 0;
            while (place < key.size() && !key.get(place).groupsLike(part)) place++;
            if (place == key.size()) return null;
            places.add(place);
        }
        return places;
    }

    public boolean keepsTogether(List<KeyField> key) {
        return !isParallel() || placesIn(key) != null;
    }

    public boolean isSortedOn(List<KeyField> key) {
        for (int i = 0; i < key.size(); i++) {
            if (i == sortedOn.size() || !sortedOn.get(i).ordersLike(key.get(i))) return false;
        }
        return true;
    }

    /** Whether each partition's records all come before the next one's. */
    public boolean isByPartition() {
        return !isParallel() || sequence == Sequence.BY_PARTITION || (dealing == Dealing.RANGE && rangesAscend());
    }

    private boolean rangesAscend() {
        return sequence == Sequence.WHOLE && isSortedOn(dealtOn);
    }
}
