package dev.abovo.components.join;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The held inputs of a join, in memory. Workers add rows, then it is sealed, and then any worker may look them up. */
final class JoinTable {
    /** {@link HeldRow}s of one input that arrived together. */
    record Chunk(long address, long lastRow, int rows, int input, long firstOrdinal, boolean ascending) {
        Unpacked unpack(Scratch scratch) {
            Unpacked columns = new Unpacked(scratch.column(rows), scratch.column(rows));
            long row = address;
            for (int i = 0; i < rows; i++, row = HeldRow.after(row)) {
                Mem.setWord(columns.keys(), i, HeldRow.key(scratch, row));
                Mem.setWord(columns.payloads(), i, HeldRow.payload(scratch, row));
            }
            return columns;
        }
    }

    record Unpacked(long keys, long payloads) {}

    private static final long MAX_ROWS = 1L << 30;

    private final Wiring wiring;
    private final Grant grant;
    private final long limit;
    private final Scratch[] memories;
    private final List<Chunk> chunks = new ArrayList<>();
    private final AtomicLong rows = new AtomicLong();
    private @Nullable KeyWalk walk;
    private @Nullable HashIndex index;

    JoinTable(Wiring wiring, Grant grant, long limit) {
        this.wiring = wiring;
        this.grant = grant;
        this.limit = limit;
        memories = new Scratch[wiring.workers().count()];
        int chunkBytes = limit / memories.length >= 16L * Ledger.HUGE_PAGE ? Ledger.SLAB : 64 << 10;
        for (int i = 0; i < memories.length; i++) memories[i] = new Scratch(grant, chunkBytes);
    }

    /** False if there is no room for the batch. */
    boolean add(Worker worker, int input, long keys, RowLayout layout, Batch batch, long firstOrdinal) {
        int count = batch.size();
        long total = rows.addAndGet(count);
        long spare = grant.limit() - limit + HashIndex.BYTES_PER_ROW * total;
        long payloads = layout.pack(batch, grant, spare);
        long bytes = Columns.totalLength(keys, count) + Columns.totalLength(payloads, count);
        // A text that needs a longer header is long enough for a thirty-second of it to pay for that.
        bytes += (long) HeldRow.OVERHEAD * count + bytes / 32;
        if (total > MAX_ROWS || !grant.hasRoom(bytes + spare)) return false;
        long hashes = hashes(batch.scratch(), keys, count);
        long start = memories[worker.index()].allocate(bytes);
        long lastRow = write(start, input, hashes, keys, payloads, count);
        Chunk chunk = new Chunk(start, lastRow, count, input, firstOrdinal, KeyWalk.ascend(keys, count));
        synchronized (chunks) {
            chunks.add(chunk);
        }
        return true;
    }

    /** Returns the address of the last row. */
    private static long write(long start, int input, long hashes, long keys, long payloads, int count) {
        long at = start;
        long lastRow = start;
        for (int row = 0; row < count; row++) {
            lastRow = at;
            at = HeldRow.write(at, input, HashIndex.hash(hashes, row), Mem.word(keys, row), Mem.word(payloads, row));
        }
        return lastRow;
    }

    private long hashes(Scratch scratch, long keys, int count) {
        return Keys.hashes(scratch, keys, count, wiring.job().options().tuning().hashMask());
    }

    /** In the order of input and then arrival, once sealed. */
    List<Chunk> chunks() {
        return chunks;
    }

    /** Ends the adding. Rows that can be walked are indexed only if that turns out to be needed. */
    void seal() {
        chunks.sort((a, b) ->
                a.input() != b.input() ? a.input() - b.input() : Long.compare(a.firstOrdinal(), b.firstOrdinal()));
        walk = KeyWalk.over(chunks, memories[0]);
        HashIndex byHash = new HashIndex(wiring.workers(), grant, chunks, rows.get());
        index = byHash;
        if (walk == null)
            wiring.workers().each(byHash.parts(), (worker, _) -> wiring.timed(worker, () -> byHash.build(worker)));
    }

    /** Ends the adding and indexes the rows at once, so that they can be found without a worker. */
    void sealIndexed() {
        seal();
        HashIndex byHash = requireNonNull(index);
        wiring.workers().each(byHash.parts(), (worker, _) -> wiring.timed(worker, () -> byHash.build(worker)));
    }

    /** As {@link #find}, after {@link #sealIndexed}. */
    long findIndexed(Scratch scratch, long keys, int count) {
        return requireNonNull(index).find(scratch, keys, hashes(scratch, keys, count), count);
    }

    /** The last row with each key, or zero. */
    long find(Worker worker, Scratch scratch, long keys, int count) {
        long found = walk == null ? 0 : walk.find(scratch, keys, count);
        if (found != 0) return found;
        requireNonNull(index).build(worker);
        return index.find(scratch, keys, hashes(scratch, keys, count), count);
    }

    void close() {
        for (Scratch memory : memories) memory.close();
        chunks.clear();
        grant.dropReferences();
    }
}
