package dev.abovo.memory;

import java.util.BitSet;

/** The columns of a flow that something downstream uses. Operators that hold records keep only these. */
public final class Demand {
    private final BitSet columns = new BitSet();

    public Demand add(int column) {
        columns.set(column - Batch.ORIGIN);
        return this;
    }

    public Demand add(Demand other) {
        columns.or(other.columns);
        return this;
    }

    public Demand without(int column) {
        columns.clear(column - Batch.ORIGIN);
        return this;
    }

    public Demand copy() {
        return new Demand().add(this);
    }

    public boolean has(int column) {
        return columns.get(column - Batch.ORIGIN);
    }

    /** In ascending order, so that {@link Batch#ORIGIN} and {@link Batch#RECORD} come first. */
    public int[] columns() {
        int[] found = new int[columns.cardinality()];
        for (int bit = columns.nextSetBit(0), i = 0; bit >= 0; bit = columns.nextSetBit(bit + 1)) {
            found[i++] = bit + Batch.ORIGIN;
        }
        return found;
    }
}
