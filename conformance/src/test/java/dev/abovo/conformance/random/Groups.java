package dev.abovo.conformance.random;

import static java.util.stream.Collectors.joining;

import dev.abovo.conformance.random.Expressions.Condition;
import java.util.ArrayList;
import java.util.List;

/** Rollups and scans. In SQL both are windows, and a rollup keeps each group's last row. */
final class Groups {
    private final Draft draft;
    private final Dice dice;
    private final Orderings orderings;

    Groups(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
        orderings = new Orderings(draft);
    }

    Flow rollup(Flow in) {
        return group("rollup", in);
    }

    Flow scan(Flow in) {
        return in.ordered() ? group("scan", in) : in;
    }

    private Flow group(String type, Flow unsorted) {
        boolean scans = type.equals("scan");
        Key key = dice.oneIn(12) ? new Key(List.of()) : Key.random(dice, unsorted);
        boolean sorted = dice.oneIn(3);
        Flow in = sorted ? orderings.sortedOn(unsorted, key) : unsorted;
        Rules rules = new Rules(draft);
        if (in.ordered() || hasOneSpelling(in, key)) key.fields().forEach(rules::keep);
        if (in.ordered() && dice.oneIn(scans ? 1 : 4))
            dice.someOf(in.terms(), 2).forEach(rules::assign);
        String transform = dice.oneIn(5) ? expanded(type, in, rules) : template(type, in, rules);
        String group = "PARTITION BY " + key.values();
        String window = scans
                ? group + " ORDER BY \"in\".ord ROWS UNBOUNDED PRECEDING)"
                : group + ") QUALIFY row_number() OVER (" + group + " ORDER BY \"in\".ord DESC) = 1";
        String query = rules.select(scans || sorted ? "\"in\".ord" : "0") + in.from() + " WINDOW w AS (" + window;
        return rules.component(
                type, List.of(in), transform, query, "key: " + key.yaml(), sorted ? "sorted-input: true" : "");
    }

    private boolean hasOneSpelling(Flow in, Key key) {
        if (key.parts().isEmpty()) return true;
        String texts = key.fields().stream().map(Field::name).collect(joining(", "));
        return 0
                == draft.number("SELECT count(DISTINCT row(" + texts + ")) - count(DISTINCT row(" + key.values() + "))"
                        + in.from());
    }

    private String template(String type, Flow in, Rules rules) {
        // An aggregate that depends on order moves the whole rollup to another operator, so most have none.
        boolean inOrder = in.ordered() && dice.oneIn(3);
        for (int i = dice.between(2, 5); i > 0; i--) rules.assign(aggregate(in, inOrder));
        return rules.function(type + "(in)");
    }

    private Term aggregate(Flow in, boolean inOrder) {
        Expressions expressions = new Expressions(dice, in.terms());
        String function = inOrder && dice.oneIn(2)
                ? dice.pick("first", "last")
                : dice.pick("sum", "sum", "sum", "avg", "count", "min", "max");
        int depth = dice.pick(0, 0, 1, 2);
        Term value = function.matches("sum|avg") ? expressions.number(depth) : expressions.any(depth);
        // Which of two equal strings is the least is left open.
        if (function.matches("min|max") && value.range().kind() == Range.Kind.TEXT) value = Expressions.trimmed(value);
        Condition test = dice.oneIn(5) ? expressions.condition(0) : null;
        String arguments = "(" + value.dml() + (test == null ? "" : ", " + test.dml()) + ")";
        String sql = test == null ? value.sql() : "CASE WHEN " + test.sql() + " THEN " + value.sql() + " END";
        Term count = Term.number("count" + arguments, "count(" + sql + ") OVER w", Range.integer(digits(in)));
        Term sum = Term.number(
                "sum" + arguments, "sum(" + sql + ") OVER w", value.range().grown(digits(in)));
        String dml = function + arguments;
        Term result = switch (function) {
            case "sum" -> sum;
            case "count" -> count;
            case "avg" -> Expressions.quotient(dml, sum, count, 18);
            case "first" -> new Term(dml, "arg_min(" + sql + ", \"in\".ord) OVER w", value.range());
            case "last" -> new Term(dml, "arg_max(" + sql + ", \"in\".ord) OVER w", value.range());
            default -> new Term(dml, function + "(" + sql + ") OVER w", value.range());
        };
        return result.range().isExact() ? result : count;
    }

    private String expanded(String type, Flow in, Rules rules) {
        List<String> totals = new ArrayList<>(List.of("temp.n :: temp.n + 1;"));
        rules.assign(Term.number("temp.n", "count(*) OVER w", Range.integer(digits(in))));
        Term value = new Expressions(dice, in.terms()).number(1);
        Range range =
                Range.decimal(value.range().size() + digits(in), value.range().scale());
        boolean sums = range.isExact();
        totals.add("temp.total :: temp.total + " + (sums ? "first_defined(" + value.dml() + ", 0);" : "0;"));
        String sum = sums ? "coalesce(sum(" + value.sql() + ") OVER w, 0)" : "0";
        rules.assign(Term.number("(temp.total + 0)", sum, sums ? range : Range.integer(1)));
        return "type temporary_type = record integer(8) n; decimal(\"\") total; end;\n"
                + "temp :: " + type + "(temp, in) = begin " + String.join(" ", totals) + " end;\n"
                + rules.function("finalize(temp, in)");
    }

    private static int digits(Flow in) {
        return Long.toString(in.rows()).length();
    }
}
