package dev.abovo.memory;

/** Most of another batch's rows, in a stretch, so that its columns can be shared. */
final class SlicedBatch extends DerivedBatch {
    private final long offset;

    SlicedBatch(Batch parent, int from, int to, boolean last) {
        super(parent, parent.scratch(), to - from, last);
        offset = 8L * from;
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
