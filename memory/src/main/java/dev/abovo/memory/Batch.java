package dev.abovo.memory;

/**
 * A few thousand records as off-heap columns of 64-bit {@link Word}s, owned by one worker until its morsel ends.
 *
 * <p>A field has two forms: its <em>stored</em> bytes, as {@link Text} without the delimiter, and its <em>value</em>.
 * Each is made from the other when first asked for, so a field that nothing uses is never decoded. Columns are not
 * changed once made, and may be shared between batches.
 */
public abstract class Batch {
    /** The stored column that holds each whole record, without its line end. */
    public static final int RECORD = -1;

    /** The stored column of each row's {@link Origin}. */
    public static final int ORIGIN = -2;

    private final Shape shape;
    private final Scratch scratch;
    private final int size;
    private final boolean last;
    private final long[] stored;
    private final long[] values;

    protected Batch(Shape shape, Scratch scratch, int size, boolean last) {
        this.shape = shape;
        this.scratch = scratch;
        this.size = size;
        this.last = last;
        stored = new long[shape.fieldCount() - ORIGIN];
        values = new long[shape.fieldCount()];
    }

    public final Shape shape() {
        return shape;
    }

    public final Scratch scratch() {
        return scratch;
    }

    public final int size() {
        return size;
    }

    /** True if the morsel is known to put no more batches on this flow, which lets the next morsel through early. */
    public final boolean isLast() {
        return last;
    }

    public final long stored(int column) {
        long address = stored[column - ORIGIN];
        if (address == 0) {
            if (holdsBytes(column)) {
                address = loadStored(column);
            } else {
                address = column == RECORD ? shape.assemble(this) : shape.encode(column, values(column), size, scratch);
            }
            stored[column - ORIGIN] = address;
        }
        return address;
    }

    public final long values(int field) {
        if (values[field] == 0) values[field] = loadValues(field);
        return values[field];
    }

    /** Whether the column exists as bytes, as opposed to being encoded or assembled on request. */
    public abstract boolean holdsBytes(int column);

    /** Called once at most, and only for a column that {@link #holdsBytes}. */
    protected abstract long loadStored(int column);

    /** Some rows of a column that this batch holds. A batch may have a cheaper way than making the whole column. */
    protected long selectStored(int column, long rows, int count, Scratch into) {
        return Columns.gather(into, stored(column), rows, count);
    }

    protected final boolean isLoaded(int column) {
        return stored[column - ORIGIN] != 0;
    }

    protected long loadValues(int field) {
        return shape.decode(field, stored(field), size, scratch);
    }

    /** Whether the {@link #RECORD} column points into a mapped input, which stays until the phase ends. */
    public boolean isMapped() {
        return false;
    }

    /** Whether asking for the values would decode nothing. */
    public boolean hasValues(int field) {
        return values[field] != 0 || !holdsBytes(field);
    }

    /** The rows whose numbers are in the column {@code rows}, in that order; row -1 is all NULL. */
    public final Batch select(long rows, int count) {
        return select(rows, count, scratch, last);
    }

    /** As {@link #select(long, int)}, for one of several batches that are made from this one in turn. */
    public final Batch select(long rows, int count, Scratch into, boolean isLast) {
        return new SelectedBatch(this, rows, count, into, isLast);
    }

    public final Batch slice(int from, int to, boolean isLast) {
        return 2 * (to - from) > size
                ? new SlicedBatch(this, from, to, isLast)
                : select(Columns.sequence(scratch, from, to - from), to - from, scratch, isLast);
    }
}
