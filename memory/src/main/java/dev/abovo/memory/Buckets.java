package dev.abovo.memory;

/**
 * The rows of a batch, grouped by a small number such as their partition. Within a bucket they keep their order.
 *
 * @param rows the row numbers, a bucket after another
 * @param first the lowest bucket that has a row
 * @param ends where each bucket from {@code first} on ends in {@code rows}
 */
public record Buckets(long rows, int first, int[] ends) {
    /** For a column of plain words that has at least one row. */
    public static Buckets of(Scratch scratch, long numbers, int count) {
        long low = Long.MAX_VALUE;
        long high = 0;
        for (int row = 0; row < count; row++) {
            low = Math.min(low, Mem.word(numbers, row));
            high = Math.max(high, Mem.word(numbers, row));
        }
        if (low == high) return new Buckets(Columns.sequence(scratch, 0, count), (int) low, new int[] {count});
        int[] next = starts(numbers, count, low, (int) (high - low + 1));
        return new Buckets(scatter(numbers, count, low, next, scratch.column(count)), (int) low, next);
    }

    public static Buckets byPartition(Batch batch) {
        return of(batch.scratch(), Origin.partitions(batch), batch.size());
    }

    private static int[] starts(long numbers, int count, long low, int buckets) {
        int[] starts = new int[buckets];
        for (int row = 0; row < count; row++) starts[(int) (Mem.word(numbers, row) - low)]++;
        for (int bucket = buckets - 1, end = count; bucket >= 0; bucket--) starts[bucket] = end -= starts[bucket];
        return starts;
    }

    private static long scatter(long numbers, int count, long low, int[] next, long rows) {
        for (int row = 0; row < count; row++) Mem.setWord(rows, next[(int) (Mem.word(numbers, row) - low)]++, row);
        return rows;
    }

    /** Takes a bucket that is not empty, and where it lies in {@link #rows}. */
    public interface Visitor {
        void visit(int bucket, int from, int to);
    }

    public void forEach(Visitor visitor) {
        for (int i = 0, from = 0; i < ends.length; from = ends[i++]) {
            if (from < ends[i]) visitor.visit(first + i, from, ends[i]);
        }
    }

    /** The rows of the batch that lie between two places in {@link #rows}. */
    public Batch select(Batch batch, int from, int to) {
        return to - from == batch.size() && ends.length == 1 ? batch : batch.select(rows + 8L * from, to - from);
    }
}
