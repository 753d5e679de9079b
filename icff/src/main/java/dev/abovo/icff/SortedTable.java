package dev.abovo.icff;

import dev.abovo.memory.Lz4;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.zip.CRC32C;

/** One sorted table of a generation, in a mapped file: its filter, its index of blocks, and the blocks themselves. */
final class SortedTable {
    /** A block's position, the offset of its last key, its length and its checksum. */
    static final int ENTRY = 24;

    private final String name;
    private final long file;
    private final GenerationFooter.Section section;
    private final long firstBlock;
    private final long filter;
    private final long heads;
    private final long entries;
    private final long keys;
    private final long fingerprints;

    /** {@code firstBlock} is the count of the blocks in the file's other tables so far. */
    SortedTable(String name, long file, GenerationFooter.Section section, long firstBlock) {
        this.name = name;
        this.file = file;
        this.section = section;
        this.firstBlock = firstBlock;
        filter = file + (section.position() + BloomFilter.BUCKET - 1 & -BloomFilter.BUCKET);
        heads = filter + section.filterBytes();
        entries = heads + 8L * section.blocks();
        keys = entries + ENTRY * (section.blocks() + 1L);
        fingerprints = keys + section.keyBytes();
    }

    /** Sixty-three bits of a key, from a byte on, which order as it does. */
    static long head(long key, int from) {
        return Long.reverseBytes(Text.head(Text.address(key) + from, Math.min(8, Text.length(key) - from))) >>> 1;
    }

    int blocks() {
        return section.blocks();
    }

    long rows() {
        return section.rows();
    }

    long firstBlock() {
        return firstBlock;
    }

    /** The bytes that searches keep coming back to. */
    long indexBytes() {
        return fingerprints - filter;
    }

    /** The address of the low half of each distinct key's hash; only appended generations have them. */
    long fingerprints() {
        return fingerprints;
    }

    long fingerprintCount() {
        return section.fingerprints();
    }

    void checkIndex() {
        CRC32C crc = new CRC32C();
        long start = file + section.position();
        Appender.update(crc, start, fingerprints + 4 * section.fingerprints() - start);
        if ((int) crc.getValue() != section.checksum())
            throw Icff.damaged(name, "the index at offset " + section.position() + " fails its checksum");
    }

    boolean mayHold(long hash) {
        return BloomFilter.test(filter, section.filterBytes(), hash) != 0;
    }

    /** As {@link BloomFilter#screen}. */
    int screen(long hashes, long rows, int count, long kept) {
        return BloomFilter.screen(filter, section.filterBytes(), hashes, rows, count, kept);
    }

    /** The first block whose last key is not below this one, or {@link #blocks}. */
    int locate(long key) {
        long head = comparableHead(key);
        return locate(key, head, 0);
    }

    /** A key without the prefix that the blocks' last keys share is below or above them all. */
    private long comparableHead(long key) {
        int shared = section.sharedPrefix();
        int order = shared == 0 ? 0 : Text.compare(Text.address(key), Math.min(shared, Text.length(key)), keys, shared);
        return order == 0 ? head(key, shared) : order < 0 ? 0 : Long.MAX_VALUE;
    }

    private int locate(long key, long head, int from) {
        int low = from;
        for (int high = blocks(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (endsBelow(middle, key, head)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean endsBelow(int block, long key, long head) {
        long own = Mem.word(heads, block);
        return own != head ? own < head : compareLastKey(block, key) < 0;
    }

    int compareLastKey(int block, long key) {
        long offset = Mem.getLong(entry(block) + 8);
        return Text.compare(
                keys + offset, (int) (Mem.getLong(entry(block + 1) + 8) - offset), Text.address(key), Text.length(key));
    }

    /** As {@link #locate(long)} for some rows of a column. All take each step together, so that their cache misses overlap. */
    long locate(Scratch scratch, long probes, long rows, int count) {
        long wanted = scratch.column(count);
        long found = scratch.zeroed(8L * count);
        for (int i = 0; i < count; i++) Mem.setWord(wanted, i, comparableHead(Mem.word(probes, Mem.word(rows, i))));
        for (int left = blocks(); left > 1; left -= left / 2) halve(wanted, found, count, left / 2);
        for (int i = 0; i < count && blocks() > 0; i++) {
            long key = Mem.word(probes, Mem.word(rows, i));
            int block = (int) Mem.word(found, i);
            if (endsBelow(block, key, Mem.word(wanted, i)))
                Mem.setWord(found, i, locate(key, Mem.word(wanted, i), block + 1));
        }
        return found;
    }

    private void halve(long wanted, long found, int count, long half) {
        for (int i = 0; i < count; i++) {
            long base = Mem.word(found, i);
            Mem.setWord(found, i, base + (half & Mem.word(heads, base + half - 1) - Mem.word(wanted, i) >> 63));
        }
    }

    private long entry(int block) {
        return entries + (long) ENTRY * block;
    }

    int length(int block) {
        return Mem.getInt(entry(block) + 16);
    }

    int storedLength(int block) {
        return (int) (Mem.getLong(entry(block + 1)) - Mem.getLong(entry(block)));
    }

    /**
     * Checks a block and decodes it. It is first copied to a buffer, since only that read fails cleanly if the file has
     * been cut short.
     */
    void decode(int block, long buffer, long to) {
        long position = Mem.getLong(entry(block));
        int stored = storedLength(block);
        long copy = stored == length(block) ? to : buffer;
        Mem.copy(file + position, copy, stored);
        if (Mem.checksum(copy, stored) != Mem.getInt(entry(block) + 20))
            throw Icff.damaged(name, "the block at offset " + position + " fails its checksum");
        if (copy != to) Lz4.decompress(copy, stored, to, length(block));
    }
}
