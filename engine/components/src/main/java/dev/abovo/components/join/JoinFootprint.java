package dev.abovo.components.join;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Footprint;
import dev.abovo.memory.RowLayout;
import dev.abovo.sortmerge.Sorter;

/** What a join's records would take in its table, and in its sorter if they outgrew that. */
final class JoinFootprint implements Footprint {
    private static final int BATCHES_PER_MEASURE = 64;

    private final JoinRules rules;
    private final int workers;
    private final long[] batches;
    private final long[] rows;
    private final long[] measuredRows;
    private final long[] measuredBytes;

    JoinFootprint(JoinRules rules, int workers) {
        this.rules = rules;
        this.workers = workers;
        batches = new long[rules.count()];
        rows = new long[rules.count()];
        measuredRows = new long[rules.count()];
        measuredBytes = new long[rules.count()];
    }

    synchronized void add(int input, long keys, RowLayout layout, Batch batch) {
        rows[input] += batch.size();
        if (batches[input]++ % BATCHES_PER_MEASURE != 0) return;
        measuredRows[input] += batch.size();
        measuredBytes[input] +=
                Columns.totalLength(keys, batch.size()) + Columns.totalLength(layout.pack(batch), batch.size());
    }

    @Override
    public synchronized long spill(long limit, Growth growth) {
        double held = 0;
        double sorted = 0;
        for (int input = 0; input < rows.length; input++) {
            double count = rows[input] * growth.ofInput(input);
            double bytes = (double) measuredBytes[input] / Math.max(1, measuredRows[input]);
            if (input != rules.driving())
                held += count * (bytes + HeldRow.OVERHEAD + HashIndex.BYTES_PER_ROW + bytes / 32);
            sorted += count * (bytes + 1 + Sorter.ROW_OVERHEAD);
        }
        return !rules.alwaysMerges() && held <= Joining.tableLimit(limit)
                ? 0
                : Sorter.spill(limit, workers, (long) sorted);
    }
}
