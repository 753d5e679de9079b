package dev.abovo.components.join;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Worker;
import dev.abovo.runtime.Workers;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Finds {@link HeldRow}s by hash. A slot holds 16 bits of the hash over the address of a key's last row. */
final class HashIndex {
    static final int BYTES_PER_ROW = 16;

    /** While it fits the cache, an index is kept nearly empty, so that most searches end at their first slot. */
    private static final long MAX_SPARSE_SLOTS = 1 << 18;

    private final Workers workers;
    private final Grant grant;
    private final List<JoinTable.Chunk> chunks;
    private final long capacity;
    private final int parts;
    private final AtomicInteger partsTaken = new AtomicInteger();
    private final AtomicInteger partsDone = new AtomicInteger();
    private long slots;

    HashIndex(Workers workers, Grant grant, List<JoinTable.Chunk> chunks, long rows) {
        this.workers = workers;
        this.grant = grant;
        this.chunks = chunks;
        long sparse = Math.min(8 * rows, MAX_SPARSE_SLOTS);
        capacity = Math.max(Math.max(1024, BYTES_PER_ROW / 8 * rows), grant.hasRoom(16 * sparse) ? sparse : 0);
        parts = rows < 1 << 14 ? 1 : workers.count();
    }

    static int hash(long hashes, int row) {
        return (int) (Mem.word(hashes, row) >>> 32);
    }

    /** How many workers can help to build it. */
    int parts() {
        return parts;
    }

    /**
     * Builds the index, together with any other workers that need it. Each takes the keys of one range of hashes, so
     * that each ring has one writer and keeps its order.
     */
    void build(Worker worker) {
        if (partsDone.get() == parts) return;
        synchronized (this) {
            if (slots == 0) slots = grant.allocate(8 * capacity).zeroed().address();
        }
        try (Scratch scratch = new Scratch(grant)) {
            for (int part; (part = partsTaken.getAndIncrement()) < parts; partsDone.incrementAndGet()) {
                for (JoinTable.Chunk chunk : chunks) {
                    insert(chunk, part, scratch);
                    scratch.reset();
                }
            }
        }
        workers.await(worker, () -> partsDone.get() == parts);
    }

    private void insert(JoinTable.Chunk chunk, int part, Scratch scratch) {
        long mine = scratch.column(chunk.rows());
        int count = 0;
        long row = chunk.address();
        for (int i = 0; i < chunk.rows(); i++, row = HeldRow.after(row)) {
            Mem.setWord(mine, count, row);
            long other = (Integer.toUnsignedLong(HeldRow.hash(row)) * parts >>> 32) ^ part;
            count += (int) ((other - 1) >>> 63);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) sum += Mem.word(slots, home(HeldRow.hash(Mem.word(mine, i))));
        Columns.keep(sum);
        for (int i = 0; i < count; i++) insert(Mem.word(mine, i), scratch);
    }

    private long home(int hash) {
        return Integer.toUnsignedLong(hash) * capacity >>> 32;
    }

    private void insert(long row, Scratch scratch) {
        int hash = HeldRow.hash(row);
        long entry = (long) hash << 48 | row;
        for (long index = home(hash); ; index = index + 1 == capacity ? 0 : index + 1) {
            long slot = Mem.word(slots, index);
            if (slot == 0 && Mem.claimWord(slots, index, entry)) return;
            long last = slot & HeldRow.ADDRESS;
            if (slot != 0 && (slot ^ entry) >>> 48 == 0 && HeldRow.hasKey(last, HeldRow.key(scratch, row))) {
                HeldRow.append(last, row);
                Mem.setWord(slots, index, entry);
                return;
            }
        }
    }

    /** The last row with each key, or zero. The passes are apart so that their cache misses overlap. */
    long find(Scratch scratch, long keys, long hashes, int count) {
        long found = scratch.column(count);
        long open = scratch.column(count);
        int left = readHomes(hashes, count, found, open);
        for (int i = 0; i < left; i++) {
            int row = (int) Mem.word(open, i);
            Mem.setWord(found, row, likely(Mem.word(found, row), hash(hashes, row)));
        }
        left = keepFound(found, open, left);
        long sum = 0;
        for (int i = 0; i < left; i++) sum += HeldRow.touch(Mem.word(found, Mem.word(open, i)));
        Columns.keep(sum);
        for (int i = 0; i < left; i++) {
            int row = (int) Mem.word(open, i);
            long key = Mem.word(keys, row);
            if (!HeldRow.hasKey(Mem.word(found, row), key)) Mem.setWord(found, row, find(key, hash(hashes, row)));
        }
        return found;
    }

    /** Reads each row's first slot. Lists in {@code open} those for which it is taken, and returns their number. */
    private int readHomes(long hashes, int count, long found, long open) {
        for (int row = 0; row < count; row++) Mem.setWord(found, row, Mem.word(slots, home(hash(hashes, row))));
        return Columns.rowsNotZero(found, count, open);
    }

    private static int keepFound(long found, long open, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long row = Mem.word(open, i);
            Mem.setWord(open, kept, row);
            kept += (int) (-Mem.word(found, row) >>> 63);
        }
        return kept;
    }

    /** The first row whose slot has these bits of the hash, or zero, given the slot where the search starts. */
    private long likely(long first, int hash) {
        long slot = first;
        for (long index = home(hash); slot != 0 && slot >>> 48 != (hash & 0xFFFF); slot = Mem.word(slots, index))
            index = index + 1 == capacity ? 0 : index + 1;
        return slot & HeldRow.ADDRESS;
    }

    private long find(long key, int hash) {
        for (long index = home(hash); ; index = index + 1 == capacity ? 0 : index + 1) {
            long slot = Mem.word(slots, index);
            long last = slot & HeldRow.ADDRESS;
            if (slot == 0 || (slot >>> 48 == (hash & 0xFFFF) && HeldRow.hasKey(last, key))) return last;
        }
    }
}
