package dev.abovo.conformance.random;

import java.util.Collections;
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

    Flow dealAndSort(Flow in) {
        Key key = Key.random(dice, in);
        String label = draft.add("partition-by-key-and-sort", in, "layout: ${DEPTH}", "key: " + key.yaml());
        return draft.flow(label, in.format(), true, in.select(Key.rank(key.order() + (in.parallel() ? "" : ", ord"))));
    }

    /** A multifile remembers how it was dealt, but not the order among its partitions. */
    Flow store(Flow in) {
        String path = "path: " + (in.parallel() ? "mfs${DEPTH}/" : "") + draft.name("stored");
        return draft.flow(
                draft.add("intermediate-file", in, path),
                in.format(),
                in.parallel(),
                in.select(in.parallel() ? "0" : "ord"));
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

    /** A partitioner or departitioner, with SQL for a record's partition or for the start of the order. */
    private record Method(String type, String setting, String sql) {}

    /** Deals a serial flow in a way that tells each record's partition, and collects it in a way that shows that. */
    Flow dealAndCollect(Flow in) {
        if (!in.ordered()) return in;
        int depth = dice.pick(2, 3, 9);
        Method dealing = dealing(in, depth);
        Flow dealt = in.at(draft.add(dealing.type(), in, "layout: " + depth, dealing.setting()), true);
        String rows = "SELECT *, " + dealing.sql() + " part" + in.from();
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
        int block = dice.pick(1, 2, 50);
        Method collecting = sorts && dice.oneIn(2)
                ? new Method("merge", "key: " + key.yaml(), key.order() + ", ")
                : dice.pick(
                        new Method("concatenate", "", ""),
                        new Method("interleave", "block-size: " + block, "place // " + block + ", "));
        String ord = Key.rank(collecting.sql() + "part, place");
        return draft.flow(
                draft.add(collecting.type(), dealt, collecting.setting()),
                in.format(),
                false,
                "SELECT " + in.format().columns() + ", " + ord + " AS ord FROM (" + rows + ") \"in\"");
    }

    private Method dealing(Flow in, int depth) {
        if (in.rows() < 5000 && dice.oneIn(5)) return new Method("broadcast", "", "unnest(range(" + depth + "))");
        String place = "(row_number() OVER (ORDER BY ord) - 1)";
        int block = dice.pick(1, 2, 11);
        Expressions.Condition test = new Expressions(dice, in.terms()).condition(1);
        return dice.pick(
                new Method("partition-by-round-robin", "block-size: " + block, place + " // " + block + " % " + depth),
                new Method(
                        "partition-by-percentage",
                        "percentages: " + Collections.nCopies(depth - 1, block),
                        "least(" + place + " % 100 // " + block + ", " + (depth - 1) + ")"),
                new Method(
                        "partition-by-expression",
                        Draft.block("expression", "if (" + test.dml() + ") 0 else " + (depth - 1)),
                        "CASE WHEN " + test.sql() + " THEN 0 ELSE " + (depth - 1) + " END"));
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
