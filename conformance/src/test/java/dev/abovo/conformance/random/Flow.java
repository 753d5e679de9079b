package dev.abovo.conformance.random;

import java.util.List;

/**
 * A port of the plan, and the table of the records that must leave it. Their order is that of the column {@code ord},
 * which ties wherever the contract leaves the order open.
 *
 * @param ordered whether there are no such ties
 * @param parallel whether it has partitions, unless the plan is run with a depth of 1
 */
record Flow(String port, String table, Format format, long rows, boolean ordered, boolean parallel) {
    List<Field> fields() {
        return format.fields();
    }

    List<Term> terms() {
        return format.terms("in");
    }

    String from() {
        return " FROM " + table + " \"in\"";
    }

    /** The start of a query for the same records, in the order of some SQL. */
    String select(String ord) {
        return "SELECT " + format.columns() + ", " + ord + " AS ord" + from();
    }

    Flow as(Format other) {
        return new Flow(port, table, other, rows, ordered, parallel);
    }

    /** The same records, on another port. */
    Flow at(String otherPort, boolean nowParallel) {
        return new Flow(otherPort, table, format, rows, ordered, nowParallel);
    }
}
