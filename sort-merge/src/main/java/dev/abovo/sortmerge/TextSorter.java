package dev.abovo.sortmerge;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import java.util.Arrays;

/**
 * Sorts a column of distinct texts, none a prefix of another, by radix on eight bytes at a time. Each pass uses only
 * the bits in which its texts differ. Input that is nearly in order is mended instead.
 */
public final class TextSorter {
    /** The working memory for each text. */
    public static final int BYTES_PER_TEXT = 32;

    // An entry is the next eight bytes of a text, big-endian, and then the text.
    private static final int ENTRY = 16;
    private static final int MAX_BITS = 13;
    private static final int MAX_BITS_OUT_OF_CACHE = 10;
    private static final int FEW = 24;

    private int[] counts = new int[0];
    private long toSpare;
    private long least;
    private long greatest;
    private int largestSize;

    /** The bucket of a prefix: the top of its varying bits, counted from the lowest prefix's. */
    private record Digit(long varying, long lowest, int shift) {
        int of(long prefix) {
            return (int) ((Long.compress(prefix, varying) - lowest) >>> shift);
        }
    }

    public void sort(long texts, int count, long workspace) {
        if (count < 2) return;
        int kept = keepOrdered(texts, count, workspace + 24L * count);
        int strays = count - kept;
        if (strays == 0) return;
        toSpare = (long) ENTRY * strays;
        long end = workspace + toSpare;
        for (int i = 0; i < strays; i++) {
            long text = Mem.word(texts, kept + i);
            Mem.putLong(workspace + (long) ENTRY * i, prefix(text, 0));
            Mem.putLong(workspace + (long) ENTRY * i + 8, text);
        }
        sort(workspace, end, 0, 0);
        for (int to = count - 1; end > workspace; to--) {
            long stray = Mem.getLong(end - 8);
            if (kept > 0 && Text.compare(Mem.word(texts, kept - 1), stray) > 0) {
                Mem.setWord(texts, to, Mem.word(texts, --kept));
            } else {
                Mem.setWord(texts, to, stray);
                end -= ENTRY;
            }
        }
    }

    /**
     * Moves an ascending subsequence to the front, by setting aside both texts of each descent, and returns its length.
     * Gives up, returning zero, once more than a quarter are set aside.
     */
    private static int keepOrdered(long texts, int count, long aside) {
        int kept = 0;
        int strays = 0;
        int seen = 0;
        for (; seen < count && strays <= FEW + seen / 4; seen++) {
            long text = Mem.word(texts, seen);
            if (kept > 0 && Text.compare(Mem.word(texts, kept - 1), text) > 0) {
                Mem.setWord(aside, strays++, Mem.word(texts, --kept));
                Mem.setWord(aside, strays++, text);
            } else {
                Mem.setWord(texts, kept++, text);
            }
        }
        Mem.copy(aside, texts + 8L * kept, 8L * strays);
        return seen == count ? kept : 0;
    }

    private static long prefix(long text, int depth) {
        return Long.reverseBytes(Mem.getLong(Text.address(text) + depth));
    }

    /** Recurses into all buckets but the largest, so that the stack stays shallow. */
    private void sort(long start, long stop, int startDepth, int firstCount) {
        long from = start;
        long to = stop;
        int depth = startDepth;
        while (to - from > FEW * ENTRY) {
            long varying = varyingBits(from, to);
            if (varying == 0) {
                depth += 8;
                reload(from, to, depth);
                continue;
            }
            int entries = (int) ((to - from) / ENTRY);
            int bits = entries > 1 << MAX_BITS
                    ? MAX_BITS_OUT_OF_CACHE
                    : Math.min(MAX_BITS, 33 - Integer.numberOfLeadingZeros(entries));
            long lowest = Long.compress(least, varying);
            long range = Long.compress(greatest, varying) - lowest;
            Digit digit = new Digit(varying, lowest, Math.max(0, 64 - Long.numberOfLeadingZeros(range) - bits));
            int endCount = firstCount + digit.of(greatest) + 1;
            if (endCount > counts.length) counts = Arrays.copyOf(counts, endCount + 256);
            count(from, to, digit, firstCount, endCount);
            int largest = accumulate(firstCount, endCount);
            scatter(from, to, digit, firstCount);
            if (largestSize <= FEW) break;
            long base = from;
            long bucketStart = from;
            long unsorted = from;
            long end = to;
            to = from;
            for (int bucket = firstCount; bucket < endCount; bucket++) {
                long bucketEnd = base + (long) ENTRY * counts[bucket];
                if (bucketEnd - bucketStart > FEW * ENTRY) {
                    insertionSort(unsorted, bucketStart);
                    unsorted = bucketEnd;
                    if (bucket == largest) {
                        from = bucketStart;
                        to = bucketEnd;
                    } else {
                        sort(bucketStart, bucketEnd, depth, endCount);
                    }
                }
                bucketStart = bucketEnd;
            }
            insertionSort(unsorted, end);
        }
        insertionSort(from, to);
    }

    /** The bits in which the entries differ. Notes their least and greatest too. */
    private long varyingBits(long from, long to) {
        long first = Mem.getLong(from);
        long varying = 0;
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (long at = from; at < to; at += ENTRY) {
            long prefix = Mem.getLong(at);
            varying |= prefix ^ first;
            low = Math.min(low, prefix ^ Long.MIN_VALUE);
            high = Math.max(high, prefix ^ Long.MIN_VALUE);
        }
        least = low ^ Long.MIN_VALUE;
        greatest = high ^ Long.MIN_VALUE;
        return varying;
    }

    private static void reload(long from, long to, int depth) {
        for (long at = from; at < to; at += ENTRY) Mem.putLong(at, prefix(Mem.getLong(at + 8), depth));
    }

    private void count(long from, long to, Digit digit, int firstCount, int endCount) {
        int[] sizes = counts;
        Arrays.fill(sizes, firstCount, endCount, 0);
        for (long at = from; at < to; at += ENTRY) sizes[firstCount + digit.of(Mem.getLong(at))]++;
    }

    /** Turns sizes into starts, and returns the largest bucket. */
    private int accumulate(int firstCount, int endCount) {
        int total = 0;
        long largest = 0;
        for (int bucket = firstCount; bucket < endCount; bucket++) {
            int size = counts[bucket];
            largest = Math.max(largest, (long) size << 32 | bucket);
            counts[bucket] = total;
            total += size;
        }
        largestSize = (int) (largest >>> 32);
        return (int) largest;
    }

    private void scatter(long from, long to, Digit digit, int firstCount) {
        int[] next = counts;
        long spare = from + toSpare;
        for (long at = from; at < to; at += ENTRY) {
            long prefix = Mem.getLong(at);
            long target = spare + (long) ENTRY * next[firstCount + digit.of(prefix)]++;
            Mem.putLong(target, prefix);
            Mem.putLong(target + 8, Mem.getLong(at + 8));
        }
        Mem.copy(spare, from, to - from);
    }

    private static void insertionSort(long from, long to) {
        for (long next = from + ENTRY; next < to; next += ENTRY) {
            long prefix = Mem.getLong(next);
            long text = Mem.getLong(next + 8);
            long at = next;
            for (; at > from; at -= ENTRY) {
                long earlier = Mem.getLong(at - ENTRY);
                if (Long.compareUnsigned(earlier, prefix) < 0) break;
                long earlierText = Mem.getLong(at - 8);
                if (earlier == prefix && Text.compare(earlierText, text) < 0) break;
                Mem.putLong(at, earlier);
                Mem.putLong(at + 8, earlierText);
            }
            Mem.putLong(at, prefix);
            Mem.putLong(at + 8, text);
        }
    }
}
