package dev.abovo.icff;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import java.util.List;

/** The records of one append, or of several that were consolidated, in one partition. */
public final class Generation {
    private final int partition;
    private final Vintage vintage;
    private final long bytes;
    private final List<SortedTable> tables;

    Generation(int partition, Vintage vintage, long bytes, List<SortedTable> tables) {
        this.partition = partition;
        this.vintage = vintage;
        this.bytes = bytes;
        this.tables = tables;
    }

    public int partition() {
        return partition;
    }

    public Vintage vintage() {
        return vintage;
    }

    public long bytes() {
        return bytes;
    }

    public long records() {
        return table(0).rows();
    }

    public int blocks() {
        return table(0).blocks();
    }

    public long indexBytes() {
        return tables.stream().mapToLong(SortedTable::indexBytes).sum();
    }

    /** The table of the primary key is number zero. */
    SortedTable table(int key) {
        return tables.get(key);
    }

    /** The length of a block's keys and records. */
    public int length(int block) {
        return table(0).length(block);
    }

    public int storedLength(int block) {
        return table(0).storedLength(block);
    }

    /** A column of texts, and its size. */
    public record Records(long column, int count) {}

    /** The records of some blocks. */
    public Records read(Scratch scratch, int from, int to) {
        long length = 0;
        int longest = 0;
        for (int block = from; block < to; block++) {
            length += length(block);
            longest = Math.max(longest, length(block));
        }
        long buffer = scratch.allocate(longest);
        long start = scratch.allocate(length);
        long end = start;
        for (int block = from; block < to; end += length(block++)) table(0).decode(block, buffer, end);
        int count = 0;
        for (long at = start; at < end; at = Rows.skip(Rows.skip(at))) count++;
        long column = scratch.column(count);
        long at = start;
        for (int row = 0; row < count; row++, at = Rows.skip(at)) {
            at = Rows.skip(at);
            Mem.setWord(column, row, Rows.at(scratch, at));
        }
        return new Records(column, count);
    }
}
