package dev.abovo.components.group;

import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Page;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A rollup of unsorted input whose aggregates take records in any order.
 *
 * <p>Each worker folds records into its own table while that pays. When the table is full, or most keys prove to be
 * new, it deals <em>partials</em> to hash partitions instead: a partial is the ordinal and bytes of a record, with its
 * operands or with the results of a whole group. At the end each partition is folded on its own, and is dealt again if
 * it has too many groups.
 */
final class ParallelRollup implements Divisible {

    /** A table of this size stays in a core's own cache. */
    private static final long SMALL_BYTES = 1 << 20;

    private static final long MAX_TABLE_BYTES = 96 << 20;

    /** Partitions use the hash from the top, and tables from the bottom. */
    private static final int MAX_PARTITION_BITS = 28;

    private static final int MIN_MORSEL_BYTES = 256 << 10;

    private final GroupStages stages;
    private final Wiring wiring;
    private final Fold fold;
    private final Word[] partial;
    private final Grant grant;
    private final SpillFile file;
    private final long tableLimit;
    private final long partitionMemory;
    private final AtomicLong unused;
    private final int bits;
    private final @Nullable Lane[] lanes;

    /** A view of a long text needs a descriptor, which would not last as long as its page. */
    private volatile boolean hasLongPartials;

    ParallelRollup(GroupStages stages) {
        this.stages = stages;
        wiring = stages.wiring();
        fold = stages.fold();
        List<Word> words = new ArrayList<>(fold.operandWords());
        words.addAll(List.of(Word.PLAIN, Word.TEXT));
        partial = words.toArray(new Word[0]);
        grant = wiring.grant(wiring.memory());
        long share = wiring.memory() / wiring.workers().count();
        tableLimit = Math.min(share / 4, MAX_TABLE_BYTES);
        partitionMemory = partitionMemory(share);
        unused = new AtomicLong(partitionMemory * wiring.workers().count());
        bits = Partitions.bitsFor(partitionMemory);
        file = new SpillFile(wiring.job().spillArea(), Partitions.pageBytes(partitionMemory));
        wiring.whenFinished(file::close);
        lanes = new Lane[wiring.workers().count()];
    }

    private static long partitionMemory(long share) {
        return share - 2 * Math.min(share / 4, MAX_TABLE_BYTES);
    }

    /** A worker spills all its partials whenever they fill its memory. Their chunks are never quite full. */
    private long spill(long limit, double partials) {
        int workers = wiring.workers().count();
        double room = 0.88 * workers * partitionMemory(limit / workers);
        return (long) (partials <= room ? 0 : Math.max(partials - room / 2, partials * 0.75));
    }

    @Override
    public Division division() {
        return stages.division(false);
    }

    @Override
    public Demand demand(int input) {
        return stages.demand();
    }

    /** Each group lies in one partition, and the groups come out in any order. */
    @Override
    public Turns turns() {
        return wiring.port("reject").turnsMatter()
                ? Turns.MATTER
                : stages.evaluator().turns(Turns.DO_NOT_MATTER);
    }

    private Lane lane(Worker worker) {
        Lane lane = lanes[worker.index()];
        if (lane == null) lanes[worker.index()] = lane = new Lane();
        return lane;
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        stages.evaluator().inSteps(batch, step -> {
            Rejects rejects = stages.evaluator().begin(worker, step);
            Subset rows = stages.admit(rejects, step);
            rejects.judge(true);
            lane(worker).add(worker, rows);
            rejects.finish();
        });
    }

    @Override
    public void finish() {
        List<Lane> used = new ArrayList<>();
        for (Lane lane : lanes) {
            if (lane != null) used.add(lane);
        }
        long early = dealt(used);
        wiring.workers().each(used.size(), (_, i) -> used.get(i).dealTable(used.get(i).partitions));
        long late = dealt(used) - early;
        grant.spillsAs((limit, growth) ->
                spill(limit, early * growth.overall() + late * (early > 0 ? growth.overall() : growth.ofOutput())));
        AtomicInteger next = new AtomicInteger();
        wiring.pump(worker -> {
            List<Page> pages = new ArrayList<>();
            int first = next.get();
            for (long bytes = 0; bytes < MIN_MORSEL_BYTES && next.get() < 1 << bits; next.incrementAndGet()) {
                for (Lane lane : used) {
                    for (Page page : lane.partitions.pages(next.get())) {
                        pages.add(page);
                        bytes += page.length();
                    }
                }
            }
            return next.get() == first ? null : () -> lane(worker).complete(worker, pages, bits);
        });
    }

    private static long dealt(List<Lane> lanes) {
        long bytes = 0;
        for (Lane lane : lanes) bytes += lane.partitions.bytes();
        return bytes;
    }

    /** What one worker owns. */
    private final class Lane {
        private final GroupTable table = new GroupTable(fold, grant);
        private final Partitions partitions = new Partitions(grant, file, partitionMemory, unused, 0, bits);
        private final Scratch scratch = wiring.job().newScratch(grant);

        private final Scratch loaded = wiring.job().newScratch(grant);
        /** Made once there is a second batch, so that a tiny job does without. */
        private @Nullable KnownGroups known;

        private Repeats repeats = new Repeats(table, tableLimit);

        /** How many more records to deal without trying the table. */
        private long bypassing;

        /** How many more to fold into a small table, since a large one would find no more repeats. */
        private long stayingSmall;

        void add(Worker worker, Subset rows) {
            Batch batch = rows.batch();
            long ordinals = Columns.sequence(batch.scratch(), worker.ordinals(batch.size()), batch.size());
            if (bypassing > 0) {
                bypassing -= batch.size();
                deal(
                        batch.scratch(),
                        partitions,
                        stages.hashes(batch.scratch(), stages.rules().key().of(batch), batch.size()),
                        rows.columns(),
                        ordinals,
                        stages.lastRecord().pack(batch),
                        batch.size());
                return;
            }
            foldIn(batch, knownStates(batch), rows.columns(), ordinals, 0, false);
            repeats.add(batch.size());
            stayingSmall -= batch.size();
            if (stayingSmall > 0 ? table.bytes() > Math.min(SMALL_BYTES, tableLimit) : !repeats.justifyGrowth())
                startAfresh();
        }

        /** The state of each row's group, which is added if it is new. */
        private long states(Batch batch) {
            long keys = stages.rules().key().of(batch);
            return table.find(
                    batch.scratch(), keys, stages.hashes(batch.scratch(), keys, batch.size()), batch.size(), true);
        }

        /** The same, by a shorter way while groups are few. */
        private long knownStates(Batch batch) {
            Key key = stages.rules().key();
            if (known == null && table.size() > 0 && !key.isWithinPartition())
                known = new KnownGroups(key.words(), grant, tableLimit / 8);
            if (known == null || !known.suits(table.size())) return states(batch);
            long codes = known.codes(batch.scratch(), key.values(batch), batch.size());
            if (codes == 0) return states(batch);
            long states = batch.scratch().column(batch.size());
            long unknown = batch.scratch().column(batch.size());
            int count = known.find(codes, batch.size(), states, unknown);
            if (count > 0) known.learn(codes, states, unknown, states(batch.select(unknown, count)), count);
            return states;
        }

        private void startAfresh() {
            if (repeats.newKeys() > 0.5) {
                bypassing = 64 * repeats.records();
            } else if (stayingSmall <= 0 && repeats.areNearby()) {
                stayingSmall = 64 * repeats.records();
            }
            repeats = new Repeats(table, tableLimit);
            dealTable(partitions);
            if (known != null) known.forget();
        }

        /** {@code packed} holds the batch's records, or is zero; if they are {@code lasting}, they are not copied. */
        private void foldIn(Batch batch, long states, long[] operands, long ordinals, long packed, boolean lasting) {
            Scratch memory = batch.scratch();
            fold.addOperands(memory, operands, batch.size(), states, table.cells());
            long latest = memory.column(batch.size());
            int count = GroupTable.latest(states, ordinals, batch.size(), latest);
            long records = packed != 0
                    ? Columns.gather(memory, packed, latest, count)
                    : stages.lastRecord().pack(batch.select(latest, count));
            if (lasting) {
                GroupTable.referToLast(states, latest, count, records);
            } else {
                table.keepLast(states, latest, count, records);
            }
        }

        private void deal(
                Scratch memory,
                Partitions target,
                long hashes,
                long[] operands,
                long ordinals,
                long records,
                int count) {
            long[] columns = Arrays.copyOf(operands, partial.length);
            columns[partial.length - 2] = ordinals;
            columns[partial.length - 1] = records;
            long packed = Packing.pack(memory, partial, columns, count);
            if (Columns.lengthBound(packed, count) == Text.LONG) hasLongPartials = true;
            target.add(hashes, packed, count);
        }

        void dealTable(Partitions target) {
            int step = stages.batchRows(table);
            for (int from = 0; from < table.size(); from += step, scratch.reset()) {
                int count = Math.min(step, table.size() - from);
                long states = table.states() + 8L * from;
                deal(
                        scratch,
                        target,
                        GroupTable.hashes(scratch, states, count),
                        fold.results(scratch, states, count),
                        GroupTable.ordinals(scratch, states, count),
                        GroupTable.lastRecords(scratch, states, count),
                        count);
            }
            table.clear(table.size());
        }

        /** Folds and emits pages whose hashes have {@code usedBits} in common. */
        void complete(Worker worker, List<Page> stored, int usedBits) {
            long buffers = 0;
            for (Page page : stored) buffers += SpillFile.bufferBytes(page);
            List<Page> pages = buffers > 0 && buffers <= tableLimit / 2 ? file.load(stored, loaded) : stored;
            long memory = Math.min(tableLimit, partitionMemory);
            int moreBits = Partitions.bitsFor(memory);
            Partitions finer = null;
            boolean lasting = !hasLongPartials && pages.stream().allMatch(Page::isResident);
            for (int from = 0, to; from < pages.size(); from = to) {
                int rows = 0;
                long bytes = 0;
                for (to = from; to < pages.size() && rows < stages.batchRows() && bytes < stages.batchBytes(); to++) {
                    rows += pages.get(to).rows();
                    bytes += pages.get(to).length();
                }
                foldPages(pages.subList(from, to), rows, lasting);
                if (table.bytes() > tableLimit
                        && table.size() > stages.batchRows(table)
                        && usedBits + moreBits <= MAX_PARTITION_BITS) {
                    if (finer == null)
                        finer = new Partitions(grant, file, memory, new AtomicLong(memory), usedBits, moreBits);
                    dealTable(finer);
                }
            }
            if (finer != null) {
                dealTable(finer);
                loaded.reset();
                for (int partition = 0; partition < 1 << moreBits; partition++)
                    complete(worker, finer.pages(partition), usedBits + moreBits);
                finer.close();
            } else if (table.size() > 0) {
                int step = stages.batchRows(table);
                for (int from = 0; from < table.size(); from += step, scratch.reset()) {
                    stages.emit(worker, scratch, table.states() + 8L * from, Math.min(step, table.size() - from));
                }
                table.clear(table.size());
            }
            loaded.reset();
        }

        private void foldPages(List<Page> pages, int rows, boolean lasting) {
            long texts = scratch.column(rows);
            long at = texts;
            for (Page page : pages) {
                Rows.split(scratch, file.read(page, scratch), page.rows(), at);
                at += 8L * page.rows();
            }
            long[] columns = Packing.unpack(scratch, partial, texts, rows);
            long records = columns[partial.length - 1];
            Batch batch = stages.lastRecord().unpack(scratch, records, rows, false);
            foldIn(batch, states(batch), columns, columns[partial.length - 2], records, lasting);
            scratch.reset();
        }
    }
}
