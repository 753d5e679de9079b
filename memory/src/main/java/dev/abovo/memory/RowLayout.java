package dev.abovo.memory;

import java.util.Arrays;

/**
 * How an operator holds the records of one flow, as a packed text each. It keeps the stored bytes of the fields in
 * demand or, where most of them are, the whole record. A whole record in a mapped input can be kept as a reference.
 */
public final class RowLayout {
    private static final int MAX_REFERENCE = 1024;
    private static final Word[] ORIGIN_REFERENCE_RECORD = {Word.PLAIN, Word.PLAIN, Word.TEXT};
    private static final Word[] REFERENCE_RECORD = {Word.PLAIN, Word.TEXT};

    private final Shape shape;
    private final int[] columns;
    private final Word[] words;
    private final boolean whole;
    private final boolean origins;

    /** {@code intact} says that the flow's records still exist as the bytes that were read. */
    public RowLayout(Shape shape, Demand demand, boolean intact) {
        this.shape = shape;
        columns = demand.columns();
        origins = demand.has(Batch.ORIGIN);
        int fields = columns.length - (origins ? 1 : 0);
        whole = demand.has(Batch.RECORD) || (intact && fields > 4 && fields * 2 > shape.fieldCount());
        if (whole) {
            words = origins ? ORIGIN_REFERENCE_RECORD : REFERENCE_RECORD;
        } else {
            words = new Word[columns.length];
            Arrays.fill(words, Word.TEXT);
            if (origins) words[0] = Word.PLAIN;
        }
    }

    /** The columns that packing reads. */
    public Demand demand() {
        Demand demand = new Demand();
        if (whole) return origins ? demand.add(Batch.RECORD).add(Batch.ORIGIN) : demand.add(Batch.RECORD);
        for (int column : columns) demand.add(column);
        return demand;
    }

    /** Packs by reference if the batch allows it and the grant can spare the bytes, beyond {@code spare}. */
    public long pack(Batch batch, Grant grant, long spare) {
        if (whole && batch.isMapped()) {
            long records = batch.stored(Batch.RECORD);
            if (allShort(records, batch.size()) && grant.tryRefer(Columns.totalLength(records, batch.size()), spare)) {
                return packWhole(batch, records, Columns.filled(batch.scratch(), Word.NULL, batch.size()));
            }
        }
        return pack(batch);
    }

    /** Batches are cut by the size of their packed rows, so a reference must not stand for much. */
    private static boolean allShort(long records, int rows) {
        return Columns.lengthBound(records, rows) < MAX_REFERENCE;
    }

    public long pack(Batch batch) {
        if (whole) return packWhole(batch, batch.scratch().zeroed(8L * batch.size()), batch.stored(Batch.RECORD));
        long[] stored = new long[columns.length];
        for (int i = 0; i < columns.length; i++) stored[i] = batch.stored(columns[i]);
        return Packing.pack(batch.scratch(), words, stored, batch.size());
    }

    private long packWhole(Batch batch, long references, long records) {
        long[] stored = origins
                ? new long[] {batch.stored(Batch.ORIGIN), references, records}
                : new long[] {references, records};
        return Packing.pack(batch.scratch(), words, stored, batch.size());
    }

    /** A batch that points into the packed rows. A NULL row gives a record of NULLs. */
    public Batch unpack(Scratch scratch, long packed, int rows, boolean last) {
        long[] stored = Packing.unpack(scratch, words, packed, rows);
        if (whole) {
            long references = stored[stored.length - 2];
            long records = stored[stored.length - 1];
            for (int row = 0; row < rows; row++) {
                long reference = Mem.word(references, row);
                if (reference != 0) Mem.setWord(records, row, reference);
            }
            return shape.split(scratch, records, rows, origins ? stored[0] : 0, last);
        }
        ColumnBatch batch = new ColumnBatch(shape, scratch, rows, last);
        for (int i = 0; i < columns.length; i++) batch.withStored(columns[i], stored[i]);
        return batch;
    }
}
