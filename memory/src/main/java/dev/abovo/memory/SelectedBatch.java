package dev.abovo.memory;

/** Some rows of another batch. A field that is not yet decoded there is decoded for these rows alone. */
final class SelectedBatch extends DerivedBatch {
    private final long rows;

    SelectedBatch(Batch parent, long rows, int size, Scratch scratch, boolean last) {
        super(parent, scratch, size, last);
        this.rows = rows;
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
