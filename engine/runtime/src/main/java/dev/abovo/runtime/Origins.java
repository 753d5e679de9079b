package dev.abovo.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Grant;
import dev.abovo.memory.KeptPages;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Page;
import dev.abovo.memory.SpillArea;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the {@link Origin#record} of a row back into a file and a record number. It is the number of a chunk of input
 * and the record's index in that, so that no worker has to wait for the records before its own to be counted.
 */
public final class Origins {
    private static final int INDEX_BITS = 19;
    private static final long UNKNOWN = -1;
    /** Marks an origin that a cluster's task gave: the number of a slice of a file, over the record's index in that. */
    private static final long SLICED = 1L << 48;

    private static final int SLICE_INDEX_BITS = 32;
    private static final int MAX_SLICES = 1 << 16;
    /** What a task says in place of a description, which only the driver can give. */
    private static final Pattern MARK = Pattern.compile("\001(\\d{1,18})\002");

    /** @param before the records of its file that come before it */
    private record Slice(String name, long before) {}

    private final Workers workers;
    /** By the number of their first chunk, which stands for the lines that were skipped. */
    private final Map<Integer, String> names = new HashMap<>();

    private final Map<Integer, LongFunction<String>> places = new HashMap<>();
    /** For each chunk, its count of records; below {@link #summed}, the count of its file up to its end. */
    private long[] counts = new long[256];
    /** For each chunk, the first of its file and the one before it there. */
    private int[] firsts = new int[256];

    private int[] earlier = new int[256];
    private int chunks;
    private int summed;

    private final List<Slice> slices = new ArrayList<>();
    /** In a task: the number of the slice that it reads, and its count of that. Elsewhere -1. */
    private int ownSlice = -1;

    private long ownRecords;

    Origins(Workers workers) {
        this.workers = workers;
    }

    /** One file's chunks. Several files may be read at once. */
    public final class Chunks {
        private final int first = chunks;
        private int last = chunks;

        private Chunks() {}

        /** The origin of the first record in the next chunk, which may have up to half a million. */
        public long next() {
            synchronized (Origins.this) {
                if (ownSlice >= 0)
                    return ownSlice < MAX_SLICES && (ownRecords + (1 << INDEX_BITS)) >>> SLICE_INDEX_BITS == 0
                            ? SLICED | (long) ownSlice << SLICE_INDEX_BITS | ownRecords
                            : 0;
                if (chunks == counts.length) resize(2 * chunks);
                counts[chunks] = UNKNOWN;
                firsts[chunks] = first;
                earlier[chunks] = last;
                last = chunks++;
                return (long) last << INDEX_BITS;
            }
        }
    }

    /** Starts a file, of which some lines were skipped. */
    public Chunks beginFile(String name, long skipped) {
        return beginFile(name, skipped, _ -> "");
    }

    /** As above, with what to say after a record's number, such as its offset. */
    public synchronized Chunks beginFile(String name, long skipped, LongFunction<String> place) {
        places.put(chunks, place);
        names.put(chunks, name);
        Chunks file = new Chunks();
        counted(file.next(), skipped);
        return file;
    }

    public synchronized void counted(long firstOrigin, long records) {
        if (ownSlice >= 0) {
            ownRecords += records;
        } else {
            counts[(int) (Origin.record(firstOrigin) >>> INDEX_BITS)] = records;
        }
    }

    /** Makes these the origins of a task with one worker, which reads at most the slice of this number. */
    public synchronized void becomeTask(int slice) {
        ownSlice = slice;
    }

    /** The lines or records that a task has read. */
    public synchronized long countOfTask() {
        return ownRecords;
    }

    /** The number that the next slice will have. */
    public synchronized int nextSlice() {
        return slices.size();
    }

    /** Notes the next slice, given how many records of its file come before it. */
    public synchronized void addSlice(String name, long before) {
        slices.add(new Slice(name, before));
    }

    /** A task's message, with the records that it names described. */
    public String resolve(Worker worker, String message) {
        return MARK.matcher(message)
                .replaceAll(mark -> Matcher.quoteReplacement(describe(worker, Long.parseLong(mark.group(1)))));
    }

    /** The origin that a task's message names, which rises with the order of the input; the greatest if it names none. */
    public static long namedIn(String message) {
        Matcher mark = MARK.matcher(message);
        return mark.find() ? Long.parseLong(mark.group(1)) : Long.MAX_VALUE;
    }

    private synchronized String describeSliced(long origin) {
        Slice slice = slices.get((int) ((origin - SLICED) >>> SLICE_INDEX_BITS));
        return "record " + (slice.before() + (origin & ((1L << SLICE_INDEX_BITS) - 1)) + 1) + " of " + slice.name();
    }

    /** Such as {@code record 7 of in.dat}; empty for a row that has no origin. */
    public String describe(Worker worker, long origin) {
        // The first chunk holds no record, and a task puts there those that it cannot number.
        if (origin < 1 << INDEX_BITS) return "";
        if (ownSlice >= 0) return "\001" + origin + "\002";
        if (origin >= SLICED) return describeSliced(origin);
        int chunk = (int) (origin >>> INDEX_BITS);
        workers.await(worker, () -> sumUpTo(chunk));
        synchronized (this) {
            long number = counts[earlier[chunk]] + (origin & ((1 << INDEX_BITS) - 1)) + 1;
            return "record " + number + " of " + names.get(firsts[chunk])
                    + places.getOrDefault(firsts[chunk], _ -> "").apply(number);
        }
    }

    /** Writes a checkpoint of all chunks so far, so that errors in a resumed job still name their records. */
    synchronized void save(SpillArea checkpoints, int stage, Grant grant) {
        ByteBuffer table = ByteBuffer.allocate(8 + 16 * chunks).putInt(chunks).putInt(summed);
        StringBuilder files = new StringBuilder();
        for (int chunk = 0; chunk < chunks; chunk++) {
            table.putLong(counts[chunk]).putInt(firsts[chunk]).putInt(earlier[chunk]);
            if (firsts[chunk] == chunk) files.append(names.get(chunk)).append('\0');
        }
        for (Slice slice : slices)
            files.append(slice.name()).append('\0').append(slice.before()).append('\0');
        try (KeptPages kept = KeptPages.create(checkpoints, "origins-" + stage, grant)) {
            kept.save(List.of(List.of(
                    kept.write(table.array()),
                    kept.write(files.append('\0').toString().getBytes(UTF_8)))));
        }
    }

    synchronized void restore(SpillArea checkpoints, int stage, Grant grant) {
        try (KeptPages kept = KeptPages.open(checkpoints, "origins-" + stage, grant)) {
            List<Page> pages = kept.restore().getFirst();
            ByteBuffer table = ByteBuffer.wrap(kept.read(pages.get(0)));
            String[] files = new String(kept.read(pages.get(1)), UTF_8).split("\0", -1);
            chunks = table.getInt();
            summed = table.getInt();
            resize(chunks + 256);
            for (int chunk = 0; chunk < chunks; chunk++) {
                counts[chunk] = table.getLong();
                firsts[chunk] = table.getInt();
                earlier[chunk] = table.getInt();
                if (firsts[chunk] == chunk) names.put(chunk, files[names.size()]);
            }
            for (int i = names.size(); i + 2 < files.length; i += 2)
                slices.add(new Slice(files[i], Long.parseLong(files[i + 1])));
        }
    }

    private void resize(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
        firsts = Arrays.copyOf(firsts, capacity);
        earlier = Arrays.copyOf(earlier, capacity);
    }

    private synchronized boolean sumUpTo(int chunk) {
        for (; summed < chunk && counts[summed] != UNKNOWN; summed++) {
            if (firsts[summed] != summed) counts[summed] += counts[earlier[summed]];
        }
        return summed >= chunk;
    }
}
