package dev.abovo.conformance.random;

import java.util.List;

/** Partitioners and departitioners. */
final class Layouts {
    private static final String IF_DEEP = "condition: ${DEPTH} > 1";

    private final Draft draft;
    private final Dice dice;
    private final Orderings orderings;

    Layouts(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
        orderings = new Orderings(draft);
    }

    /** Deals to as many partitions as each run chooses, which must not change what later steps give. */
    Flow deal(Flow in) {
        String how = dice.pick("key", "key", "range", "round-robin");
        String setting = how.equals("round-robin")
                ? "block-size: " + dice.pick(1, 7, 1000)
                : "key: " + Key.random(dice, in).yaml();
        return draft.flow(in.at(draft.add("partition-by-" + how, in, IF_DEEP, "layout: ${DEPTH}", setting), true));
    }

    Flow serial(Flow in) {
        if (!in.parallel()) return in;
        if (dice.oneIn(2)) {
            String label = draft.add(dice.pick("gather", "concatenate", "interleave"), in);
            return draft.flow(label, in.format(), false, in.select("0"));
        }
        Key key = Key.random(dice, in);
        Flow sorted = orderings.sortedOn(in, key);
        String label = draft.add("merge", sorted, "key: " + key.yaml());
        return draft.flow(label, in.format(), false, sorted.select(Key.rank(key.order())));
    }

    /** Deals a serial flow in a way that tells each record's partition, and collects it in a way that shows that. */
    Flow dealAndCollect(Flow in) {
        if (!in.ordered()) return in;
        int depth = dice.pick(2, 3, 9);
        int block = dice.pick(1, 2, 50);
        String place = "(row_number() OVER (ORDER BY ord) - 1)";
        Expressions.Condition test = new Expressions(dice, in.terms()).condition(1);
        List<String> how = dice.pick(
                List.of("partition-by-round-robin", "block-size: " + block, place + " // " + block + " % " + depth),
                List.of(
                        "partition-by-expression",
                        Draft.block("expression", "if (" + test.dml() + ") 0 else " + (depth - 1)),
                        "CASE WHEN " + test.sql() + " THEN 0 ELSE " + (depth - 1) + " END"),
                List.of("broadcast", "", in.rows() > 5000 ? "" : "unnest(range(" + depth + "))"));
        if (how.get(2).isEmpty()) return in;
        Flow dealt = in.at(draft.add(how.get(0), in, "layout: " + depth, how.get(1)), true);
        String rows = "SELECT *, " + how.get(2) + " part" + in.from();
        Key key = Key.random(dice, in);
        boolean sorts = dice.oneIn(2);
        if (sorts) dealt = dealt.at(draft.add("sort", dealt, "key: " + key.yaml()), true);
        rows = "SELECT *, row_number() OVER (PARTITION BY part ORDER BY " + (sorts ? key.order() + ", " : "")
                + "ord) - 1 place FROM (" + rows + ") \"in\"";
        if (dice.oneIn(4)) {
            long count = in.rows() / depth / 2 + 1;
            dealt = dealt.at(draft.add("leading-records", dealt, "records: " + count), true);
            rows += " QUALIFY place < " + count;
        }
        int turn = dice.pick(1, block);
        List<String> collection = sorts && dice.oneIn(2)
                ? List.of("merge", "key: " + key.yaml(), key.order() + ", ")
                : dice.pick(
                        List.of("concatenate", "", ""),
                        List.of("interleave", "block-size: " + turn, "place // " + turn + ", "));
        return draft.flow(
                draft.add(collection.get(0), dealt, collection.get(1)),
                in.format(),
                false,
                "SELECT " + in.format().columns() + ", " + Key.rank(collection.get(2) + "part, place")
                        + " AS ord FROM (" + rows + ") \"in\"");
    }

    /** Two serial flows of one format, one after the other or merged. */
    Flow union(Flow first, Flow second) {
        Key key = dice.oneIn(2) ? Key.random(dice, first) : new Key(List.of());
        Flow a = orderings.sortedOn(first, key);
        Flow b = orderings.sortedOn(second, key);
        String label = key.parts().isEmpty()
                ? draft.add("concatenate", List.of(a, b))
                : draft.add("merge", List.of(a, b), "key: " + key.yaml());
        return draft.flow(
                label,
                a.format(),
                false,
                "SELECT " + a.format().columns() + ", " + Key.rank(key.order() + ", part, ord")
                        + " AS ord FROM (SELECT *, 0 part FROM " + a.table() + " UNION ALL SELECT *, 1 FROM "
                        + b.table() + ") \"in\"");
    }
}
