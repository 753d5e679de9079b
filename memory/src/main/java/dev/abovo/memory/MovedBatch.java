package dev.abovo.memory;

/** The rows of another batch, in other partitions. No record is copied. */
final class MovedBatch extends DerivedBatch {
    /** Zero puts all rows in partition zero. */
    private final long partitions;

    MovedBatch(Batch parent, long partitions) {
        super(parent, parent.scratch(), parent.size(), parent.isLast());
        this.partitions = partitions;
    }

    @Override
    protected long loadStored(int column) {
        return column == ORIGIN
                ? move(parent.stored(ORIGIN), scratch().column(size()), partitions, size())
                : parent.stored(column);
    }

    private static long move(long origins, long moved, long partitions, int rows) {
        for (int row = 0; row < rows; row++)
            Mem.setWord(
                    moved,
                    row,
                    Origin.movedTo(Mem.word(origins, row), partitions == 0 ? 0 : Mem.word(partitions, row)));
        return moved;
    }

    @Override
    protected long selectStored(int column, long rows, int count, Scratch into) {
        return column == ORIGIN
                ? super.selectStored(column, rows, count, into)
                : parent.selectStored(column, rows, count, into);
    }

    @Override
    protected long loadValues(int field) {
        return parent.values(field);
    }
}
