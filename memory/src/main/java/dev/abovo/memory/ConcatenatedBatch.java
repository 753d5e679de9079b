package dev.abovo.memory;

/** The rows of one batch and then those of another, cut to a size that leaves all of the first. */
public final class ConcatenatedBatch extends Batch {
    private final Batch head;
    private final Batch rest;

    public ConcatenatedBatch(Batch head, Batch rest, int size) {
        super(rest.shape(), rest.scratch(), size, rest.isLast());
        this.head = head;
        this.rest = rest;
    }

    @Override
    public boolean holdsBytes(int column) {
        return column == RECORD
                ? head.holdsBytes(column) && rest.holdsBytes(column)
                : head.holdsBytes(column) || rest.holdsBytes(column);
    }

    @Override
    protected long loadStored(int column) {
        return join(head.stored(column), rest.stored(column));
    }

    @Override
    protected long loadValues(int field) {
        return head.hasValues(field) && rest.hasValues(field)
                ? join(head.values(field), rest.values(field))
                : super.loadValues(field);
    }

    private long join(long first, long second) {
        long joined = scratch().column(size());
        Mem.copy(first, joined, 8L * head.size());
        Mem.copy(second, joined + 8L * head.size(), 8L * (size() - head.size()));
        return joined;
    }
}
