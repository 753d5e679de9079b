package dev.abovo.icff;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;

/** A Bloom filter in buckets of 32 bytes, so that a test costs one cache miss. A hash sets a bit in each eighth of its bucket. */
final class BloomFilter {
    static final int BUCKET = 32;

    private static final long MIX = 0x9FB21C651E98DF25L;

    private BloomFilter() {}

    static long bytesFor(long keys, int bitsPerKey) {
        return BUCKET * Math.max(1, Math.ceilDiv(keys * bitsPerKey, 8L * BUCKET));
    }

    /** Where a hash's bucket lies in a filter of this size. */
    static long offset(long hash, long bytes) {
        return Math.unsignedMultiplyHigh(hash, bytes) & -BUCKET;
    }

    private static long bits(long mixed, int word) {
        return 1L << (mixed >>> 59 - 10 * word & 31) | 1L << 32 + (mixed >>> 54 - 10 * word & 31);
    }

    static void add(long bucket, long hash) {
        long mixed = hash * MIX;
        Mem.setWord(bucket, 0, Mem.word(bucket, 0) | bits(mixed, 0));
        Mem.setWord(bucket, 1, Mem.word(bucket, 1) | bits(mixed, 1));
        Mem.setWord(bucket, 2, Mem.word(bucket, 2) | bits(mixed, 2));
        Mem.setWord(bucket, 3, Mem.word(bucket, 3) | bits(mixed, 3));
    }

    /** Adds some rows of a column, few enough that their buckets stay in cache once touched. */
    static void addAll(long filter, long bytes, long hashes, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) sum += Mem.getLong(filter + offset(Mem.word(hashes, i), bytes));
        Columns.keep(sum);
        for (int i = from; i < to; i++) add(filter + offset(Mem.word(hashes, i), bytes), Mem.word(hashes, i));
    }

    /** One if the filter may hold the hash, and else zero. */
    static int test(long filter, long bytes, long hash) {
        long bucket = filter + offset(hash, bytes);
        long mixed = hash * MIX;
        long missing = bits(mixed, 0) & ~Mem.word(bucket, 0)
                | bits(mixed, 1) & ~Mem.word(bucket, 1)
                | bits(mixed, 2) & ~Mem.word(bucket, 2)
                | bits(mixed, 3) & ~Mem.word(bucket, 3);
        return (int) (~(missing | -missing) >>> 63);
    }

    /** Writes to {@code kept} those of some row numbers whose hashes the filter may hold, and returns their count. */
    static int screen(long filter, long bytes, long hashes, long rows, int count, long kept) {
        int passed = 0;
        for (int from = 0; from < count; from += Columns.TOUCH_AHEAD) {
            int to = Math.min(count, from + Columns.TOUCH_AHEAD);
            touch(filter, bytes, hashes, rows, from, to);
            for (int i = from; i < to; i++) {
                long row = Mem.word(rows, i);
                Mem.setWord(kept, passed, row);
                passed += test(filter, bytes, Mem.word(hashes, row));
            }
        }
        return passed;
    }

    /** A loop this short has many cache misses under way at once. */
    private static void touch(long filter, long bytes, long hashes, long rows, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) sum += Mem.getLong(filter + offset(Mem.word(hashes, Mem.word(rows, i)), bytes));
        Columns.keep(sum);
    }
}
