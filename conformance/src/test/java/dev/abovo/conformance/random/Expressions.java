package dev.abovo.conformance.random;

import dev.abovo.conformance.random.Range.Kind;
import java.math.BigDecimal;
import java.util.List;

/** Makes expressions on some terms. They may be NULL, but never fail. */
final class Expressions {
    record Condition(String dml, String sql) {}

    private final Dice dice;
    private final List<Term> scope;

    Expressions(Dice dice, List<Term> scope) {
        this.dice = dice;
        this.scope = scope;
    }

    Term any(int depth) {
        if (depth == 0) return dice.oneOf(scope);
        Term a = any(dice.between(0, depth - 1));
        Term result = switch (dice.between(0, 7)) {
            case 0 -> choice(a, depth - 1);
            case 1 -> firstDefined(a, like(a, depth - 1));
            default ->
                switch (a.range().kind()) {
                    case INTEGER, DECIMAL -> arithmetic(a, number(depth - 1));
                    case TEXT -> onText(a, like(a, depth - 1));
                    case DATE -> onDate(a, like(a, depth - 1));
                    case DATETIME -> part("datetime_", dice.pick("year", "day", "hour", "second"), a);
                };
        };
        return result.range().isExact() ? result : a;
    }

    Term number(int depth) {
        return like(Term.literal(BigDecimal.ONE), depth);
    }

    /** A term that can be compared with another. */
    Term like(Term other, int depth) {
        for (int tries = dice.pick(0, 3, 6); tries > 0; tries--) {
            Term term = any(depth);
            if (term.range().comparesWith(other.range()) && !term.dml().equals(other.dml())) return term;
        }
        return constant(other);
    }

    /** Where it can be, one of the values that the term has. */
    Term constant(Term like) {
        Range range = like.range();
        Domain domain = like.source() == null ? null : like.source().field().domain();
        String value = domain == null || range.size() > 1000 ? null : domain.any(dice);
        return switch (range.kind()) {
            case INTEGER, DECIMAL -> {
                Term number = Term.literal(new BigDecimal(
                        value != null ? value : dice.pick("0", "1", "-1", "3", "7", "100", "0.5", "1.075", "-0.01")));
                yield number.range().comparesWith(range) ? number : Term.literal(BigDecimal.TWO);
            }
            case TEXT -> {
                String text = value != null ? value : dice.pick("", " ", "a", "b ", "é", "abcabcab");
                yield new Term('"' + text + '"', "'" + text + "'", value != null ? range : Range.text(8));
            }
            case DATE -> {
                String day = value != null ? value : "2000-02-29";
                yield new Term("((date(\"YYYY-MM-DD\")) \"" + day + "\")", "DATE '" + day + "'", range);
            }
            case DATETIME -> {
                String time = value != null ? value : "1999-12-31 23:59:59";
                yield new Term(
                        "((datetime(\"YYYY-MM-DD HH24:MI:SS\")) \"" + time + "\")", "TIMESTAMP '" + time + "'", range);
            }
        };
    }

    Condition condition(int depth) {
        int form = dice.between(depth == 0 ? 3 : 0, 9);
        if (form <= 2) return logic(condition(depth - 1), condition(depth - 1));
        Term a = any(dice.between(0, depth));
        if (form == 3) return new Condition("is_defined(" + a.dml() + ")", "(" + a.sql() + " IS NOT NULL)");
        if (form == 4 && a.range().kind() == Kind.TEXT) {
            String pattern = dice.pick("a%", "%b", "%a_b%", "_", "%é%");
            return new Condition(
                    "string_like(" + a.dml() + ", \"" + pattern + "\")", "(" + a.sql() + " LIKE '" + pattern + "')");
        }
        Term b = like(a, 0);
        Range both = a.range().with(b.range());
        String operator = dice.pick(" < ", " <= ", " > ", " >= ", " != ", " == ");
        return new Condition(
                "(" + a.dml() + operator + b.dml() + ")", "(" + a.key(both) + operator + b.key(both) + ")");
    }

    /** A condition that is never NULL. */
    Condition decision() {
        Condition test = condition(1);
        return new Condition("first_defined(" + test.dml() + ", 1)", "coalesce(" + test.sql() + ", true)");
    }

    /** Unlike SQL's, these operators give NULL whenever their left side is. */
    private Condition logic(Condition a, Condition b) {
        if (dice.oneIn(4)) return new Condition("(!" + a.dml() + ")", "(NOT " + a.sql() + ")");
        boolean or = dice.oneIn(2);
        return new Condition(
                "(" + a.dml() + (or ? " || " : " && ") + b.dml() + ")",
                "CASE %s WHEN %s THEN %s WHEN %s THEN %s END".formatted(a.sql(), or, or, !or, b.sql()));
    }

    private Term choice(Term a, int depth) {
        Condition test = condition(depth);
        List<Term> options = dice.oneIn(4) ? List.of(a) : List.of(a, like(a, depth));
        return Term.choice(
                "(if (" + test.dml() + ") "
                        + String.join(" else ", options.stream().map(Term::dml).toList()) + ")",
                options,
                sql -> "CASE WHEN " + test.sql() + " THEN " + String.join(" ELSE ", sql) + " END");
    }

    private static Term firstDefined(Term a, Term b) {
        return Term.choice(
                "first_defined(" + a.dml() + ", " + b.dml() + ")",
                List.of(a, b),
                sql -> "coalesce(" + String.join(", ", sql) + ")");
    }

    private Term arithmetic(Term a, Term b) {
        Range left = a.range();
        Range right = b.range();
        Range both = left.with(right);
        String operator = dice.pick("+", "-", "*", "*", "/", "%", "round", "truncate", "abs");
        String dml = "(" + a.dml() + " " + operator + " " + b.dml() + ")";
        String guarded = "(if (" + b.dml() + " != 0) " + dml + ")";
        int places = dice.between(0, left.scale());
        return switch (operator) {
            case "+", "-" -> Term.number(dml, a.in(both) + " " + operator + " " + b.in(both), both.grown(1));
            case "*" ->
                Term.number(
                        dml,
                        a.sql() + " * " + b.sql(),
                        new Range(both.kind(), left.size() + right.size(), left.scale() + right.scale()));
            case "/" -> quotient(guarded, a, b, both.kind() == Kind.INTEGER ? 0 : 18);
            case "%" -> {
                String rest = a.unscaled(both.scale()) + " % nullif(" + b.unscaled(both.scale()) + ", 0)";
                yield Term.number(guarded, Term.pointed(rest, both.scale()), both);
            }
            case "round", "truncate" ->
                left.kind() == Kind.INTEGER
                        ? a
                        : call(
                                "decimal_" + operator + "(%s, " + places + ")",
                                operator.substring(0, 5) + "(%s, " + places + ")",
                                Range.decimal(left.size() + 1, places),
                                a);
            default -> dice.oneIn(2) ? call("math_abs(%s)", "abs(%s)", left, a) : call("(-%s)", "-%s", left, a);
        };
    }

    /** DuckDB divides decimals as reals, so this divides their digits. Its range is not exact if those overflow. */
    static Term quotient(String dml, Term a, Term b, int places) {
        int divisorScale = b.range().scale();
        int scale = Math.max(a.range().scale(), places + divisorScale);
        String digits = a.unscaled(scale) + " // nullif(" + b.unscaled(scale - places) + ", 0)";
        int size = Math.max(a.range().size() + scale, b.range().size() + scale - places) - places;
        return Term.number(
                dml,
                Term.pointed(digits, places),
                places == 0 ? Range.integer(size) : Range.decimal(Math.max(1, size), places));
    }

    private Term onText(Term a, Term b) {
        Range range = a.range();
        String span = dice.between(1, 9) + ", " + dice.pick(0, 1, 3, 8, 16);
        return switch (dice.between(0, 8)) {
            case 0, 1 ->
                new Term(
                        "string_concat(" + a.dml() + ", " + b.dml() + ")",
                        "(" + a.sql() + " || " + b.sql() + ")",
                        range.grown(b.range().size()));
            case 2 -> call("string_substring(%s, " + span + ")", "substring(%s, " + span + ")", range, a);
            case 3 -> trimmed(a);
            case 4 -> call("string_lrtrim(%s)", "trim(%s, ' ')", range, a);
            case 5 -> call("string_upcase(%s)", "upper(%s)", range, a);
            case 6 -> call("string_replace(%s, \"a\", \"é\")", "replace(%s, 'a', 'é')", range.grown(range.size()), a);
            case 7 -> call("string_index(%s, \"b\")", "strpos(%s, 'b')", Range.integer(6), a);
            default -> call("string_length(%s)", "length(%s)", Range.integer(6), a);
        };
    }

    static Term trimmed(Term text) {
        return new Term("string_trim(" + text.dml() + ")", text.key(), text.range());
    }

    private Term onDate(Term a, Term b) {
        int step = dice.pick(1, -1, 12, 31, -365);
        String dml = "(if (date_year(%1$s) > 99 && date_year(%1$s) < 9900) ";
        String sql = "CASE WHEN year(%1$s) BETWEEN 100 AND 9899 THEN ";
        return switch (dice.between(0, 4)) {
            case 0 -> call(dml + "%1$s + " + step + ")", sql + "%1$s + " + step + " END", Range.DATE, a);
            case 1 ->
                call(
                        dml + "date_add_months(%1$s, " + step + "))",
                        sql + "(%1$s + to_months(" + step + "))::DATE END",
                        Range.DATE,
                        a);
            case 2 -> Term.number("(" + a.dml() + " - " + b.dml() + ")", a.sql() + " - " + b.sql(), Range.integer(7));
            case 3 -> call("date_day_of_week(%s)", "dayofweek(%s) + 1", Range.integer(1), a);
            default -> part("date_", dice.pick("year", "month", "day"), a);
        };
    }

    private static Term part(String prefix, String name, Term date) {
        return call(prefix + name + "(%s)", name + "(%s)", Range.integer(4), date);
    }

    private static Term call(String dml, String sql, Range range, Term argument) {
        return range.isNumber()
                ? Term.number(dml.formatted(argument.dml()), sql.formatted(argument.sql()), range)
                : new Term(dml.formatted(argument.dml()), sql.formatted(argument.sql()), range);
    }
}
