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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The held inputs of a join, in memory. Workers add rows, then it is sealed, and then any worker may look rows up.
 *
 * <p>A row is a link, its hash, its key and its packed record. The rows of one key form a ring, in the order of input
 * and then arrival, and the key's slot points at the last of them.
 */
final class JoinTable {
    /** Rows of one input that arrived together. */
    record Chunk(long address, long lastRow, int rows, int input, long firstOrdinal, boolean ascending) {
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
    private static final long MAX_STEPS_PER_KEY = 6;

    /** How many of the rows just passed a walk remembers, for a key that is a little out of order. */
    private static final int MARKS = 256;

    private static final long MAX_ROWS = 1L << 30;

    private final Wiring wiring;
    private final Grant grant;
    private final long limit;
    private final Scratch[] memories;
    private final List<Chunk> chunks = new ArrayList<>();
    private final AtomicLong rows = new AtomicLong();
    private final AtomicInteger partsTaken = new AtomicInteger();
    private final AtomicInteger partsDone = new AtomicInteger();
    private boolean ascending;
    private int parts;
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
        long lastRow = start;
        for (int row = 0; row < count; row++) {
            lastRow = at;
            Mem.putLong(at, (long) input << 8 * INPUT | at);
            Mem.putInt(at + HASH, (int) (Mem.word(hashes, row) >>> 32));
            at = Rows.append(Rows.append(at + KEY, Mem.word(keys, row)), Mem.word(payloads, row));
        }
        Chunk chunk = new Chunk(start, lastRow, count, input, firstOrdinal, descents(keys, count, 1, 0) == 0);
        synchronized (chunks) {
            chunks.add(chunk);
        }
        return true;
    }

    /** Counts, up to a limit, the keys that compare with the one before as {@code threshold} or lower. */
    private static int descents(long keys, int count, int limit, int threshold) {
        int descents = 0;
        for (int row = 1; row < count && descents < limit; row++) {
            if (Text.compare(Mem.word(keys, row), Mem.word(keys, row - 1L)) <= threshold) descents++;
        }
        return descents;
    }

    private long hashes(Scratch scratch, long keys, int count) {
        return Keys.hashes(scratch, keys, count, wiring.job().options().tuning().hashMask());
    }

    /** In the order of input and then arrival, once sealed. */
    List<Chunk> chunks() {
        return chunks;
    }

    /** Ends the adding. Unless the keys are unique and in order, they are indexed at once. */
    void seal() {
        chunks.sort((a, b) ->
                a.input() != b.input() ? a.input() - b.input() : Long.compare(a.firstOrdinal(), b.firstOrdinal()));
        ascending = !chunks.isEmpty();
        for (int i = 0; ascending && i < chunks.size(); i++) {
            ascending = chunks.get(i).ascending()
                    && (i == 0
                            || compare(
                                            chunks.get(i - 1).lastRow(),
                                            Rows.at(memories[0], chunks.get(i).address() + KEY))
                                    < 0);
        }
        parts = rows.get() < 1 << 14 ? 1 : wiring.workers().count();
        if (!ascending) wiring.workers().each(parts, (worker, _) -> wiring.timed(worker, () -> index(worker)));
    }

    /**
     * Builds the hash table, together with any other workers that need it. Each takes the keys of one range of hashes,
     * so that each ring has one writer and keeps its order.
     */
    private void index(Worker worker) {
        if (partsDone.get() == parts) return;
        synchronized (chunks) {
            capacity = Math.max(1024, SLOTS_PER_ROW * rows.get());
            if (slots == 0) slots = grant.allocate(8 * capacity).zeroed().address();
        }
        try (Scratch scratch = new Scratch(grant)) {
            for (int part; (part = partsTaken.getAndIncrement()) < parts; partsDone.incrementAndGet()) {
                for (Chunk chunk : chunks) {
                    insert(chunk, part, parts, scratch);
                    scratch.reset();
                }
            }
        }
        wiring.workers().await(worker, () -> partsDone.get() == parts);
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

    /** The last row with each key, or zero. */
    long find(Worker worker, Scratch scratch, long keys, int count) {
        long found = ascending ? walk(scratch, keys, count) : 0;
        if (found != 0) return found;
        index(worker);
        return findByHash(scratch, keys, count);
    }

    private static int compare(long row, long key) {
        int length = Mem.getUnsignedByte(row + KEY);
        long start = row + KEY + Rows.headerBytes(length);
        return Text.compare(start, (int) (Rows.skip(row + KEY) - start), Text.address(key), Text.length(key));
    }

    /**
     * Extracts often come in key order, and then a walk along the rows needs no table and misses no cache. It looks a
     * key up afresh where the order breaks, and gives up, returning zero, once it has taken too many steps.
     */
    private long walk(Scratch scratch, long keys, int count) {
        if (descents(keys, Math.min(count, 32), 4, -1) == 4) return 0;
        long found = scratch.column(count);
        long steps = MAX_STEPS_PER_KEY * count + 2L * chunks.getFirst().rows();
        // The row at hand is the first that is not below the previous key, or the very last.
        int chunk = 0;
        long lastRow = 0;
        long row = 0;
        long marks = scratch.column(MARKS);
        int passed = 0;
        for (int i = 0; i < count; i++) {
            long key = Mem.word(keys, i);
            if (i == 0 || Text.compare(key, Mem.word(keys, i - 1L)) < 0) {
                while (passed > 0 && compare(Mem.word(marks, passed - 1L), key) >= 0) passed--;
                if (passed == 0) {
                    chunk = chunkOf(key);
                    lastRow = chunks.get(chunk).lastRow();
                }
                row = passed == 0 ? chunks.get(chunk).address() : Mem.word(marks, --passed);
            }
            int order;
            while ((order = compare(row, key)) < 0 && (row != lastRow || chunk + 1 < chunks.size())) {
                if (--steps < 0) return 0;
                if (passed == MARKS) Mem.copy(marks + 4L * MARKS, marks, 8L * (passed /= 2));
                Mem.setWord(marks, passed++, row);
                if (row != lastRow) {
                    row = after(row);
                } else {
                    chunk = chunkOf(key);
                    row = chunks.get(chunk).address();
                    lastRow = chunks.get(chunk).lastRow();
                    passed = 0;
                }
            }
            Mem.setWord(found, i, order == 0 ? row : 0);
        }
        return found;
    }

    /** The first chunk that does not end below a key, or else the last. */
    private int chunkOf(long key) {
        int low = 0;
        for (int high = chunks.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (compare(chunks.get(middle).lastRow(), key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The passes are apart so that their cache misses overlap. */
    private long findByHash(Scratch scratch, long keys, int count) {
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
