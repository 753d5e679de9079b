package dev.abovo.icff;

import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One filter over all of a file's appended generations, so that a miss costs the same however many they are. It is made
 * from their fingerprints, once searches have spent on the separate filters about what that takes.
 */
final class SharedFilter {
    private static final int MIN_GENERATIONS = 4;
    private static final int BITS_PER_KEY = 12;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** Beyond this, too many keys share a fingerprint. */
    private static final long MAX_KEYS = 1L << 30;

    private final int tables;
    private final long keys;
    private final Block filter;
    private final FilterFilling filling;
    private final AtomicLong tests = new AtomicLong();

    private SharedFilter(List<SortedTable> tables, long keys, Block filter) {
        this.tables = tables.size();
        this.keys = keys;
        this.filter = filter;
        filling = new FilterFilling(tables, keys, filter);
    }

    /** Null if the tables are too few, or it would take more than half of the memory that is left. */
    static @Nullable SharedFilter over(List<SortedTable> appended, Grant grant) {
        long keys = appended.stream().mapToLong(SortedTable::fingerprintCount).sum();
        long bytes = BloomFilter.bytesFor(keys, BITS_PER_KEY);
        if (appended.size() < MIN_GENERATIONS || keys == 0 || keys > MAX_KEYS || !grant.hasRoom(2 * bytes)) return null;
        return new SharedFilter(appended, keys, grant.allocate(bytes));
    }

    static long spread(int fingerprint) {
        long product = Integer.toUnsignedLong(fingerprint) * SPREAD;
        return product ^ product >>> 29;
    }

    /** Keeps those of some row numbers that an appended generation may hold, and returns their count. */
    int narrow(Scratch scratch, long hashes, long rows, int count) {
        if (!filling.isDone() && tests.addAndGet((long) count * tables) > keys / 4) filling.help(scratch);
        if (!filling.isDone()) return count;
        long spread = scratch.column(count);
        for (int i = 0; i < count; i++) Mem.setWord(spread, i, spread((int) Mem.word(hashes, Mem.word(rows, i))));
        long places = Columns.sequence(scratch, 0, count);
        int passed = BloomFilter.screen(filter.address(), filter.size(), spread, places, count, places);
        for (int i = 0; i < passed; i++) Mem.setWord(rows, i, Mem.word(rows, Mem.word(places, i)));
        return passed;
    }
}
