package dev.abovo.memory;

/** Most of another batch's rows, in a stretch, so that its columns can be shared. */
final class SlicedBatch extends Batch {
    private final Batch parent;
    private final long offset;

    SlicedBatch(Batch parent, int from, int to, boolean last) {
        super(parent.shape(), parent.scratch(), to - from, last);
        this.parent = parent;
        offset = 8L * from;
    }

    @Override
    public boolean holdsBytes(int column) {
        return parent.holdsBytes(column);
    }

    @Override
    public boolean isMapped() {
        return parent.isMapped();
    }

    @Override
    public boolean hasValues(int field) {
        return parent.hasValues(field);
    }

    @Override
    protected long loadStored(int column) {
        return parent.stored(column) + offset;
    }

    @Override
    protected long loadValues(int field) {
        return parent.values(field) + offset;
    }
}
