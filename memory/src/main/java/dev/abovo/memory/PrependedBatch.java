package dev.abovo.memory;

/** One record followed by the rows of a batch, cut to a size. Row n is thus the record before the batch's row n. */
public final class PrependedBatch extends Batch {
    private final Batch head;
    private final Batch rest;

    public PrependedBatch(Batch head, Batch rest, int size) {
        super(rest.shape(), rest.scratch(), size, rest.isLast());
        this.head = head;
        this.rest = rest;
    }

    @Override
    public boolean holdsBytes(int column) {
        return column != RECORD || (head.holdsBytes(RECORD) && rest.holdsBytes(RECORD));
    }

    @Override
    protected long loadStored(int column) {
        long joined = scratch().column(size());
        Mem.setWord(joined, 0, Mem.word(head.stored(column), 0));
        Mem.copy(rest.stored(column), joined + 8, 8L * (size() - 1));
        return joined;
    }
}
