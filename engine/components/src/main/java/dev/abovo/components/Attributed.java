package dev.abovo.components;

import dev.abovo.memory.Batch;

/** The records of another batch, said to come from other origins and partitions. */
public final class Attributed extends Batch {
    private final Batch records;
    private final long origins;

    public Attributed(Batch records, long origins, boolean last) {
        super(records.shape(), records.scratch(), records.size(), last);
        this.records = records;
        this.origins = origins;
    }

    @Override
    public boolean holdsBytes(int column) {
        return records.holdsBytes(column);
    }

    @Override
    public boolean hasValues(int field) {
        return records.hasValues(field);
    }

    @Override
    protected long loadStored(int column) {
        return column == ORIGIN ? origins : records.stored(column);
    }

    @Override
    protected long loadValues(int field) {
        return records.values(field);
    }
}
