package dev.abovo.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.agrona.UnsafeApi;

/** Counts every off-heap byte of a job against max-core, and recycles large regions, whose fresh pages are dear. */
public final class Ledger implements AutoCloseable {
    public static final int HUGE_PAGE = 2 << 20;

    /** The block size that fills one huge page. */
    public static final int SLAB = HUGE_PAGE - Mem.SLACK;

    private static final int PAGE = 4096;
    private static final long SMALL_JOB = 16 << 20;

    /** {@code allocation} is what the C allocator returned; {@code address} is aligned within it. */
    record Region(long allocation, long address, long size) {}

    private final long maxCore;
    private final Map<Long, Deque<Region>> idle = new HashMap<>();
    private final FreshPages freshPages = new FreshPages();
    private long idleBytes;
    private long used;
    private long peak;

    public Ledger(long maxCore) {
        this.maxCore = maxCore;
    }

    public Grant grant(long limit) {
        return new Grant(this, limit);
    }

    public synchronized long used() {
        return used;
    }

    public synchronized long peak() {
        return peak;
    }

    synchronized void refer(long bytes) {
        used += bytes;
        peak = Math.max(peak, used);
    }

    Region take(long bytes) {
        long alignment = bytes > HUGE_PAGE - HUGE_PAGE / 16 ? HUGE_PAGE : isRecycled(bytes) ? PAGE : 64;
        long granule = isRecycled(bytes) ? Long.highestOneBit(bytes) / 8 : Math.min(alignment, PAGE);
        long size = (bytes + granule - 1) & -granule;
        boolean large;
        synchronized (this) {
            used += size;
            peak = Math.max(peak, used);
            large = peak > SMALL_JOB;
            Deque<Region> alike = idle.get(size);
            if (alike != null && !alike.isEmpty()) {
                idleBytes -= size;
                return alike.pop();
            }
            shed(maxCore - used);
        }
        long allocation = allocate(size + alignment);
        Region region = new Region(allocation, (allocation + alignment - 1) & -alignment, size);
        if (large && size >= HUGE_PAGE) freshPages.populate(region.address(), size);
        return region;
    }

    /** Regions of these sizes are rounded up to one of eight sizes per doubling, and kept for reuse. */
    private static boolean isRecycled(long bytes) {
        return bytes > 16 * PAGE && bytes <= HUGE_PAGE;
    }

    private void shed(long keptBytes) {
        if (idleBytes == 0 || idleBytes <= keptBytes) return;
        for (Deque<Region> alike : idle.values()) {
            while (idleBytes > keptBytes && !alike.isEmpty()) {
                idleBytes -= alike.getLast().size();
                free(alike.removeLast());
            }
        }
    }

    private long allocate(long bytes) {
        try {
            return UnsafeApi.allocateMemory(bytes);
        } catch (OutOfMemoryError e) {
            throw new JobFailure("the host has no " + bytes + " more bytes of memory to give; lower --max-core");
        }
    }

    synchronized void give(Region region) {
        used -= region.size();
        if (isRecycled(region.size())) {
            idle.computeIfAbsent(region.size(), _ -> new ArrayDeque<>()).push(region);
            idleBytes += region.size();
        } else {
            free(region);
        }
    }

    private void free(Region region) {
        if (peak > SMALL_JOB && region.size() >= 64 * PAGE) Native.discard(region.address(), region.size());
        UnsafeApi.freeMemory(region.allocation());
    }

    @Override
    public synchronized void close() {
        shed(0);
    }
}
