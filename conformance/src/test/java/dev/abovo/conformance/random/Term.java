package dev.abovo.conformance.random;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One expression, in DML and in SQL.
 *
 * @param source the field that it names, if it does no more than that
 * @param choice the terms that it picks from, if it does no more than that
 */
record Term(
        String dml,
        String sql,
        Range range,
        @Nullable Source source,
        @Nullable Choice choice) {
    /** A field, and SQL for its stored text. */
    record Source(Field field, String text) {}

    /** Terms, and how to pick among SQL for them. */
    record Choice(List<Term> options, Function<List<String>, String> pick) {
        String among(Function<Term, String> sql) {
            return pick.apply(options.stream().map(sql).toList());
        }
    }

    Term(String dml, String sql, Range range) {
        this(dml, sql, range, null, null);
    }

    static Term choice(String dml, List<Term> options, Function<List<String>, String> pick) {
        Range range = options.stream().map(Term::range).reduce(Range::with).orElseThrow();
        Choice choice = new Choice(options, pick);
        return new Term(dml, choice.among(option -> option.in(range)), range, null, choice);
    }

    /** The SQL of a number is always a decimal of 38 digits, so that DuckDB never chooses a type. */
    static Term number(String dml, String sql, Range range) {
        return new Term(dml, decimal(sql, range.scale()), range);
    }

    static Term literal(BigDecimal number) {
        String text = number.toPlainString();
        int whole = Math.max(1, number.precision() - number.scale());
        return number(
                "(" + text + ")",
                "'" + text + "'",
                number.scale() == 0 ? Range.integer(whole) : Range.decimal(whole, number.scale()));
    }

    static String decimal(String sql, int scale) {
        return "CAST(" + sql + " AS DECIMAL(38, " + scale + "))";
    }

    /** The number whose digits are those of an integer, with so many of them after the point. */
    static String pointed(String integer, int scale) {
        return decimal(integer, 0) + " * "
                + decimal("'" + BigDecimal.valueOf(1, scale).toPlainString() + "'", scale);
    }

    /** The integer with the digits of this number, once rounded to a scale. */
    String unscaled(int scale) {
        return "replace(" + decimal(sql, scale) + "::TEXT, '.', '')::HUGEINT";
    }

    /** SQL for the value, in a range that holds it. */
    String in(Range wider) {
        return range.isNumber() && wider.scale() != range.scale() ? decimal(sql, wider.scale()) : sql;
    }

    /** SQL that compares as a key does, with any other value of a range. */
    String key(Range wider) {
        return range.kind() == Range.Kind.TEXT ? "rtrim(" + sql + ", ' ')" : in(wider);
    }

    String key() {
        return key(range);
    }
}
