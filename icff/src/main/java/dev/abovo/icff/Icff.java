package dev.abovo.icff;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Publication;
import dev.abovo.sortmerge.Keys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * An indexed compressed flat file, as it was when it was opened: later appends and consolidations do not show. In a
 * multifile, a record's partition is the {@link PartitionHash} of its primary key.
 */
public final class Icff implements AutoCloseable {
    private static final int ATTEMPTS = 20;
    private static final long PAUSE_NANOS = 100_000_000;

    private final String name;
    private final List<MappedPart> parts;
    private final IcffSchema schema;
    private final List<Generation> generations = new ArrayList<>();
    private long blocks;

    private Icff(String name, List<MappedPart> parts) {
        this.name = name;
        this.parts = parts;
        schema = parts.getFirst().footerBefore(parts.getFirst().length()).schema();
        long[] ends = parts.stream().mapToLong(MappedPart::length).toArray();
        while (LongStream.of(ends).anyMatch(end -> end > 0)) {
            for (int i = 0; i < ends.length; i++) ends[i] = addGeneration(i, ends[i]);
        }
    }

    /** Returns where it starts. */
    private long addGeneration(int partition, long end) {
        MappedPart part = parts.get(partition);
        GenerationFooter footer = part.footerBefore(end);
        List<SortedTable> tables = new ArrayList<>();
        for (GenerationFooter.Section section : footer.sections()) {
            tables.add(new SortedTable(part.name(), part.file().address(), section, blocks));
            blocks += section.blocks();
        }
        generations.add(new Generation(partition, footer.vintage(), end - footer.start(), tables));
        return footer.start();
    }

    /** Opens a file or a multifile. Throws {@link JobFailure}. */
    public static Icff open(String name) {
        Multifile multifile = Multifile.named(name);
        if (multifile == null) return openSerial(Path.of(name));
        // A consolidation replaces the partitions one by one, and the entry last.
        for (int attempt = 1; ; attempt++, LockSupport.parkNanos(PAUSE_NANOS)) {
            long[] sizes = multifile.entry().sizes();
            try {
                return open(name, multifile.partitions(), sizes);
            } catch (JobFailure failure) {
                if (attempt == ATTEMPTS || !isChanging(multifile, sizes)) throw failure;
            }
        }
    }

    /** Opens a serial file, or one partition by itself. */
    public static Icff openSerial(Path path) {
        return open(path.toString(), List.of(path), new long[] {-1});
    }

    private static boolean isChanging(Multifile multifile, long[] sizes) {
        try {
            return Publication.isBeingWritten(multifile.entryPath())
                    || !Arrays.equals(sizes, multifile.entry().sizes());
        } catch (IOException e) {
            throw new JobFailure("read " + multifile.name(), e);
        }
    }

    private static Icff open(String name, List<Path> paths, long[] lengths) {
        List<MappedPart> parts = new ArrayList<>();
        try {
            for (Path path : paths) parts.add(MappedPart.open(path, lengths[parts.size()]));
            return new Icff(name, parts);
        } catch (RuntimeException failure) {
            parts.forEach(MappedPart::close);
            throw failure;
        }
    }

    static JobFailure damaged(String name, String how) {
        return new JobFailure(name + " is damaged: " + how + "; restore it from a copy, or write it again");
    }

    public IcffSchema schema() {
        return schema;
    }

    public int depth() {
        return parts.size();
    }

    /** Those of one partition, the newest first. */
    public List<Generation> generations(int partition) {
        return IntStream.range(0, generations.size() / depth())
                .mapToObj(age -> generations.get(age * depth() + partition))
                .toList();
    }

    /** The newest first, each with its partitions in turn. */
    public List<Generation> generations() {
        return Collections.unmodifiableList(generations);
    }

    /** The length at which to append to a partition. A file that ends in part of a generation takes no more. */
    public long lengthForAppending(int partition) {
        MappedPart part = parts.get(partition);
        if (part.length() != part.file().size()) throw damaged(part.name(), "its last generation is not complete");
        return part.length();
    }

    public long records() {
        return generations.stream().mapToLong(Generation::records).sum();
    }

    /** The length of its longest record if that is more than a block's, and otherwise the mean. */
    public long recordBytes() {
        long longest = 0;
        long total = 0;
        for (Generation generation : generations) {
            for (int block = 0; block < generation.blocks(); block++) {
                longest = Math.max(longest, generation.length(block));
                total += generation.length(block);
            }
        }
        return longest > EncodedBlocks.BYTES ? longest : total / Math.max(1, records());
    }

    /** The blocks of all its tables. */
    long blocks() {
        return blocks;
    }

    /** Checks the indexes of one key, as must be done before they are used. */
    public Icff withChecked(int key) {
        for (Generation generation : generations) generation.table(key).checkIndex();
        return this;
    }

    /** Reads every byte, and checks that the keys are in order and that the indexes lead to them. */
    public void verify(Scratch scratch) {
        for (int key = 0; key < schema.keys().size(); key++) {
            withChecked(key);
            for (Generation generation : generations) verify(generation.table(key), scratch);
        }
    }

    private void verify(SortedTable table, Scratch scratch) {
        long rows = 0;
        for (int block = 0; block < table.blocks(); block++, scratch.reset()) {
            long start = scratch.allocate(table.length(block));
            table.decode(block, scratch.allocate(table.length(block)), start);
            long previous = Word.NULL;
            boolean sound = true;
            for (long at = start; at < start + table.length(block); at = Rows.skip(Rows.skip(at)), rows++) {
                long key = Rows.at(scratch, at);
                sound &= table.mayHold(Keys.hash(key))
                        && (previous != Word.NULL
                                ? Text.compare(previous, key) <= 0
                                : block == 0 || table.compareLastKey(block - 1, key) <= 0);
                previous = key;
            }
            if (!sound || table.compareLastKey(block, previous) != 0)
                throw damaged(name, "block " + block + " of a generation does not agree with its index");
        }
        if (rows != table.rows())
            throw damaged(name, "a generation has " + rows + " rows, but was written with " + table.rows());
    }

    @Override
    public void close() {
        parts.forEach(MappedPart::close);
    }
}
