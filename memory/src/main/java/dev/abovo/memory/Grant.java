package dev.abovo.memory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One consumer's share of max-core. A consumer that can spill asks whether it {@link #hasRoom} first; {@link #allocate}
 * never refuses, so that a single large record cannot fail a job. Closing frees whatever is still held.
 */
public final class Grant implements AutoCloseable {
    private final Ledger ledger;
    private final long limit;
    private final Set<Block> blocks = new HashSet<>();
    private volatile long used;
    private long referred;
    private long everReferred;
    private volatile Footprint footprint = Footprint.NONE;

    Grant(Ledger ledger, long limit) {
        this.ledger = ledger;
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used;
    }

    public boolean hasRoom(long bytes) {
        return used + bytes <= limit;
    }

    /** Counts mapped bytes that the consumer keeps pointing at, if there is room for them and {@code spare} more. */
    public boolean tryRefer(long bytes, long spare) {
        synchronized (blocks) {
            if (!hasRoom(bytes + spare)) return false;
            used += bytes;
            referred += bytes;
            everReferred += bytes;
        }
        ledger.refer(bytes);
        return true;
    }

    /** All the mapped bytes that it has counted, also those dropped since. */
    public long everReferred() {
        synchronized (blocks) {
            return everReferred;
        }
    }

    /** Tells sizing how its consumer spills. The last word counts. */
    public void spillsAs(Footprint model) {
        footprint = model;
    }

    public Footprint footprint() {
        return footprint;
    }

    public void dropReferences() {
        synchronized (blocks) {
            used -= referred;
            ledger.refer(-referred);
            referred = 0;
        }
    }

    public Block allocate(long bytes) {
        Ledger.Region region = ledger.take(bytes + Mem.SLACK);
        Block block = new Block(this, region, bytes);
        synchronized (blocks) {
            blocks.add(block);
            used += region.size();
        }
        return block;
    }

    void release(Block block, Ledger.Region region) {
        synchronized (blocks) {
            blocks.remove(block);
            used -= region.size();
        }
        ledger.give(region);
    }

    @Override
    public void close() {
        List<Block> held;
        synchronized (blocks) {
            held = new ArrayList<>(blocks);
        }
        for (Block block : held) block.close();
        dropReferences();
    }
}
