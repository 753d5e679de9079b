package dev.abovo.memory;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Backs new memory with huge pages or small ones, whichever the host is handing out faster. Huge pages are usually ten
 * times cheaper. But a virtual machine that returns its free huge pages to its host must have each faulted in again
 * there, and then they are ten times dearer.
 */
final class FreshPages {
    /** A huge page that takes longer than this did not come from the kernel's own stock. */
    private static final long SLOW_NANOS = 1_500_000;

    /** How often to see whether the other kind has become the cheaper. */
    private static final int TRIAL_INTERVAL = 64;

    private final AtomicInteger taken = new AtomicInteger();
    private volatile long hugeNanos;
    private volatile long smallNanos;

    private boolean choosesHuge() {
        if (hugeNanos <= SLOW_NANOS) return true;
        boolean hugeIsCheaper = smallNanos >= hugeNanos / 2;
        boolean trial = taken.incrementAndGet() % TRIAL_INTERVAL == 0;
        return trial ? !hugeIsCheaper : hugeIsCheaper;
    }

    /** For memory that is aligned to a huge page and not yet touched. */
    void populate(long address, long length) {
        for (long at = address; at + Ledger.HUGE_PAGE <= address + length; at += Ledger.HUGE_PAGE) {
            boolean huge = choosesHuge();
            long start = System.nanoTime();
            Native.populate(at, Ledger.HUGE_PAGE, huge);
            long nanos = System.nanoTime() - start;
            if (huge) {
                hugeNanos = nanos;
            } else {
                smallNanos = (3 * smallNanos + nanos) / 4;
            }
        }
    }
}
