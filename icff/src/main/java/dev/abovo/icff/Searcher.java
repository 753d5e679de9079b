package dev.abovo.icff;

import dev.abovo.memory.Buckets;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.sortmerge.Keys;
import dev.abovo.sortmerge.PartitionHash;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches a file by one of its keys, from any number of threads. Matches come from the newest generation first. */
public final class Searcher {
    /** The generations that may hold a key, of which all but the {@code firsts} at the end were appended. */
    private record Shard(
            List<Generation> generations,
            int firsts,
            @Nullable SharedFilter filter) {}

    private final Icff file;
    private final int key;
    private final BlockCache cache;
    private final long firstNumber;
    private final List<Shard> shards = new ArrayList<>();
    private final long indexBytes;

    /** The index is mapped, and counts against the cache's grant if it takes no more than half of what that has left. */
    public Searcher(Icff file, int key, BlockCache cache) {
        this.file = file.withChecked(key);
        if (key > 0) file.withChecked(0);
        this.key = key;
        this.cache = cache;
        firstNumber = cache.reserve(file.blocks());
        indexBytes = file.generations().stream()
                .mapToLong(generation -> generation.table(key).indexBytes())
                .sum();
        cache.grant().tryRefer(indexBytes, indexBytes);
        if (key > 0) addShard(file.generations(), file.depth());
        for (int partition = 0; key == 0 && partition < file.depth(); partition++)
            addShard(file.generations(partition), 1);
    }

    private void addShard(List<Generation> generations, int firsts) {
        List<SortedTable> appended = generations.subList(0, generations.size() - firsts).stream()
                .map(generation -> generation.table(key))
                .toList();
        shards.add(new Shard(generations, firsts, SharedFilter.over(appended, cache.grant())));
    }

    public Icff file() {
        return file;
    }

    public long indexBytes() {
        return indexBytes;
    }

    /**
     * Searches for a column of normalised keys. A row's first match is copied to the scratch and put in {@code records}.
     * Its word in {@code counts}, which must be zero, becomes the number of matches or, unless {@code counted}, at most one.
     */
    public void find(Scratch scratch, long keys, int rows, long records, long counts, boolean counted) {
        if (rows == 0) return;
        long hashes = Keys.hashes(scratch, keys, rows, -1);
        // The buffers stay out of the caller's scratch, which may see thousands of small searches before it is reset.
        try (Scratch buffers = new Scratch(cache.grant(), 2 * EncodedBlocks.BYTES);
                BlockCache.Reader reader = cache.new Reader(buffers, firstNumber)) {
            BatchProbe probe = new BatchProbe(scratch, reader, keys, records, counts, counted);
            if (shards.size() == 1) {
                find(scratch, shards.getFirst(), probe, hashes, Columns.sequence(scratch, 0, rows), rows);
                return;
            }
            Buckets buckets = Buckets.of(scratch, PartitionHash.of(scratch, keys, rows, shards.size()), rows);
            buckets.forEach((shard, from, to) ->
                    find(scratch, shards.get(shard), probe, hashes, buckets.rows() + 8L * from, to - from));
        }
    }

    private void find(Scratch scratch, Shard shard, BatchProbe probe, long hashes, long rows, int count) {
        long likely = scratch.column(count);
        int appended = shard.generations().size() - shard.firsts();
        long open = scratch.column(count);
        Mem.copy(rows, open, 8L * count);
        int left = shard.filter() == null ? count : shard.filter().narrow(scratch, hashes, open, count);
        for (int i = 0; i < shard.generations().size(); i++) {
            if (i == appended) {
                open = rows;
                left = count;
            }
            left = probe.unanswered(open, left);
            Generation generation = shard.generations().get(i);
            int passed = generation.table(key).screen(hashes, open, left, likely);
            if (passed > 0) probe.search(generation, key, likely, passed);
        }
    }

    /** The rows with one key. The cursor's memory is in the scratch. */
    public IcffCursor matching(Scratch scratch, long wanted) {
        long hash = Keys.hash(wanted);
        int shard = (int) Mem.word(PartitionHash.of(scratch, Columns.filled(scratch, wanted, 1), 1, shards.size()), 0);
        List<Generation> likely = new ArrayList<>();
        for (Generation generation : shards.get(shard).generations()) {
            if (generation.table(key).mayHold(hash)) likely.add(generation);
        }
        return cursor(scratch, likely, wanted, wanted);
    }

    /** The rows from one key up to another, or to the last that starts with it, in the order of their keys. */
    public IcffCursor between(Scratch scratch, long low, long high) {
        return cursor(scratch, file.generations(), low, high);
    }

    IcffCursor cursor(Scratch scratch, List<Generation> generations, long low, long high) {
        return new IcffCursor(scratch, cache.new Reader(scratch, firstNumber), generations, key, low, high);
    }
}
