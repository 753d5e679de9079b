package dev.abovo.components.join;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A join's table, for lookups: packed rows in memory, by key. Workers add rows; once it is sealed, any thread may search. */
public final class KeyedRows {
    /** The rows of a key that has more than these are counted only once. */
    private static final int FEW = 64;

    /** Takes rows that arrived together, whose ordinals are consecutive. */
    public interface Taker {
        void take(Worker worker, long keys, long firstOrdinal, long rows, int count);
    }

    private final Wiring wiring;
    private final JoinTable table;
    private final Map<Long, Long> counts = new ConcurrentHashMap<>();

    public KeyedRows(Wiring wiring, Grant grant) {
        this.wiring = wiring;
        table = new JoinTable(wiring, grant, grant.limit());
    }

    /** False if there is no room for the batch. */
    public boolean add(Worker worker, long keys, RowLayout layout, Batch batch, long firstOrdinal) {
        return table.add(worker, 0, keys, layout, batch, firstOrdinal);
    }

    public void seal() {
        table.sealIndexed();
    }

    /** Hands over all rows in place of sealing, and frees them. */
    public void giveUp(Taker taker) {
        wiring.workers().each(table.chunks().size(), (worker, number) -> {
            JoinTable.Chunk chunk = table.chunks().get(number);
            JoinTable.Unpacked rows = chunk.unpack(worker.scratch());
            taker.take(worker, rows.keys(), chunk.firstOrdinal(), rows.payloads(), chunk.rows());
        });
        table.close();
    }

    /** A column with the handle of each key's last row, or zero. */
    public long find(Scratch scratch, long keys, int count) {
        return table.findIndexed(scratch, keys, count);
    }

    /** After the last row of a key comes its first. */
    public static long next(long handle) {
        return HeldRow.next(handle);
    }

    public static long row(Scratch scratch, long handle) {
        return HeldRow.payload(scratch, handle);
    }

    /** How many rows a key has. */
    public long count(long last) {
        long few = count(last, FEW);
        return few < FEW ? few : counts.computeIfAbsent(last, _ -> count(last, Long.MAX_VALUE));
    }

    private static long count(long last, long most) {
        long count = 1;
        for (long row = HeldRow.next(last); row != last && count < most; row = HeldRow.next(row)) count++;
        return count;
    }
}
