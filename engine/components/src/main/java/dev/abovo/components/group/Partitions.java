package dev.abovo.components.group;

import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Rows dealt by some bits of their hash, so that each partition can later be grouped in a table that fits the cache.
 * One worker fills it; when its memory is used up, it writes all that it holds to disk, a partition at a time.
 */
final class Partitions implements AutoCloseable {
    private static final int MIN_CHUNK = 1 << 10;

    private final Grant grant;
    private final SpillFile file;
    private final long memory;
    private final int shift;
    private final int maxChunk;
    private final Scratch chunks;
    private final List<List<Page>> pages = new ArrayList<>();

    // For each partition: its open chunk, the rows in that, and its bytes in all.
    private final long[] starts;
    private final long[] cursors;
    private final long[] limits;
    private final int[] rows;
    private final long[] bytes;

    private final AtomicLong unused;
    private long counted;

    /**
     * Deals by {@code bits} bits of the hash, after its first {@code usedBits}.
     *
     * @param unused what is left of the memory of all workers together, so that one that does more of the work may hold more
     */
    Partitions(Grant grant, SpillFile file, long memory, AtomicLong unused, int usedBits, int bits) {
        this.unused = unused;
        this.grant = grant;
        this.file = file;
        this.memory = memory;
        int count = 1 << bits;
        shift = 64 - usedBits - bits;
        maxChunk = Math.clamp(memory / count / 8, MIN_CHUNK, 64 << 10);
        chunks = new Scratch(grant, memory >= 8L * Ledger.HUGE_PAGE ? Ledger.SLAB : 64 << 10);
        for (int i = 0; i < count; i++) pages.add(new ArrayList<>());
        starts = new long[count];
        cursors = new long[count];
        limits = new long[count];
        rows = new int[count];
        bytes = new long[count];
    }

    /** As many bits as leave each partition a few chunks of the memory. */
    static int bitsFor(long memory) {
        return Math.clamp(63 - Long.numberOfLeadingZeros(memory >> 14), 3, 9);
    }

    /** The page size that a spill will reach. */
    static long pageBytes(long memory) {
        return memory >> bitsFor(memory);
    }

    /** Loads the lines that the next few rows of each partition will fill, so that those cache misses overlap. */
    private void touchAhead() {
        long sum = 0;
        for (int partition = 0; partition < cursors.length; partition++) {
            long at = cursors[partition];
            if (at + 256 < limits[partition])
                sum += Mem.getByte(at + 64) + Mem.getByte(at + 128) + Mem.getByte(at + 192) + Mem.getByte(at + 256);
        }
        Columns.keep(sum);
    }

    void add(long hashes, long texts, int count) {
        int step = 4 * cursors.length;
        for (int from = 0; from < count; from += step) {
            int rows = Math.min(step, count - from);
            if (rows > cursors.length) touchAhead();
            append(hashes + 8L * from, texts + 8L * from, rows);
        }
    }

    private void append(long hashes, long texts, int count) {
        for (int row = 0; row < count; row++) {
            int partition = (int) (Mem.word(hashes, row) >>> shift) & (cursors.length - 1);
            long text = Mem.word(texts, row);
            if (cursors[partition] + Text.length(text) > limits[partition] - Mem.SLACK)
                newChunk(partition, Text.length(text) + Mem.SLACK);
            cursors[partition] = Rows.append(cursors[partition], text);
            rows[partition]++;
        }
    }

    private void newChunk(int partition, int needed) {
        long left = chunks.used() == counted ? unused.get() : unused.addAndGet(counted - chunks.used());
        counted = chunks.used();
        if (left < 0 && counted > memory / 4) spill();
        seal(partition);
        long size = Math.max(needed, Math.clamp(bytes[partition] / 8, MIN_CHUNK, maxChunk));
        cursors[partition] = starts[partition] = chunks.allocate(size);
        limits[partition] = starts[partition] + size;
    }

    private void seal(int partition) {
        if (rows[partition] > 0)
            pages.get(partition)
                    .add(Page.resident(
                            starts[partition], (int) (cursors[partition] - starts[partition]), rows[partition]));
        bytes[partition] += cursors[partition] - starts[partition];
        starts[partition] = cursors[partition] = limits[partition] = 0;
        rows[partition] = 0;
    }

    private void spill() {
        int pageBytes = Math.clamp(memory / 16, 16 << 10, 256 << 10);
        try (SpillFile.Writer writer =
                        file.writer(grant, Math.clamp(memory / 16, pageBytes, Ledger.SLAB - 2 * Disk.SECTOR));
                Block buffer = grant.allocate(pageBytes)) {
            for (int partition = 0; partition < cursors.length; partition++) {
                seal(partition);
                pages.set(partition, spill(pages.get(partition), writer, buffer));
            }
            writer.flush();
        }
        chunks.close();
    }

    /** Joins a partition's chunks into pages as large as the buffer. */
    private List<Page> spill(List<Page> held, SpillFile.Writer writer, Block buffer) {
        List<Page> written = new ArrayList<>();
        int filled = 0;
        int count = 0;
        for (Page page : held) {
            if (!page.isResident() || page.length() > buffer.size()) {
                written.add(page.isResident() ? writer.write(file.read(page, 0), page.length(), page.rows()) : page);
                continue;
            }
            if (filled + page.length() > buffer.size()) {
                written.add(writer.write(buffer.address(), filled, count));
                filled = count = 0;
            }
            Mem.copy(file.read(page, 0), buffer.address() + filled, page.length());
            filled += page.length();
            count += page.rows();
        }
        if (count > 0) written.add(writer.write(buffer.address(), filled, count));
        return written;
    }

    /** All that it has been given. */
    long bytes() {
        long total = 0;
        for (int partition = 0; partition < bytes.length; partition++)
            total += bytes[partition] + cursors[partition] - starts[partition];
        return total;
    }

    /** The pages of a partition, once no more rows will come. */
    List<Page> pages(int partition) {
        seal(partition);
        return pages.get(partition);
    }

    @Override
    public void close() {
        chunks.close();
    }
}
