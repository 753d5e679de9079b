package dev.abovo.runtime.sizing;

import dev.abovo.memory.Footprint;
import dev.abovo.memory.Grant;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * What a component spills, against its share of memory.
 *
 * @param need the least share with which it spills nothing
 * @param spills the bytes at even steps from no memory up to just below that
 */
public record SpillCurve(long need, long[] spills) {
    private static final int STEPS = 16;
    /** Memory comes in blocks, and a sample is never quite like the whole. */
    private static final double MARGIN = 1.04;

    /** From what a component has taken in, with so much more. */
    public static SpillCurve of(Wiring component, Footprint.Growth growth) {
        LongUnaryOperator spill = share -> {
            long bytes = 0;
            for (Grant grant : component.grants())
                bytes += grant.footprint()
                        .spill((long) (share / MARGIN * grant.limit() / Math.max(1, component.memory())), growth);
            return bytes;
        };
        long need = component.node().role() == Node.Role.HOLDS ? least(0, share -> spill.applyAsLong(share) == 0) : 0;
        long[] spills = new long[need == 0 ? 0 : STEPS + 1];
        Arrays.setAll(spills, step -> spill.applyAsLong((long) (need * 0.999 * step / STEPS)));
        return new SpillCurve(need, spills);
    }

    /** The least number from {@code low} up for which a test holds, given that it then holds for all greater ones. */
    static long least(long low, LongPredicate enough) {
        long from = low;
        for (long high = 1L << 56; from < high; ) {
            long middle = (from + high) >>> 1;
            if (enough.test(middle)) {
                high = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
    }

    public long at(long share) {
        if (share >= need) return 0;
        double place = (double) Math.max(0, share) / need * (spills.length - 1);
        int below = (int) place;
        return Math.round(spills[below] + (spills[below + 1] - spills[below]) * (place - below));
    }

    public SpillCurve times(double growth) {
        return new SpillCurve(
                (long) (need * growth),
                LongStream.of(spills).map(bytes -> (long) (bytes * growth)).toArray());
    }
}
