package dev.abovo.icff;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Lz4;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.sortmerge.Merger;
import dev.abovo.sortmerge.PartitionHash;
import dev.abovo.sortmerge.SortedRows;
import dev.abovo.sortmerge.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds a generation to a file, or to each partition of a multifile. Either {@link #add} rows in any order and then
 * {@link #finish}, or have {@link #writeSorted} take them in order.
 */
public final class GenerationWriter implements AutoCloseable {
    /** Makes the normalised keys of records, for the secondary key with this number, from one on. */
    public interface Indexer {
        Indexer NONE = (_, _, _, _) -> {
            throw new IllegalStateException("the file has no secondary key");
        };

        long keys(Scratch scratch, int key, long records, int rows);
    }

    /** A row's place, as a secondary table holds it. */
    static final int PLACE_BYTES = 6;

    private static final int PARTITION_BYTES = 2;

    private final IcffSchema schema;
    private final List<Appender> targets;
    private final Workshop shop;
    private final Indexer indexer;
    private final @Nullable Lz4 lz4;
    private final long[] starts;
    private final List<List<GenerationFooter.Section>> sections = new ArrayList<>();
    private final List<Grant> grants = new ArrayList<>();
    private final List<Sorter> sorters = new ArrayList<>();
    private @Nullable TableWriter table;

    /** The partition that {@link #table} is for. */
    private int partition;

    public GenerationWriter(
            IcffSchema schema, List<Appender> targets, Workshop shop, Indexer indexer, boolean compresses) {
        this.schema = schema;
        this.targets = targets;
        this.shop = shop;
        this.indexer = indexer;
        lz4 = compresses ? new Lz4() : null;
        starts = targets.stream().mapToLong(Appender::position).toArray();
        while (sections.size() < targets.size()) sections.add(new ArrayList<>());
        int keys = schema.keys().size();
        for (int key = 0; key < keys; key++) {
            grants.add(shop.ledger().grant((shop.memory() - tableMemory()) / (keys + 1) * (key == 0 ? 2 : 1)));
            sorters.add(
                    new Sorter(grants.getLast(), shop.spillArea(), shop.crew().size()));
        }
    }

    private long tableMemory() {
        return shop.memory() / 5;
    }

    /** Adds rows, from any lane. Those with equal keys end up in the order of their ordinals. */
    public void add(int lane, Scratch scratch, long keys, long ordinals, long records, int rows) {
        long partitions = targets.size() == 1 ? 0 : PartitionHash.of(scratch, keys, rows, targets.size());
        sorters.getFirst().add(lane, afterPartitions(scratch, partitions, keys, rows), ordinals, records, rows);
    }

    private long afterPartitions(Scratch scratch, long partitions, long keys, int rows) {
        if (targets.size() == 1) return keys;
        long joined = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long key = Mem.word(keys, row);
            long at = scratch.allocate(PARTITION_BYTES + (long) Text.length(key));
            Mem.putShort(at, Short.reverseBytes((short) Mem.word(partitions, row)));
            Mem.copyLoosely(Text.address(key), at + PARTITION_BYTES, Text.length(key));
            Mem.setWord(joined, row, Text.of(scratch, at, PARTITION_BYTES + (long) Text.length(key)));
        }
        return joined;
    }

    public void finish(Vintage vintage) {
        writeTable(0);
        writeRest(vintage);
    }

    /** Writes one partition's generation from a cursor. */
    void writeSorted(IcffCursor rows, Vintage vintage) {
        shop.crew()
                .drain(() -> rows.hasMore()
                        ? (lane, scratch, inTurn) -> {
                            long keys = scratch.column(shop.batchRows());
                            long records = scratch.column(shop.batchRows());
                            int count = rows.read(scratch, keys, records, shop.batchRows());
                            write(0, lane, scratch, inTurn, List.of(stretch(scratch, 0, 0, keys, records, count)));
                        }
                        : null);
        endTables();
        writeRest(vintage);
    }

    private void writeRest(Vintage vintage) {
        for (int key = 1; key < sorters.size(); key++) writeTable(key);
        for (int i = 0; i < targets.size(); i++) {
            Appender target = targets.get(i);
            target.append(new GenerationFooter(starts[i], vintage, schema, sections.get(i)).encode(target.position()));
        }
    }

    private void writeTable(int key) {
        Sorter sorter = sorters.get(key);
        shop.crew().each(shop.crew().size(), sorter::finishLane);
        Merger merger = sorter.merge(shop.batchRows(), shop.crew()::each);
        shop.crew().drain(() -> {
            Merger.Range range = merger.claim();
            return range == null
                    ? null
                    : (lane, scratch, inTurn) -> {
                        try (range) {
                            write(key, lane, scratch, inTurn, stretches(scratch, key, range.merge(scratch)));
                        }
                    };
        });
        sorter.close();
        grants.get(key).close();
        endTables();
    }

    /** Rows of one partition, with their secondary keys if they are primary ones. */
    private record Stretch(int partition, EncodedBlocks blocks, long[] secondaryKeys) {}

    private List<Stretch> stretches(Scratch scratch, int key, SortedRows sorted) {
        long keys = sorted.keys(scratch);
        long payloads = sorted.payloads(scratch);
        List<Stretch> stretches = new ArrayList<>();
        for (int from = 0, to = 0; from < sorted.count(); from = to) {
            int number = targets.size() == 1 ? 0 : partitionOf(Mem.word(keys, from));
            if (targets.size() == 1) to = sorted.count();
            for (; to < sorted.count() && partitionOf(Mem.word(keys, to)) == number; to++) {
                long joined = Mem.word(keys, to);
                Mem.setWord(
                        keys,
                        to,
                        Text.of(
                                scratch,
                                Text.address(joined) + PARTITION_BYTES,
                                Text.length(joined) - PARTITION_BYTES));
            }
            stretches.add(stretch(scratch, key, number, keys + 8L * from, payloads + 8L * from, to - from));
        }
        return stretches;
    }

    private static int partitionOf(long key) {
        return Integer.reverseBytes(Mem.getInt(Text.address(key))) >>> 16;
    }

    private Stretch stretch(Scratch scratch, int key, int number, long keys, long payloads, int rows) {
        long[] secondaryKeys = new long[key == 0 ? sorters.size() - 1 : 0];
        for (int i = 0; i < secondaryKeys.length; i++) secondaryKeys[i] = indexer.keys(scratch, i + 1, payloads, rows);
        return new Stretch(number, EncodedBlocks.of(scratch, keys, payloads, rows, lz4), secondaryKeys);
    }

    private void write(int key, int lane, Scratch scratch, Consumer<Runnable> inTurn, List<Stretch> stretches) {
        int[] firstBlocks = new int[stretches.size()];
        inTurn.accept(() -> {
            for (int i = 0; i < firstBlocks.length; i++)
                firstBlocks[i] = tableOf(stretches.get(i).partition())
                        .append(stretches.get(i).blocks(), scratch);
        });
        for (int i = 0; key == 0 && sorters.size() > 1 && i < firstBlocks.length; i++)
            index(lane, scratch, stretches.get(i), firstBlocks[i]);
    }

    /** Gives each secondary key's sorter the places of some rows. */
    private void index(int lane, Scratch scratch, Stretch stretch, long firstBlock) {
        int rows = stretch.blocks().rows();
        long places = stretch.blocks().places();
        long payloads = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            Mem.setWord(places, row, Mem.word(places, row) + (firstBlock << EncodedBlocks.OFFSET_BITS));
            Mem.setWord(payloads, row, Text.ofShort(places + 8L * row, PLACE_BYTES));
        }
        long partitions = Columns.filled(scratch, stretch.partition(), rows);
        for (int i = 0; i < stretch.secondaryKeys().length; i++)
            sorters.get(i + 1)
                    .add(
                            lane,
                            afterPartitions(scratch, partitions, stretch.secondaryKeys()[i], rows),
                            places,
                            payloads,
                            rows);
    }

    /** Ends the tables of the partitions before this one. */
    private TableWriter tableOf(int number) {
        while (partition < number) endTable();
        if (table == null) {
            Appender target = targets.get(partition);
            if (sections.get(partition).isEmpty()) target.append(GenerationFooter.head());
            table = new TableWriter(target, starts[partition] > 0, shop.ledger(), tableMemory(), shop.spillArea());
        }
        return table;
    }

    private void endTable() {
        try (TableWriter ending = tableOf(partition)) {
            sections.get(partition).add(ending.finish());
        }
        table = null;
        partition++;
    }

    private void endTables() {
        while (partition < targets.size()) endTable();
        partition = 0;
    }

    @Override
    public void close() {
        if (table != null) table.close();
        sorters.forEach(Sorter::close);
        grants.forEach(Grant::close);
    }
}
