package dev.abovo.sortmerge;

import dev.abovo.memory.Background;
import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by key and then ordinal, within a grant. Each worker stages rows in its own lane, and sorts them into a
 * run whenever that fills. Runs stay in memory while there is room, and go to disk after that.
 *
 * <p>Call {@link #add} from any worker; then {@link #finishLane} for every lane; then {@link #merge}.
 */
public final class Sorter implements AutoCloseable {
    public static final int ROW_OVERHEAD = 8 + 1 + 4;

    private static final long MAX_STAGING = 96 << 20;

    private final Grant grant;
    private final SpillArea area;
    private final @Nullable Lane[] lanes;
    private final long stagingBytes;
    private final int pageBytes;
    private final List<Run> runs = new ArrayList<>();
    private final List<SpillFile> files = new ArrayList<>();
    private final AtomicLong residentBytes = new AtomicLong();
    private final AtomicLong runBytes = new AtomicLong();
    private final SpillFile file;
    private final boolean spillsAll;
    private final Background reads = new Background();
    private final AtomicLong dropped = new AtomicLong();
    private long wanted = Long.MAX_VALUE;

    public Sorter(Grant grant, SpillArea area, int workers) {
        this(grant, area, workers, null);
    }

    /** If there is a file to keep them in, all runs go there. */
    public Sorter(Grant grant, SpillArea area, int workers, @Nullable SpillFile kept) {
        spillsAll = kept != null;
        this.grant = grant;
        this.area = area;
        lanes = new Lane[workers];
        stagingBytes = stagingBytes(grant.limit(), workers);
        if (kept == null)
            grant.spillsAs((limit, growth) ->
                    spill(limit, workers, (long) ((runBytes.get() + grant.everReferred()) * growth.overall())));
        pageBytes = Math.clamp(Long.highestOneBit(Math.min(grant.limit() / 256, stagingBytes / 8)), 4 << 10, 256 << 10)
                - Mem.SLACK;
        file = kept != null ? kept : newFile();
    }

    /** The pages of each run, once the lanes are finished. */
    public List<List<Page>> runs() {
        return runs.stream().map(Run::pages).toList();
    }

    /** Takes on runs that another sorter left in the kept file. */
    public void adopt(List<List<Page>> kept) {
        for (List<Page> pages : kept) runs.add(new Run(pages, file));
    }

    private SpillFile newFile() {
        SpillFile created = new SpillFile(area, pageBytes);
        synchronized (files) {
            files.add(created);
        }
        return created;
    }

    /** The part of the grant that resident runs must leave for staging and merging. */
    public long workingBytes() {
        return workingBytes(grant.limit(), lanes.length);
    }

    private static long workingBytes(long limit, int workers) {
        return Math.min(limit / 2, Math.max(2 * stagingBytes(limit, workers) * workers, limit / 4));
    }

    private static long stagingBytes(long limit, int workers) {
        return Math.clamp(limit / 3 / workers, 1 << 10, MAX_STAGING);
    }

    /** How much of so many bytes of rows a sorter would spill. A row takes {@link #ROW_OVERHEAD} beside its key and payload. */
    public static long spill(long limit, int workers, long bytes) {
        return Math.max(0, bytes - (limit - workingBytes(limit, workers)));
    }

    /** Lets it drop any row that cannot be among the first so many. Call it before adding. */
    public void keepOnly(long rows) {
        wanted = Math.max(1, rows);
    }

    public long dropped() {
        return dropped.get();
    }

    /**
     * How many of some rows, whose ordinals are above all that the worker has added, may be among those wanted. Unless all
     * may, it lists them in {@code kept} and counts the others as dropped.
     */
    public int contenders(int worker, Scratch scratch, long keys, int rows, long kept) {
        Lane lane = lanes[worker];
        long cutoff = lane == null ? Word.NULL : lane.cutoff.get(scratch);
        if (cutoff == Word.NULL) return rows;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            if (Text.compare(Mem.word(keys, row), cutoff) < 0) Mem.setWord(kept, count++, row);
        }
        dropped.addAndGet(rows - count);
        return count;
    }

    /** Adds a row for each key and payload. Ordinals must differ wherever keys are equal. */
    public void add(int worker, long keys, long ordinals, long payloads, int rows) {
        Lane lane = lanes[worker];
        if (lane == null) lanes[worker] = lane = new Lane();
        for (int row = 0; row < rows; ) {
            row = lane.stage(keys, ordinals, payloads, row, rows);
            if (row < rows)
                lane.makeRoom(Text.length(Mem.word(keys, row)) + (long) Text.length(Mem.word(payloads, row)));
        }
    }

    public void finishLane(int worker) {
        Lane lane = lanes[worker];
        if (lane != null) {
            lane.endRun();
            lane.staging.close();
            lanes[worker] = null;
        }
    }

    /** Runs a numbered task for each number below a count, on any threads. */
    public interface Parallel {
        void run(int count, IntConsumer task);
    }

    /** Merges spilled runs with each other until a page or two of each fits in memory, and returns the last merge. */
    public Merger merge(int targetRows, Parallel parallel) {
        List<Run> spilled = new ArrayList<>();
        List<Run> merging = new ArrayList<>();
        for (Run run : runs) (run.isResident() ? merging : spilled).add(run);
        long room = Math.max(grant.limit() - grant.used(), workingBytes());
        while (spilled.size() > 2 && readingBytes(spilled) > room) {
            spilled = mergePass(spilled, room, targetRows, parallel);
        }
        merging.addAll(spilled);
        return new Merger(merging, grant, targetRows, reads);
    }

    /** A run has its current page, the next one, and at times one that a slow worker still uses. */
    private static long readingBytes(List<Run> spilled) {
        long bytes = 0;
        for (Run run : spilled) {
            long largest = 0;
            for (Page page : run.pages()) largest = Math.max(largest, SpillFile.bufferBytes(page));
            bytes += 3 * largest;
        }
        return bytes;
    }

    /** Merges no more runs than it must, since each takes its space on disk a second time. */
    private List<Run> mergePass(List<Run> all, long room, int targetRows, Parallel parallel) {
        long fanIn = room / (readingBytes(all) / all.size());
        int atOnce = Math.clamp(fanIn / 8, 1, lanes.length);
        long groupSize = Math.max(2, fanIn / atOnce - 1);
        long excess = Math.max(1, all.size() - fanIn);
        List<Run> spilled = all.subList(0, (int) Math.min(all.size(), excess + Math.ceilDiv(excess, groupSize - 1)));
        int groups = (int) Math.ceilDiv(spilled.size(), groupSize);
        Run[] merged = new Run[groups];
        SpillFile target = newFile();
        parallel.run(atOnce, first -> {
            for (int group = first; group < groups; group += atOnce) {
                int from = (int) ((long) spilled.size() * group / groups);
                int to = (int) ((long) spilled.size() * (group + 1) / groups);
                merged[group] = mergeInto(target, spilled.subList(from, to), Math.min(targetRows, pageBytes / 16));
            }
        });
        List<Run> left = new ArrayList<>(all.subList(spilled.size(), all.size()));
        left.addAll(List.of(merged));
        Set<SpillFile> done = new HashSet<>();
        for (Run run : spilled) done.add(run.file());
        for (Run run : left) done.remove(run.file());
        for (SpillFile each : done) each.close();
        return left;
    }

    private Run mergeInto(SpillFile target, List<Run> sources, int targetRows) {
        Merger merger = new Merger(sources, grant, targetRows, reads);
        try (Scratch scratch = new Scratch(grant, pageBytes);
                SpillFile.Writer writer = target.writer(grant, writeBytes());
                Scratch page = new Scratch(grant, pageBytes)) {
            Run.Builder builder = new Run.Builder(pageBytes, page, writer);
            for (Merger.Range range; (range = merger.claim()) != null; scratch.reset()) {
                SortedRows sorted = range.merge(scratch);
                builder.add(sorted.rows(), sorted.count());
                range.close();
            }
            return new Run(builder.finish(), target);
        }
    }

    private int writeBytes() {
        return Math.min(4 * pageBytes, Ledger.SLAB - 2 * Disk.SECTOR);
    }

    /** Closes the spill files. The grant's owner frees the memory. */
    @Override
    public void close() {
        reads.close();
        for (SpillFile each : files) each.close();
    }

    /** One worker's staging block: rows grow from its start, and their texts from its end. */
    private final class Lane {
        private static final int PER_ROW = 8 + TextSorter.BYTES_PER_TEXT;
        private static final int DESCRIPTOR = 16;

        private final TextSorter sorter = new TextSorter();
        private final Scratch resident =
                new Scratch(grant, stagingBytes >= 4L * Ledger.HUGE_PAGE ? Ledger.SLAB : pageBytes);
        /** The key of the last wanted row of a run that had so many. */
        private final HeldText cutoff = new HeldText(grant);

        private Block staging = grant.allocate(Math.min(stagingBytes, 1 << 20));
        private long top = staging.address();
        private int count;

        /** Stages rows until there is no room, and returns the number of the next one. */
        int stage(long keys, long ordinals, long payloads, int from, int to) {
            long at = top;
            long end = staging.end();
            int staged = count;
            int row = from;
            for (; row < to; row++) {
                long key = Mem.word(keys, row);
                long payload = Mem.word(payloads, row);
                if (at + needed(Text.length(key) + (long) Text.length(payload)) + (long) PER_ROW * staged > end) break;
                long next = SortedRows.write(at, key, Mem.word(ordinals, row), payload);
                Mem.putLong(end - 8L * ++staged, Text.describe(next, at, next - at));
                at = next - at < Text.LONG ? next : next + DESCRIPTOR;
            }
            top = at;
            count = staged;
            return row;
        }

        private static long needed(long rowBytes) {
            return rowBytes + SortedRows.MAX_OVERHEAD + DESCRIPTOR + PER_ROW + Mem.SLACK;
        }

        /** The first runs are small, so that a small job touches little memory. */
        void makeRoom(long rowBytes) {
            endRun();
            staging = staging.atLeast(Math.max(Math.min(stagingBytes, 10 * staging.size()), needed(rowBytes)), 0);
            top = staging.address();
        }

        void endRun() {
            if (count == 0) return;
            long texts = staging.end() - 8L * count;
            for (int low = 0, high = count - 1; low < high; low++, high--) {
                long text = Mem.word(texts, low);
                Mem.setWord(texts, low, Mem.word(texts, high));
                Mem.setWord(texts, high, text);
            }
            sorter.sort(texts, count, (top + 15) & -16);
            long bytes = top - staging.address() + 4L * count;
            if (count > wanted) {
                dropped.addAndGet(count - wanted);
                count = (int) wanted;
                bytes = Columns.totalLength(texts, count) + 4L * count;
                long last = Mem.word(texts, count - 1L);
                cutoff.set(Text.describe((top + 15) & -16, Text.address(last), SortedRows.keyLength(last)));
            }
            runBytes.addAndGet(bytes);
            boolean fits = grant.hasRoom(
                    residentBytes.addAndGet(bytes) + Math.max(0, workingBytes() - stagingBytes * lanes.length));
            Run run = new Run(fits && !spillsAll ? paginate(texts, resident, null) : spill(texts), file);
            residentBytes.addAndGet(-bytes);
            synchronized (runs) {
                runs.add(run);
            }
            count = 0;
        }

        private List<Page> spill(long texts) {
            try (SpillFile.Writer writer = file.writer(grant, writeBytes());
                    Scratch page = new Scratch(grant, pageBytes)) {
                return paginate(texts, page, writer);
            }
        }

        private List<Page> paginate(long texts, Scratch memory, SpillFile.@Nullable Writer writer) {
            Run.Builder builder = new Run.Builder(pageBytes, memory, writer);
            builder.add(texts, count);
            return builder.finish();
        }
    }
}
