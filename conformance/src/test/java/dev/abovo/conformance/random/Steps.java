package dev.abovo.conformance.random;

import java.util.List;

/** Chooses the next step of a plan, and gives it the input that it needs. */
final class Steps {
    private final Draft draft;
    private final Dice dice;
    private final long mostRows;
    private final Transforms transforms;
    private final Orderings orderings;
    private final Groups groups;
    private final Joins joins;
    private final Layouts layouts;

    Steps(Draft draft, int inputRows) {
        this.draft = draft;
        dice = draft.dice;
        mostRows = 2L * inputRows + 3000;
        transforms = new Transforms(draft);
        orderings = new Orderings(draft);
        groups = new Groups(draft);
        joins = new Joins(draft);
        layouts = new Layouts(draft);
    }

    /** More often a large one. */
    Flow anyFlow() {
        Flow a = dice.oneOf(draft.flows());
        Flow b = dice.oneOf(draft.flows());
        return a.rows() >= b.rows() ? a : b;
    }

    Flow after(Flow in) {
        return switch (dice.between(0, 23)) {
            case 0, 1, 2 -> transforms.reformat(in);
            case 3 -> transforms.filter(in);
            case 4, 5 -> orderings.sort(in, Key.random(dice, in));
            case 6, 7, 8 -> groups.rollup(in);
            case 9, 10 -> groups.scan(orderings.settled(in));
            case 11, 12, 13, 14 -> combine(in, anyFlow());
            case 15 -> orderings.dedup(in, Key.random(dice, in));
            case 16 ->
                dice.oneIn(2) ? orderings.leadingRecords(inOrder(in)) : orderings.sortWithinGroups(layouts.serial(in));
            case 17, 18, 19 -> after(layouts.deal(in.parallel() && dice.oneIn(2) ? layouts.serial(in) : in));
            case 20 -> layouts.dealAndCollect(inOrder(in));
            case 21 -> after(layouts.store(dice.oneIn(2) ? layouts.deal(in) : in));
            case 22 -> after(layouts.dealAndSort(in));
            default -> union(layouts.serial(in));
        };
    }

    private Flow inOrder(Flow in) {
        return orderings.settled(layouts.serial(in));
    }

    private Flow combine(Flow in, Flow other) {
        Match match = Match.random(dice, in, other);
        if (match.left().isEmpty()) return after(in);
        if (dice.oneIn(6)) return transforms.lookUp(in, inOrder(other), match);
        boolean explodes = joins.pairs(in, other, match) > mostRows;
        return joins.join(
                in, explodes ? orderings.dedup(orderings.settled(other), Key.on(dice, match.right())) : other, match);
    }

    private Flow union(Flow in) {
        List<Flow> alike = draft.flows().stream()
                .filter(flow -> !flow.parallel() && flow.format().equals(in.format()))
                .toList();
        return layouts.union(in, dice.oneOf(alike));
    }
}
