package dev.abovo.dml.compile;

import dev.abovo.dml.type.Kind;
import java.util.List;

/** One running value of a template rollup or scan. It takes words of one kind, and skips NULL. */
public record Aggregate(Operation operation, Kind kind) {
    static final List<String> NAMES = List.of(
            "sum", "avg", "count", "min", "max", "first", "last", "product", "concatenation", "accumulation", "stdev");

    public enum Operation {
        SUM,
        /** A sum of ones and zeros. */
        COUNT,
        MIN,
        MAX,
        FIRST,
        LAST,
        PRODUCT,
        CONCATENATION;

        /** Whether records may be taken in any order, and results combined by taking them as records. */
        public boolean isCommutative() {
            return this == SUM || this == COUNT || this == MIN || this == MAX;
        }
    }
}
