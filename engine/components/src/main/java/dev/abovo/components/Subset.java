package dev.abovo.components;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;

/**
 * The rows of an operator's input batch that are still in play, with any columns that ride along with them.
 *
 * @param batch those rows, or records made from them
 * @param rows the number of each in the input batch; zero if they are all there
 */
public record Subset(Batch batch, long rows, long[] columns) {
    public static Subset all(Batch batch) {
        return new Subset(batch, 0, new long[0]);
    }

    public int size() {
        return batch.size();
    }

    public int inputRow(int row) {
        return rows == 0 ? row : (int) Mem.word(rows, row);
    }

    /** These rows of a column that is aligned with the input batch. */
    public long pick(long column) {
        return rows == 0 ? column : Columns.gather(batch.scratch(), column, rows, size());
    }

    /** These rows of a batch that is aligned with the input batch. */
    public Batch pick(Batch aligned) {
        return rows == 0 ? aligned : aligned.select(rows, size());
    }

    public Subset with(Batch other) {
        return new Subset(other, rows, columns);
    }

    public Subset carrying(long... others) {
        return new Subset(batch, rows, others);
    }

    /** The rows for which a column holds {@code word}. */
    public Subset where(long column, long word) {
        long kept = batch.scratch().column(size());
        return select(kept, Columns.rowsEqualTo(column, size(), word, kept));
    }

    /** A stretch of the rows. It ends its morsel's batches only if it reaches the end. */
    public Subset slice(int from, int to) {
        long[] sliced = new long[columns.length];
        for (int i = 0; i < columns.length; i++) sliced[i] = columns[i] + 8L * from;
        return new Subset(
                batch.slice(from, to, batch.isLast() && to == size()),
                rows == 0 ? Columns.sequence(batch.scratch(), from, to - from) : rows + 8L * from,
                sliced);
    }

    /** For row numbers in ascending order. */
    public Subset select(long kept, int count) {
        return count == size() ? this : repeat(kept, count);
    }

    /** For row numbers that never descend, and may come more than once. */
    public Subset repeat(long kept, int count) {
        Scratch scratch = batch.scratch();
        long[] gathered = new long[columns.length];
        for (int i = 0; i < columns.length; i++) gathered[i] = Columns.gather(scratch, columns[i], kept, count);
        return new Subset(
                batch.select(kept, count), rows == 0 ? kept : Columns.gather(scratch, rows, kept, count), gathered);
    }
}
