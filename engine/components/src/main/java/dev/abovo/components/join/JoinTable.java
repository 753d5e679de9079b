package dev.abovo.components.join;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The held inputs of a join, in memory. Workers add rows, then {@link #index} builds the hash table, and then any
 * worker may look rows up.
 *
 * <p>A row is a link, its hash, its key and its packed record. The rows of one key form a ring, in the order of input
 * and then arrival, and the key's slot points at the last of them.
 */
final class JoinTable {
    /** Rows of one input that arrived together. */
    record Chunk(long address, int rows, int input, long firstOrdinal) {
        Unpacked unpack(Scratch scratch) {
            Unpacked columns = new Unpacked(scratch.column(rows), scratch.column(rows));
            long row = address;
            for (int i = 0; i < rows; i++, row = after(row)) {
                Mem.setWord(columns.keys(), i, Rows.at(scratch, row + KEY));
                Mem.setWord(columns.payloads(), i, payload(scratch, row));
            }
            return columns;
        }
    }

    record Unpacked(long keys, long payloads) {}

    // The link is the address of the next row in the ring, under a byte of flags and a byte for the input.
    private static final int FLAGS = 6;
    private static final int INPUT = 7;
    private static final int HASH = 8;
    private static final int KEY = 12;
    private static final int SUPERSEDED = 1;
    private static final int MATCHED = 2;
    private static final long ADDRESS = (1L << 48) - 1;
    private static final int SLOTS_PER_ROW = 2;
    private static final long MAX_ROWS = 1L << 30;

    private final Wiring wiring;
    private final Grant grant;
    private final long limit;
    private final Scratch[] memories;
    private final List<Chunk> chunks = new ArrayList<>();
    private final AtomicLong rows = new AtomicLong();
    private long slots;
    private long capacity;

    JoinTable(Wiring wiring, Grant grant, long limit) {
        this.wiring = wiring;
        this.grant = grant;
        this.limit = limit;
        memories = new Scratch[wiring.workers().count()];
        for (int i = 0; i < memories.length; i++)
            memories[i] =
                    new Scratch(grant, limit / memories.length >= 16L * Ledger.HUGE_PAGE ? Ledger.SLAB : 64 << 10);
    }

    /** False if there is no room for the batch. */
    boolean add(Worker worker, int input, long keys, RowLayout layout, Batch batch, long firstOrdinal) {
        int count = batch.size();
        long total = rows.addAndGet(count);
        long spare = grant.limit() - limit + 8L * SLOTS_PER_ROW * total;
        long payloads = layout.pack(batch, grant, spare);
        long bytes = Columns.totalLength(keys, count) + Columns.totalLength(payloads, count);
        bytes += (KEY + 2L) * count + bytes / 32;
        if (total > MAX_ROWS || !grant.hasRoom(bytes + spare)) return false;
        long hashes = hashes(batch.scratch(), keys, count);
        long start = memories[worker.index()].allocate(bytes);
        long at = start;
        for (int row = 0; row < count; row++) {
            Mem.putLong(at, (long) input << 8 * INPUT | at);
            Mem.putInt(at + HASH, (int) (Mem.word(hashes, row) >>> 32));
            at = Rows.append(Rows.append(at + KEY, Mem.word(keys, row)), Mem.word(payloads, row));
        }
        synchronized (chunks) {
            chunks.add(new Chunk(start, count, input, firstOrdinal));
        }
        return true;
    }

    private long hashes(Scratch scratch, long keys, int count) {
        return Keys.hashes(scratch, keys, count, wiring.job().options().tuning().hashMask());
    }

    /** In the order of input and then arrival, once indexed. */
    List<Chunk> chunks() {
        return chunks;
    }

    /** Each worker inserts the keys of one range of hashes, so that each ring has one writer and keeps its order. */
    void index() {
        chunks.sort((a, b) ->
                a.input() != b.input() ? a.input() - b.input() : Long.compare(a.firstOrdinal(), b.firstOrdinal()));
        capacity = Math.max(1024, SLOTS_PER_ROW * rows.get());
        slots = grant.allocate(8 * capacity).address();
        int parts = rows.get() < 1 << 14 ? 1 : wiring.workers().count();
        wiring.workers()
                .each(
                        parts,
                        (_, part) -> Mem.fill(
                                slots + 8 * (capacity * part / parts),
                                8 * (capacity * (part + 1) / parts - capacity * part / parts),
                                0));
        wiring.workers()
                .each(
                        parts,
                        (worker, part) -> wiring.timed(worker, () -> {
                            for (Chunk chunk : chunks) {
                                insert(chunk, part, parts, worker.scratch());
                                worker.scratch().reset();
                            }
                        }));
    }

    private void insert(Chunk chunk, int part, int parts, Scratch scratch) {
        long mine = scratch.column(chunk.rows());
        int count = 0;
        long row = chunk.address();
        for (int i = 0; i < chunk.rows(); i++, row = after(row)) {
            Mem.setWord(mine, count, row);
            long other = (Integer.toUnsignedLong(Mem.getInt(row + HASH)) * parts >>> 32) ^ part;
            count += (int) ((other - 1) >>> 63);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) sum += Mem.word(slots, home(Mem.getInt(Mem.word(mine, i) + HASH)));
        Columns.keep(sum);
        for (int i = 0; i < count; i++) insert(Mem.word(mine, i), scratch);
    }

    private long home(int hash) {
        return Integer.toUnsignedLong(hash) * capacity >>> 32;
    }

    private void insert(long row, Scratch scratch) {
        int hash = Mem.getInt(row + HASH);
        long entry = (long) hash << 48 | row;
        for (long index = home(hash); ; index = index + 1 == capacity ? 0 : index + 1) {
            long slot = Mem.word(slots, index);
            if (slot == 0 && Mem.claimWord(slots, index, entry)) return;
            long last = slot & ADDRESS;
            if (slot != 0 && (slot ^ entry) >>> 48 == 0 && hasKey(last, Rows.at(scratch, row + KEY))) {
                link(row, next(last));
                link(last, row);
                Mem.putByte(last + FLAGS, SUPERSEDED);
                Mem.setWord(slots, index, entry);
                return;
            }
        }
    }

    private static void link(long row, long next) {
        Mem.putLong(row, (Mem.getLong(row) & ~ADDRESS) | next);
    }

    private static boolean hasKey(long row, long key) {
        int length = Text.length(key);
        long end = Rows.skip(row + KEY);
        return end - length - row - KEY == Rows.headerBytes(length)
                && Text.equal(end - length, Text.address(key), length);
    }

    /** The last row with each key, or zero. The passes are apart so that their cache misses overlap. */
    long find(Scratch scratch, long keys, int count) {
        long hashes = hashes(scratch, keys, count);
        long found = scratch.column(count);
        for (int row = 0; row < count; row++)
            Mem.setWord(found, row, Mem.word(slots, home((int) (Mem.word(hashes, row) >>> 32))));
        long sum = 0;
        for (int row = 0; row < count; row++) {
            long slot = Mem.word(found, row);
            sum += Mem.getByte(slot == 0 ? slots : (slot & ADDRESS) + KEY);
        }
        Columns.keep(sum);
        for (int row = 0; row < count; row++)
            Mem.setWord(found, row, find(Mem.word(keys, row), (int) (Mem.word(hashes, row) >>> 32)));
        return found;
    }

    private long find(long key, int hash) {
        for (long index = home(hash); ; index = index + 1 == capacity ? 0 : index + 1) {
            long slot = Mem.word(slots, index);
            if (slot == 0 || (slot >>> 48 == (hash & 0xFFFF) && hasKey(slot & ADDRESS, key))) return slot & ADDRESS;
        }
    }

    /** After the last row of a key comes the first. */
    static long next(long row) {
        return Mem.getLong(row) & ADDRESS;
    }

    static int input(long row) {
        return Mem.getByte(row + INPUT);
    }

    static long payload(Scratch scratch, long row) {
        return Rows.at(scratch, Rows.skip(row + KEY));
    }

    /** The row that follows in its chunk. */
    static long after(long row) {
        return Rows.skip(Rows.skip(row + KEY));
    }

    static boolean isLastOfKey(long row) {
        return Mem.getByte(row + FLAGS) != SUPERSEDED;
    }

    static boolean isMatched(long last) {
        return Mem.getByte(last + FLAGS) == MATCHED;
    }

    static void markMatched(long last) {
        if (!isMatched(last)) Mem.putByte(last + FLAGS, MATCHED);
    }

    void close() {
        for (Scratch memory : memories) memory.close();
        chunks.clear();
        grant.dropReferences();
    }
}
