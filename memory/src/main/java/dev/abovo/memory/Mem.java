package dev.abovo.memory;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.CRC32C;
import org.agrona.UnsafeApi;

/**
 * All raw memory access, at absolute addresses and little-endian.
 *
 * <p>Every region is followed by {@link #SLACK} usable bytes, so kernels may load whole words past the end of a value.
 * With {@code -Dabovo.checked=true}, as in the tests, each access must fall inside a live region.
 */
public final class Mem {
    public static final int SLACK = 64;

    private static final long ARRAY_START = UnsafeApi.arrayBaseOffset(byte[].class);
    private static final boolean CHECKED = Boolean.getBoolean("abovo.checked");
    private static final NavigableMap<Long, Long> REGION_ENDS = new ConcurrentSkipListMap<>();

    @SuppressWarnings({"FieldCanBeFinal", "NonFinalStaticField"})
    private static long loopStride = 32;

    private Mem() {}

    public static byte getByte(long address) {
        if (CHECKED) check(address, 1);
        return UnsafeApi.getByte(address);
    }

    public static int getUnsignedByte(long address) {
        return getByte(address) & 0xFF;
    }

    public static short getShort(long address) {
        if (CHECKED) check(address, 2);
        return UnsafeApi.getShort(address);
    }

    public static int getInt(long address) {
        if (CHECKED) check(address, 4);
        return UnsafeApi.getInt(address);
    }

    public static long getLong(long address) {
        if (CHECKED) check(address, 8);
        return UnsafeApi.getLong(address);
    }

    public static void putByte(long address, int value) {
        if (CHECKED) check(address, 1);
        UnsafeApi.putByte(address, (byte) value);
    }

    public static void putShort(long address, int value) {
        if (CHECKED) check(address, 2);
        UnsafeApi.putShort(address, (short) value);
    }

    public static void putInt(long address, int value) {
        if (CHECKED) check(address, 4);
        UnsafeApi.putInt(address, value);
    }

    public static void putLong(long address, long value) {
        if (CHECKED) check(address, 8);
        UnsafeApi.putLong(address, value);
    }

    /** The word in one row of a column. */
    public static long word(long column, long row) {
        if (CHECKED) check(column + (row << 3), 8);
        return UnsafeApi.getLong(column + (row << 3));
    }

    public static void setWord(long column, long row, long word) {
        if (CHECKED) check(column + (row << 3), 8);
        UnsafeApi.putLong(column + (row << 3), word);
    }

    /** Atomically sets a word that is zero; false if it is not. */
    public static boolean claimWord(long column, long row, long word) {
        if (CHECKED) check(column + (row << 3), 8);
        return UnsafeApi.compareAndSetLong(null, column + (row << 3), 0, word);
    }

    /** Copies exactly {@code length} bytes; the ranges may overlap. */
    public static void copy(long from, long to, long length) {
        if (CHECKED && length > 0) {
            check(from, length);
            check(to, length);
        }
        UnsafeApi.copyMemory(from, to, length);
    }

    /** A faster {@link #copy} for short values, which copies sixteen bytes even of a shorter one. */
    public static void copyLoosely(long from, long to, int length) {
        copySixteen(from, to);
        if (length > 16) copyRest(from, to, length);
    }

    /**
     * Copies a value that is no longer than a bound of at most {@link #SLACK}, and junk up to the next sixteen bytes of
     * that bound. With one bound for a whole column, no branch depends on the data.
     */
    public static void copyUpTo(long from, long to, long bound) {
        copySixteen(from, to);
        if (bound <= 16) return;
        copySixteen(from + 16, to + 16);
        if (bound <= 32) return;
        copySixteen(from + 32, to + 32);
        if (bound > 48) copySixteen(from + 48, to + 48);
    }

    private static void copySixteen(long from, long to) {
        putLong(to, getLong(from));
        putLong(to + 8, getLong(from + 8));
    }

    private static void copyRest(long from, long to, int length) {
        if (length > 256) {
            copy(from, to, length);
            return;
        }
        // Reading past the end could miss the cache, so the last piece overlaps the one before.
        long last = length - 16L;
        // A stride that the JIT cannot see spares this short loop the set-up of an unrolled one.
        for (long at = 16; at < last; at += loopStride) {
            copySixteen(from + at, to + at);
            long next = Math.min(at + 16, last);
            copySixteen(from + next, to + next);
        }
        copySixteen(from + last, to + last);
    }

    public static void fill(long address, long length, int value) {
        if (CHECKED && length > 0) check(address, length);
        UnsafeApi.setMemory(address, length, (byte) value);
    }

    public static byte[] read(long address, int length) {
        byte[] bytes = new byte[length];
        if (CHECKED && length > 0) check(address, length);
        UnsafeApi.copyMemory(null, address, bytes, ARRAY_START, length);
        return bytes;
    }

    public static void write(byte[] bytes, long address) {
        if (CHECKED && bytes.length > 0) check(address, bytes.length);
        UnsafeApi.copyMemory(bytes, ARRAY_START, null, address, bytes.length);
    }

    /** The CRC-32C of some bytes. */
    public static int checksum(long address, int length) {
        CRC32C crc = new CRC32C();
        crc.update(segment(address, length).asByteBuffer());
        return (int) crc.getValue();
    }

    /** A view for the libraries that take segments or buffers. */
    public static MemorySegment segment(long address, long length) {
        if (CHECKED && length > 0) check(address, length);
        return MemorySegment.ofAddress(address).reinterpret(length);
    }

    static void opened(long address, long length) {
        if (!CHECKED) return;
        // Constants are freed by the collector, which does not say so.
        REGION_ENDS.subMap(address, address + length).clear();
        REGION_ENDS.put(address, address + length);
    }

    static void closed(long address) {
        if (CHECKED) REGION_ENDS.remove(address);
    }

    private static void check(long address, long length) {
        Map.Entry<Long, Long> region = REGION_ENDS.floorEntry(address);
        if (region == null || length < 0 || address + length > region.getValue()) {
            throw new IndexOutOfBoundsException(length + " bytes at 0x" + Long.toHexString(address));
        }
    }
}
