package dev.abovo.components.group;

import dev.abovo.memory.Block;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/**
 * A hash table from normalised keys to the states of groups, for one thread at a time.
 *
 * <p>A slot holds 16 bits of the hash over the address of a state. Before the state stand the hash, and the ordinal
 * and packed bytes of the group's last record; after it stands the key.
 */
final class GroupTable implements AutoCloseable {
    private static final int HASH = -24;
    private static final int ORDINAL = -16;
    private static final int LAST_RECORD = -8;
    private static final long ADDRESS = (1L << 48) - 1;
    private static final int MIN_SLOTS = 1 << 12;

    /** Past this many slots, entries are loaded ahead, so that their cache misses overlap. */
    private static final int CACHED_SLOTS = 1 << 15;

    /** Past this many, they are that even while most keys are new. */
    private static final int FAR_SLOTS = 1 << 18;

    private final Fold fold;
    private final int stateBytes;

    private final Scratch entries;
    private final Cells cells;
    private Block slots;
    private Block states;
    private int mask = MIN_SLOTS - 1;
    private int size;

    /** Whether the latest keys were mostly new, so that looking for them first would be wasted. */
    private boolean filling;

    GroupTable(Fold fold, Grant grant) {
        this.fold = fold;

        stateBytes = fold.stateBytes();
        entries = Scratch.growing(grant);
        cells = new Cells(grant);
        slots = grant.allocate(8L * MIN_SLOTS).zeroed();
        states = grant.allocate(4L * MIN_SLOTS);
    }

    int size() {
        return size;
    }

    Cells cells() {
        return cells;
    }

    /** The column of all states, oldest first. */
    long states() {
        return states.address();
    }

    /** The memory in use, with room for the slots to double. */
    long bytes() {
        return entries.used() + cells.used() + 48L * size;
    }

    /** The state of each key. A new key gets an empty state or, unless {@code mayAdd}, zero. */
    long find(Scratch scratch, long keys, long hashes, int rows, boolean mayAdd) {
        while (mayAdd && 2L * (size + rows) > mask) grow();
        long found = scratch.column(rows);
        long missed = scratch.column(rows);
        for (int from = 0; from < rows; from += Columns.TOUCH_AHEAD) {
            long offset = 8L * from;
            findSome(
                    keys + offset,
                    hashes + offset,
                    Math.min(Columns.TOUCH_AHEAD, rows - from),
                    found + offset,
                    missed,
                    mayAdd);
        }
        return found;
    }

    private void findSome(long keys, long hashes, int rows, long found, long missed, boolean mayAdd) {
        readHomes(hashes, rows, found);
        if (mayAdd && filling && mask < FAR_SLOTS) {
            int before = size;
            for (int row = 0; row < rows; row++)
                Mem.setWord(found, row, find(Mem.word(keys, row), Mem.word(hashes, row), true));
            filling = size - before > rows / 4;
            return;
        }
        if (mask >= CACHED_SLOTS) touchLikely(keys, hashes, rows, found);
        int count = confirm(keys, hashes, rows, found, missed);
        for (int i = 0; i < count; i++) {
            long row = Mem.word(missed, i);
            Mem.setWord(found, row, find(Mem.word(keys, row), Mem.word(hashes, row), mayAdd));
        }
        if (mayAdd) filling = count > rows / 2;
    }

    private void readHomes(long hashes, int rows, long found) {
        long table = slots.address();
        for (int row = 0; row < rows; row++)
            Mem.setWord(found, row, Mem.word(table, (int) Mem.word(hashes, row) & mask));
    }

    /** Moves each row on to the first slot that has its bits of the hash, and loads both ends of that entry. */
    private void touchLikely(long keys, long hashes, int rows, long found) {
        long table = slots.address();
        for (int row = 0; row < rows; row++) {
            long hash = Mem.word(hashes, row);
            long slot = Mem.word(found, row);
            for (long index = hash; slot != 0 && !mayHold(slot, hash); ) slot = Mem.word(table, ++index & mask);
            Mem.setWord(found, row, slot);
        }
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            long state = Mem.word(found, row) & ADDRESS;
            long none = (state - 1) >> 63;
            long entry = (state + ORDINAL) & ~none | table & none;
            sum += Mem.getByte(entry)
                    + Mem.getByte(entry
                            + (stateBytes - ORDINAL & ~none)
                            + Math.min(Text.shortLength(Mem.word(keys, row)), Mem.SLACK - 1));
        }
        Columns.keep(sum);
    }

    /** Turns the slots that hold their row's key into states. Lists the other rows, and returns their number. */
    private int confirm(long keys, long hashes, int rows, long found, long missed) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long slot = Mem.word(found, row);
            Mem.setWord(found, row, slot & ADDRESS);
            if (slot == 0 || !holds(slot, Mem.word(keys, row), Mem.word(hashes, row)))
                Mem.setWord(missed, count++, row);
        }
        return count;
    }

    private static boolean mayHold(long slot, long hash) {
        return (slot ^ hash << 28) >>> 48 == 0;
    }

    private boolean holds(long slot, long key, long hash) {
        return mayHold(slot, hash) && Text.equal(Text.address(key), (slot & ADDRESS) + stateBytes, Text.length(key));
    }

    private long find(long key, long hash, boolean mayAdd) {
        long table = slots.address();
        for (int index = (int) hash & mask; ; index = (index + 1) & mask) {
            long slot = Mem.word(table, index);
            if (slot != 0 && holds(slot, key, hash)) return slot & ADDRESS;
            if (slot != 0) continue;
            long state = mayAdd ? add(key, hash) : 0;
            if (mayAdd) Mem.setWord(table, index, (hash << 28 & ~ADDRESS) | state);
            return state;
        }
    }

    private long add(long key, long hash) {
        int length = Text.length(key);
        long state = entries.allocate((long) stateBytes + length - HASH) - HASH;
        Mem.putLong(state + HASH, hash);
        Mem.putLong(state + ORDINAL, 0);
        Mem.putLong(state + LAST_RECORD, Word.NULL);
        fold.clear(state);
        Mem.copyLoosely(Text.address(key), state + stateBytes, length);
        Mem.setWord(states.address(), size++, state);
        return state;
    }

    private void grow() {
        mask = 2 * mask + 1;
        slots = slots.atLeast(8L * (mask + 1), 0);
        states = states.atLeast(4L * (mask + 1), 8L * size);
        long table = slots.address();
        Mem.fill(table, 8L * (mask + 1), 0);
        for (int i = 0; i < size; i++) {
            long state = Mem.word(states.address(), i);
            long hash = Mem.getLong(state + HASH);
            int index = (int) hash & mask;
            while (Mem.word(table, index) != 0) index = (index + 1) & mask;
            Mem.setWord(table, index, (hash << 28 & ~ADDRESS) | state);
        }
    }

    /** Notes the highest ordinal of each group, and lists in {@code latest} the rows that have it. */
    static int latest(long found, long ordinals, int rows, long latest) {
        int count = 0;
        for (int row = rows - 1; row >= 0; row--) {
            long at = Mem.word(found, row) + ORDINAL;
            long ordinal = Mem.word(ordinals, row);
            if (ordinal > Mem.getLong(at)) {
                Mem.putLong(at, ordinal);
                Mem.setWord(latest, count++, row);
            }
        }
        return count;
    }

    /** Keeps packed records as the last of their groups: one for each row that {@link #latest} listed. */
    void keepLast(long found, long latest, int count, long packed) {
        long sum = 0;
        for (int i = 0; mask >= CACHED_SLOTS && i < count; i++) {
            long state = Mem.word(found, Mem.word(latest, i));
            long held = Mem.getLong(state + LAST_RECORD);
            sum += Mem.getByte(held == Word.NULL ? state : Text.shortAddress(held));
        }
        Columns.keep(sum);
        for (int i = 0; i < count; i++)
            cells.setText(Mem.word(found, Mem.word(latest, i)) + LAST_RECORD, Mem.word(packed, i));
    }

    /** As {@link #keepLast}, for records that outlast the table's groups. Until it is cleared, all must be kept so. */
    static void referToLast(long found, long latest, int count, long packed) {
        for (int i = 0; i < count; i++)
            Mem.putLong(Mem.word(found, Mem.word(latest, i)) + LAST_RECORD, Mem.word(packed, i));
    }

    /** NULL for a group whose records were all rejected. */
    static long lastRecords(Scratch scratch, long found, int count) {
        return header(scratch, found, count, LAST_RECORD);
    }

    static long ordinals(Scratch scratch, long found, int count) {
        return header(scratch, found, count, ORDINAL);
    }

    static long hashes(Scratch scratch, long found, int count) {
        return header(scratch, found, count, HASH);
    }

    private static long header(Scratch scratch, long found, int count, int offset) {
        long column = scratch.column(count);
        for (int i = 0; i < count; i++) Mem.setWord(column, i, Mem.getLong(Mem.word(found, i) + offset));
        return column;
    }

    /** Empties the table, and sizes its slots for about this many groups. */
    void clear(long expected) {
        entries.reset();
        cells.reset();
        size = 0;
        mask = (int) Math.clamp(Long.highestOneBit(4 * expected), MIN_SLOTS, slots.size() / 8) - 1;
        Mem.fill(slots.address(), 8L * (mask + 1), 0);
    }

    @Override
    public void close() {
        entries.close();
        cells.close();
        slots.close();
        states.close();
    }
}
