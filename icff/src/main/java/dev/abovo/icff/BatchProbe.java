package dev.abovo.icff;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.Arrays;

/** One batch's searches of a generation. They go in the order of the blocks, so that each block is opened once. */
final class BatchProbe {
    private final Scratch scratch;
    private final BlockCache.Reader reader;
    private final long keys;
    private final long records;
    private final long counts;
    private final boolean counted;

    /** The columns are those of {@link Searcher#find}. */
    BatchProbe(Scratch scratch, BlockCache.Reader reader, long keys, long records, long counts, boolean counted) {
        this.scratch = scratch;
        this.reader = reader;
        this.keys = keys;
        this.records = records;
        this.counts = counts;
        this.counted = counted;
    }

    /** Keeps those of some row numbers that need a further search, and returns their count. */
    int unanswered(long rows, int count) {
        if (counted) return count;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long row = Mem.word(rows, i);
            Mem.setWord(rows, kept, row);
            kept += (int) (Mem.word(counts, row) - 1 >>> 63);
        }
        return kept;
    }

    void search(Generation generation, int key, long rows, int count) {
        SortedTable table = generation.table(key);
        long blocks = table.locate(scratch, keys, rows, count);
        long[] visits = new long[count];
        long sum = 0;
        for (int i = 0; i < count; i++) {
            visits[i] = Mem.word(blocks, i) << 32 | Mem.word(rows, i);
            sum += table.length((int) Mem.word(blocks, i));
        }
        Columns.keep(sum);
        Arrays.sort(visits);
        int firsts = 0;
        for (long visit : visits) {
            int row = (int) visit;
            boolean wasMatched = Mem.word(counts, row) != 0;
            int block = (int) (visit >>> 32);
            while (block < table.blocks() && scan(table, block, row)) block++;
            if (key > 0 && !wasMatched && Mem.word(counts, row) != 0) visits[firsts++] = row;
        }
        for (int i = 0; i < firsts; i++)
            Mem.setWord(records, visits[i], fetch(scratch, reader, generation, Mem.word(records, visits[i])));
    }

    /** Takes a row's matches from a block, and says whether the next block must be looked at too. */
    private boolean scan(SortedTable table, int block, int row) {
        long key = Mem.word(keys, row);
        long at = reader.open(table, block);
        long end = at + table.length(block);
        while (at < end && compare(at, key) < 0) at = Rows.skip(Rows.skip(at));
        for (; at < end; at = Rows.skip(Rows.skip(at))) {
            if (compare(at, key) != 0) return false;
            long before = Mem.word(counts, row);
            if (before == 0) Mem.setWord(records, row, Text.copy(scratch, Rows.at(scratch, Rows.skip(at))));
            Mem.setWord(counts, row, before + 1);
            if (!counted) return false;
        }
        return true;
    }

    /** Compares the key of the row at an address. */
    static int compare(long row, long key) {
        long start = row + Rows.headerBytes(Mem.getUnsignedByte(row));
        return Text.compare(start, (int) (Rows.skip(row) - start), Text.address(key), Text.length(key));
    }

    /** A copy of the record whose place a secondary table gave. */
    static long fetch(Scratch scratch, BlockCache.Reader reader, Generation generation, long payload) {
        long place = Text.head(Text.address(payload), GenerationWriter.PLACE_BYTES);
        long row = reader.open(generation.table(0), (int) (place >>> EncodedBlocks.OFFSET_BITS))
                + (place & EncodedBlocks.BYTES - 1);
        return Text.copy(scratch, Rows.at(scratch, Rows.skip(row)));
    }
}
