package dev.abovo.runtime;

/** How unevenly something is spread over partitions. */
public final class Skew {
    private Skew() {}

    /** By how many percent the mean falls short of the largest size. */
    public static int percent(long[] sizes) {
        long largest = 0;
        double total = 0;
        for (long size : sizes) {
            largest = Math.max(largest, size);
            total += size;
        }
        return largest == 0 ? 0 : (int) Math.round(100 * (1 - total / sizes.length / largest));
    }
}
