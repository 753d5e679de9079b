package dev.abovo.memory;

/** A batch whose rows are some or all of another's, and whose fields are there in the same forms. */
abstract class DerivedBatch extends Batch {
    final Batch parent;

    DerivedBatch(Batch parent, Scratch scratch, int size, boolean last) {
        super(parent.shape(), scratch, size, last);
        this.parent = parent;
    }

    @Override
    public final boolean holdsBytes(int column) {
        return parent.holdsBytes(column);
    }

    @Override
    public final boolean isMapped() {
        return parent.isMapped();
    }

    @Override
    public final boolean hasValues(int field) {
        return super.hasValues(field) || parent.hasValues(field);
    }
}
