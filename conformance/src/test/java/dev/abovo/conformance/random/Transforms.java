package dev.abovo.conformance.random;

import dev.abovo.conformance.random.Expressions.Condition;
import java.util.ArrayList;
import java.util.List;

/** Steps that take one record at a time. */
final class Transforms {
    private final Draft draft;
    private final Dice dice;

    Transforms(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
    }

    Flow filter(Flow in) {
        Condition test = new Expressions(dice, in.terms()).condition(dice.between(0, 2));
        String label =
                draft.add("filter-by-expression", in, Draft.block("select", test.dml()), "reject-threshold: never");
        if (dice.oneIn(3)) draft.subset(label + ".deselect", in, "WHERE NOT " + test.sql());
        if (dice.oneIn(4)) draft.subset(label + ".reject", in, "WHERE " + test.sql() + " IS NULL");
        return draft.subset(label, in, "WHERE " + test.sql());
    }

    Flow reformat(Flow in) {
        return reformat(in, List.of(), "");
    }

    Flow lookUp(Flow in, Flow table, Match match) {
        Key key = Key.on(dice, match.right());
        String file = draft.add(
                "lookup-file",
                table,
                "key: " + key.fields().stream().map(Field::name).toList());
        String arguments = "(\"" + file + "\", "
                + String.join(
                        ", ",
                        match.left().stream().map(field -> field.term().dml()).toList()) + ")";
        List<Term> found = new ArrayList<>();
        found.add(Term.number("lookup_count" + arguments, "coalesce(matches, 0)", Range.integer(7)));
        if (table.ordered()) {
            for (Field field : dice.someOf(table.fields(), 2)) {
                Term term = field.of("found");
                found.add(new Term(
                        "lookup" + arguments + "." + field.name(), term.sql(), term.range(), term.source(), null));
            }
        }
        String group = " OVER (PARTITION BY " + key.values() + " ORDER BY ord DESC)";
        String firsts = "SELECT *, row_number()" + group + " matches" + table.from() + " QUALIFY lead(ord)" + group
                + " IS NULL";
        return reformat(in, found, " LEFT JOIN (" + firsts + ") found ON " + match.on("in", "found", false));
    }

    /** Its rules also use what was found by lookups, in the tables that a clause joins. */
    private Flow reformat(Flow in, List<Term> found, String joins) {
        List<Term> scope = new ArrayList<>(in.terms());
        scope.addAll(found);
        Expressions expressions = new Expressions(dice, scope);
        Rules rules = new Rules(draft);
        dice.someOf(in.fields(), 5).forEach(rules::keep);
        found.forEach(rules::assign);
        boolean rejects = in.ordered() && dice.oneIn(3);
        if (rejects) rules.risk(expressions.any(dice.between(0, 2)));
        for (int i = dice.oneIn(30) ? 40 : dice.between(1, 4); i > 0; i--) {
            Term value = expressions.any(dice.between(0, 3));
            if (dice.oneIn(3)) rules.assign(value, expressions.like(value, dice.between(0, 1)));
            else rules.assign(value);
        }
        Condition select = dice.oneIn(5) ? new Expressions(dice, in.terms()).decision() : new Condition("", "true");
        if (in.ordered() && !in.parallel() && !rejects && dice.oneIn(4))
            rules.assign(
                    Term.number("next_in_sequence()", "row_number() OVER (ORDER BY \"in\".ord)", Range.integer(7)));
        String results =
                "FROM (" + rules.select("\"in\".ord") + in.from() + joins + " WHERE " + select.sql() + ") WHERE ";
        Flow out = rules.component(
                "reformat",
                List.of(in),
                rules.function("reformat(in)"),
                results + rules.accepts(),
                select.dml().isEmpty() ? "" : Draft.block("select", select.dml()),
                rejects ? "reject-threshold: never" : "");
        if (rejects && dice.oneIn(2))
            draft.subset(
                    out.port() + ".reject",
                    in,
                    "WHERE ord IN (SELECT ord " + results + "NOT (" + rules.accepts() + "))");
        return out;
    }
}
