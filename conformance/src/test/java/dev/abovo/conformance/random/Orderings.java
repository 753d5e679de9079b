package dev.abovo.conformance.random;

import java.util.List;

/** Steps that sort, or that pick records by their order. */
final class Orderings {
    private final Draft draft;
    private final Dice dice;

    Orderings(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
    }

    Flow sort(Flow in, Key key) {
        String label = draft.add(dice.oneIn(15) ? "checkpointed-sort" : "sort", in, "key: " + key.yaml());
        return draft.flow(label, in.format(), in.parallel(), in.select(Key.rank(key.order() + ", ord")));
    }

    /** Sorts only if the records are not in order as they are. */
    Flow sortedOn(Flow in, Key key) {
        String misplaced = "SELECT count(*) FROM (SELECT 1" + in.from() + " QUALIFY " + Key.rank(key.order() + ", ord")
                + " != " + Key.rank("ord") + ")";
        return draft.number(misplaced) == 0 ? in : sort(in, key);
    }

    /** Tries to close an open order. That fails if records differ only in their spelling. */
    Flow settled(Flow in) {
        return in.ordered() ? in : sort(in, Key.on(dice, dice.shuffled(in.fields())));
    }

    Flow sortWithinGroups(Flow unsorted) {
        List<Field> fields = dice.shuffled(unsorted.fields());
        Key major = Key.on(dice, fields.subList(0, 1));
        Key minor = Key.on(dice, dice.someOf(fields.subList(1, fields.size()), 2));
        Flow in = sortedOn(unsorted, major);
        String label = draft.add("sort-within-groups", in, "major-key: " + major.yaml(), "minor-key: " + minor.yaml());
        return draft.flow(
                label, in.format(), false, in.select(Key.rank(major.order() + ", " + minor.order() + ", ord")));
    }

    Flow dedup(Flow unsorted, Key key) {
        Flow in = sortedOn(unsorted, key);
        String keep = in.ordered() ? dice.pick("first", "last", "unique-only") : "unique-only";
        String group = " OVER (PARTITION BY " + key.values() + ")";
        String kept = switch (keep) {
            case "first" -> "ord = min(ord)" + group;
            case "last" -> "ord = max(ord)" + group;
            default -> "1 = count(*)" + group;
        };
        String label = draft.add("dedup-sorted", in, "key: " + key.yaml(), "keep: " + keep);
        if (dice.oneIn(3)) draft.subset(label + ".dup", in, "QUALIFY NOT " + kept);
        return draft.subset(label, in, "QUALIFY " + kept);
    }

    Flow leadingRecords(Flow in) {
        if (!in.ordered()) return in;
        long count = dice.pick(1L, 10L, 100L, in.rows() / 2, in.rows());
        return draft.subset(draft.add("leading-records", in, "records: " + count), in, "ORDER BY ord LIMIT " + count);
    }
}
