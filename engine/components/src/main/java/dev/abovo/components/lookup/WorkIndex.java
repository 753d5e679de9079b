package dev.abovo.components.lookup;

import dev.abovo.icff.Appender;
import dev.abovo.icff.GenerationWriter;
import dev.abovo.icff.Icff;
import dev.abovo.icff.IcffSchema;
import dev.abovo.icff.Vintage;
import dev.abovo.icff.Workshop;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.recovery.JobFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;

/** Sorts a lookup's rows into an ICFF in the work folder, which has no name once it is open. */
final class WorkIndex implements AutoCloseable {
    private static final IcffSchema SCHEMA = new IcffSchema("", false, List.of(""));

    private final LookupKey key;
    private final RowLayout layout;
    private final Disk disk;
    private final Path path;
    private final Disk.Handle handle;
    private final GenerationWriter writer;
    private final LongAdder bytes = new LongAdder();
    private long position;

    WorkIndex(LookupKey key, RowLayout layout, Job job, Workshop shop) {
        this.key = key;
        this.layout = layout;
        disk = job.options().disk();
        path = newPath(job);
        try {
            handle = disk.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw failure(e);
        }
        // Without compression, a block that the system has cached costs only a copy.
        writer = new GenerationWriter(
                SCHEMA, List.of(new Appender(this::write, 0)), shop, GenerationWriter.Indexer.NONE, false);
    }

    /** A name for a file in the job's own folder, from which a rerun clears what a killed job left. */
    static Path newPath(Job job) {
        JobFolder own = job.folder();
        Path folder = own == null ? job.options().workFolder() : own.path();
        try {
            job.options().disk().createFolders(folder);
            return folder.resolve(
                    "lookup-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        } catch (IOException e) {
            throw new JobFailure("create " + folder, e);
        }
    }

    private JobFailure failure(IOException cause) {
        return new JobFailure(
                "index a lookup in " + path.getParent() + " (free some space there, or choose another --work-dir)",
                cause);
    }

    private void write(long address, long length) {
        try {
            for (long end = address + length, at = address; at < end; at += Ledger.SLAB)
                handle.write(at, (int) Math.min(Ledger.SLAB, end - at), position + at - address);
            position += length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Adds records whose key fields are valid. */
    void add(int lane, Batch batch, long firstOrdinal) {
        long ordinals = Columns.sequence(batch.scratch(), firstOrdinal, batch.size());
        long keys = key.equal().of(batch);
        long rows = layout.pack(batch);
        if (key.test() != null) {
            rows = key.test().rows(batch, keys, ordinals, rows);
            keys = key.test().sortKeys(batch, keys);
        }
        add(lane, batch.scratch(), keys, ordinals, rows, batch.size());
    }

    void add(int lane, Scratch scratch, long keys, long ordinals, long rows, int count) {
        bytes.add(Columns.totalLength(keys, count)
                + Columns.totalLength(rows, count)
                + (long) ResidentRows.OVERHEAD * count);
        writer.add(lane, scratch, keys, ordinals, rows, count);
    }

    /** What its rows would take as {@link ResidentRows}. */
    long residentBytes() {
        return bytes.sum();
    }

    /** The caller closes the file. */
    Icff finish() {
        try (this) {
            writer.finish(Vintage.now());
            return Icff.openSerial(path);
        }
    }

    @Override
    public void close() {
        writer.close();
        try (handle) {
            disk.delete(path);
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
