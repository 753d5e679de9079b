package dev.abovo.memory;

/** Some rows of another batch. A field that is not yet decoded there is decoded for these rows alone. */
final class SelectedBatch extends Batch {
    private final Batch parent;
    private final long rows;

    SelectedBatch(Batch parent, long rows, int size, Scratch scratch, boolean last) {
        super(parent.shape(), scratch, size, last);
        this.parent = parent;
        this.rows = rows;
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
        return super.hasValues(field) || parent.hasValues(field);
    }

    @Override
    protected long loadStored(int column) {
        return parent.selectStored(column, rows, size(), scratch());
    }

    @Override
    protected long loadValues(int field) {
        return parent.hasValues(field)
                ? Columns.gather(scratch(), parent.values(field), rows, size())
                : super.loadValues(field);
    }
}
