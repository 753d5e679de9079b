package dev.abovo.memory;

/** A batch whose columns are given outright, each in one form or both. */
public final class ColumnBatch extends Batch {
    private final long[] givenBytes;
    private final long[] givenValues;

    public ColumnBatch(Shape shape, Scratch scratch, int size, boolean last) {
        super(shape, scratch, size, last);
        givenBytes = new long[shape.fieldCount() - ORIGIN];
        givenValues = new long[shape.fieldCount()];
    }

    public ColumnBatch withStored(int column, long address) {
        givenBytes[column - ORIGIN] = address;
        return this;
    }

    public ColumnBatch withValues(int field, long address) {
        givenValues[field] = address;
        return this;
    }

    @Override
    public boolean holdsBytes(int column) {
        return column == ORIGIN || givenBytes[column - ORIGIN] != 0;
    }

    @Override
    protected long loadStored(int column) {
        long given = givenBytes[column - ORIGIN];
        return given != 0 ? given : scratch().zeroed(8L * size());
    }

    @Override
    protected long loadValues(int field) {
        if (givenValues[field] != 0) return givenValues[field];
        if (!holdsBytes(field)) throw new IllegalStateException("field " + field + " was pruned, but is used");
        return super.loadValues(field);
    }
}
