package dev.abovo.conformance.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Joins of two flows. */
final class Joins {
    private final Draft draft;
    private final Dice dice;
    private final Orderings orderings;

    Joins(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
        orderings = new Orderings(draft);
    }

    /** An upper bound, found without making the pairs. */
    long pairs(Flow left, Flow right, Match match) {
        return draft.number("SELECT sum(in0.n * in1.n)::BIGINT FROM " + counts(left, match.left()) + " in0 JOIN "
                + counts(right, match.right()) + " in1 ON " + match.on("in0", "in1", true));
    }

    private static String counts(Flow flow, List<Field> key) {
        return "(SELECT " + key.stream().map(Field::name).collect(joining(", ")) + ", count(*) n" + flow.from()
                + " GROUP BY ALL)";
    }

    Flow join(Flow first, Flow second, Match match) {
        boolean sorted = dice.oneIn(3);
        boolean keepsOrder = !sorted && dice.oneIn(3);
        boolean nullsMatch = dice.oneIn(4);
        String type = dice.pick("inner", "inner", "left", "right", "full-outer");
        int driving = dice.between(0, 1);
        Key leftKey = Key.on(dice, match.left());
        Key rightKey = new Key(IntStream.range(0, match.right().size())
                .mapToObj(i -> new Key.Part(
                        match.right().get(i), leftKey.parts().get(i).descending()))
                .toList());
        Flow left = sorted ? orderings.sortedOn(first, leftKey) : first;
        Flow right = sorted ? orderings.sortedOn(second, rightKey) : second;
        boolean dedups = right.ordered() && dice.oneIn(6);
        // Keys with a NULL are duplicates only if they would match.
        String matchable = new Match(match.right(), match.right()).on("in", "in", nullsMatch);
        Flow joined = !dedups
                ? right
                : draft.records(
                        right.format(),
                        right.select("ord") + " QUALIFY ord = min(ord) OVER (PARTITION BY " + rightKey.values()
                                + ") OR (" + matchable + ") IS NULL");
        Rules rules = rules(left, right);
        boolean pairsInOrder = left.ordered() && right.ordered();
        String order = "NULL::INT";
        if (sorted)
            order = keyOrder(leftKey, rightKey)
                    + (pairsInOrder ? ", " + ifPaired("in0.ord") + ", " + ifPaired("in1.ord") : "");
        if (keepsOrder)
            order = "in" + driving + ".ord NULLS LAST"
                    + (pairsInOrder ? ", " + ifPaired("in" + (1 - driving) + ".ord") : "");
        Flow out = rules.component(
                "join",
                List.of(left, right),
                rules.function("join(in0, in1)"),
                rules.select(Key.rank(order)) + " FROM " + left.table() + " in0 " + type.replace('-', ' ') + " JOIN "
                        + joined.table() + " in1 ON " + match.on("in0", "in1", nullsMatch),
                "key: " + leftKey.yaml(),
                "override-key: [\"\", " + rightKey.yaml() + "]",
                "join-type: " + type,
                sorted ? "sorted-input: true" : "",
                keepsOrder ? "maintain-order: true" : "",
                keepsOrder || (!sorted && dice.oneIn(2)) ? "driving: " + driving : "",
                dedups ? "dedup: [false, true]" : "",
                nullsMatch ? "null-keys-match: true" : "");
        if (type.matches("inner|right") && dice.oneIn(4))
            unused(out.port() + ".unused0", left, right, match.on("in", "other", nullsMatch), out.parallel());
        if (type.matches("inner|left") && !dedups && dice.oneIn(4))
            unused(out.port() + ".unused1", right, left, match.on("other", "in", nullsMatch), out.parallel());
        return out;
    }

    /** The order among records that match nothing is left open. */
    private static String ifPaired(String ord) {
        return "CASE WHEN in0.ord + in1.ord IS NOT NULL THEN " + ord + " END";
    }

    private Rules rules(Flow left, Flow right) {
        Rules rules = new Rules(draft);
        List<Term> scope = new ArrayList<>(dice.someOf(left.format().terms("in0"), 4));
        scope.addAll(dice.someOf(right.format().terms("in1"), 3));
        scope.forEach(rules::assign);
        Expressions expressions = new Expressions(dice, scope);
        Term value = expressions.any(dice.between(0, 2));
        if (dice.oneIn(2)) rules.assign(value, expressions.like(value, 0));
        return rules;
    }

    private void unused(String port, Flow flow, Flow other, String on, boolean parallel) {
        String query = flow.select("0") + " ANTI JOIN " + other.table() + " other ON " + on;
        draft.flow(port, flow.format(), parallel, query);
    }

    private static String keyOrder(Key left, Key right) {
        return IntStream.range(0, left.parts().size())
                .mapToObj(i -> "coalesce(" + left.fields().get(i).of("in0").key() + ", "
                        + right.fields().get(i).of("in1").key() + ")"
                        + left.parts().get(i).direction())
                .collect(joining(", "));
    }
}
