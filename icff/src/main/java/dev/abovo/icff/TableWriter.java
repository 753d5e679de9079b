package dev.abovo.icff;

import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowStore;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the blocks of one sorted table as they come, and its index after them. What the index needs may wait on disk. */
final class TableWriter implements AutoCloseable {
    private static final int BITS_PER_KEY = 10;

    /** A search may pass the filters of many appended generations, and their false alarms add up. */
    private static final int APPENDED_BITS_PER_KEY = 16;

    private final Appender target;
    private final boolean appended;
    private final Grant grant;
    private final long filterMemory;
    private final RowStore store;
    private final long start;
    private final List<Page> entries = new ArrayList<>();
    private final List<Page> lastKeys = new ArrayList<>();
    private final List<Page> hashes = new ArrayList<>();
    private byte[] firstKey = {};
    private byte[] lastKey = {};
    private long rows;
    private long keys;
    private long keyBytes;
    private int blocks;

    TableWriter(Appender target, boolean appended, Ledger ledger, long memory, SpillArea area) {
        this.target = target;
        this.appended = appended;
        grant = ledger.grant(memory / 2);
        filterMemory = Math.max(4096, memory / 2) & -BloomFilter.BUCKET;
        store = new RowStore(grant, area);
        start = target.position();
    }

    /** Returns the number that the first of the blocks has in the table. */
    int append(EncodedBlocks more, Scratch scratch) {
        target.append(more.bytes(), more.length());
        entries.add(store.add(Columns.filled(scratch, more.entries(), 1), 1));
        lastKeys.add(store.add(more.lastKeys(), more.count()));
        hashes.add(store.add(Columns.filled(scratch, more.hashes(), 1), 1));
        if (blocks == 0) firstKey = Text.bytes(Mem.word(more.lastKeys(), 0));
        lastKey = Text.bytes(Mem.word(more.lastKeys(), more.count() - 1));
        rows += more.rows();
        keys += Text.length(more.hashes()) / 8;
        keyBytes += Columns.totalLength(more.lastKeys(), more.count());
        blocks = Math.addExact(blocks, more.count());
        return blocks - more.count();
    }

    GenerationFooter.Section finish() {
        long position = target.position();
        int differing = Arrays.mismatch(firstKey, lastKey);
        int shared = differing < 0 ? firstKey.length : differing;
        long filterBytes = BloomFilter.bytesFor(keys, appended ? APPENDED_BITS_PER_KEY : BITS_PER_KEY);
        int checksum = target.checksumOf(() -> {
            try (Scratch scratch = new Scratch(grant)) {
                target.append(new byte[(int) (-position & BloomFilter.BUCKET - 1)]);
                writeFilter(scratch, filterBytes);
                writeHeads(scratch, shared);
                writeEntries(scratch, position);
                writeKeys(scratch);
                if (appended) writeFingerprints(scratch);
            }
        });
        return new GenerationFooter.Section(
                position, rows, blocks, shared, keyBytes, filterBytes, appended ? keys : 0, checksum);
    }

    /** A filter that is larger than memory is made a slice at a time. */
    private void writeFilter(Scratch scratch, long bytes) {
        try (Block slice = grant.allocate(Math.min(bytes, filterMemory))) {
            for (long from = 0; from < bytes; from += slice.size()) {
                slice.zeroed();
                for (Page page : hashes) {
                    fill(slice, from, bytes, Mem.word(store.load(page, scratch), 0));
                    scratch.reset();
                }
                target.append(slice.address(), Math.min(slice.size(), bytes - from));
            }
        }
    }

    private static void fill(Block slice, long from, long bytes, long hashText) {
        long column = Text.address(hashText);
        for (int i = 0; i < Text.length(hashText) / 8; i++) {
            long hash = Mem.word(column, i);
            long offset = BloomFilter.offset(hash, bytes) - from;
            if (Long.compareUnsigned(offset, slice.size()) < 0) BloomFilter.add(slice.address() + offset, hash);
        }
    }

    private void writeHeads(Scratch scratch, int shared) {
        for (Page page : lastKeys) {
            long column = store.load(page, scratch);
            for (int i = 0; i < page.rows(); i++) Mem.setWord(column, i, SortedTable.head(Mem.word(column, i), shared));
            target.append(column, 8L * page.rows());
            scratch.reset();
        }
    }

    private void writeEntries(Scratch scratch, long end) {
        long position = start;
        long keyOffset = 0;
        for (int page = 0; page < entries.size(); page++, scratch.reset()) {
            int count = lastKeys.get(page).rows();
            long column = store.load(lastKeys.get(page), scratch);
            long from = Text.address(Mem.word(store.load(entries.get(page), scratch), 0));
            long written = scratch.allocate((long) SortedTable.ENTRY * count);
            for (int i = 0; i < count; i++, from += EncodedBlocks.ENTRY) {
                putEntry(written + (long) SortedTable.ENTRY * i, position, keyOffset, Mem.getLong(from + 4));
                position += Mem.getInt(from);
                keyOffset += Text.length(Mem.word(column, i));
            }
            target.append(written, (long) SortedTable.ENTRY * count);
        }
        long last = scratch.allocate(SortedTable.ENTRY);
        putEntry(last, end, keyOffset, 0);
        target.append(last, SortedTable.ENTRY);
    }

    private static void putEntry(long entry, long position, long keyOffset, long lengthAndChecksum) {
        Mem.putLong(entry, position);
        Mem.putLong(entry + 8, keyOffset);
        Mem.putLong(entry + 16, lengthAndChecksum);
    }

    private void writeKeys(Scratch scratch) {
        for (Page page : lastKeys) {
            long column = store.load(page, scratch);
            long joined = scratch.allocate(page.length());
            long at = joined;
            for (int i = 0; i < page.rows(); i++) {
                long key = Mem.word(column, i);
                Mem.copy(Text.address(key), at, Text.length(key));
                at += Text.length(key);
            }
            target.append(joined, at - joined);
            scratch.reset();
        }
    }

    private void writeFingerprints(Scratch scratch) {
        for (Page page : hashes) {
            long text = Mem.word(store.load(page, scratch), 0);
            int count = Text.length(text) / 8;
            long prints = scratch.allocate(4L * count);
            for (int i = 0; i < count; i++) Mem.putInt(prints + 4L * i, (int) Mem.word(Text.address(text), i));
            target.append(prints, 4L * count);
            scratch.reset();
        }
    }

    @Override
    public void close() {
        store.close();
        grant.close();
    }
}
