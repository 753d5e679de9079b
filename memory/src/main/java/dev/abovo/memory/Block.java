package dev.abovo.memory;

/** Off-heap bytes on loan from a {@link Ledger}, not zeroed, and followed by {@link Mem#SLACK} more. */
public final class Block implements AutoCloseable {
    private final Grant grant;
    private final Ledger.Region region;
    private final long size;
    private boolean closed;

    Block(Grant grant, Ledger.Region region, long size) {
        this.grant = grant;
        this.region = region;
        this.size = size;
        Mem.opened(region.address(), size + Mem.SLACK);
    }

    public long address() {
        return region.address();
    }

    public long size() {
        return size;
    }

    public long end() {
        return region.address() + size;
    }

    public Block zeroed() {
        Mem.fill(address(), size, 0);
        return this;
    }

    /** A block of at least this size: this one, or a new one in its place that starts with the same {@code kept} bytes. */
    public Block atLeast(long bytes, long kept) {
        if (bytes <= size) return this;
        Block larger = grant.allocate(bytes);
        Mem.copy(address(), larger.address(), kept);
        close();
        return larger;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            Mem.closed(region.address());
            grant.release(this, region);
        }
    }
}
