package dev.abovo.components.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.RecordReader;
import dev.abovo.icff.BlockCache;
import dev.abovo.icff.Crew;
import dev.abovo.icff.Icff;
import dev.abovo.icff.Searcher;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** The files that {@code lookup_load} has opened with one template. All workers share them. */
final class LoadedFiles implements AutoCloseable {
    /** So many files that nothing has loaded stay open, since rules often load and unload one for each record. */
    private static final int MAX_IDLE = 16;

    private static final int MAX_OPEN = 10_000;
    private static final int CHUNK_BYTES = 64 << 10;

    private static final class Loaded {
        final String path;
        final Icff file;
        final Searchable records;
        volatile long loads;

        Loaded(String path, Icff file, Searchable records) {
            this.path = path;
            this.file = file;
            this.records = records;
        }
    }

    private final Wiring wiring;
    private final LookupTable template;
    private final BlockCache cache;
    private final long sortMemory;
    private final LongConsumer recordBytes;
    private final Map<Long, Loaded> open = new ConcurrentHashMap<>();
    private final Set<Long> idle = new LinkedHashSet<>();

    LoadedFiles(Wiring wiring, LookupTable template, BlockCache cache, long sortMemory, LongConsumer recordBytes) {
        this.recordBytes = recordBytes;
        this.wiring = wiring;
        this.template = template;
        this.cache = cache;
        this.sortMemory = sortMemory;
    }

    static RecordError notLoaded() {
        return new RecordError(
                "no file is loaded under this identifier; call lookup_load first, with the same template");
    }

    /** The identifier depends on the path alone, and so not on which worker came first. */
    synchronized long load(String path) {
        long identifier =
                UUID.nameUUIDFromBytes(path.getBytes(UTF_8)).getLeastSignificantBits() & (1L << 55) - 1 | 1L << 55;
        Loaded loaded = open.get(identifier);
        if (loaded == null) {
            if (open.size() == MAX_OPEN)
                throw wiring.failure(
                        "over " + MAX_OPEN + " files are loaded; call lookup_unload on those that are done with");
            loaded = read(path);
            recordBytes.accept(loaded.file.recordBytes());
            open.put(identifier, loaded);
        }
        if (!loaded.path.equals(path))
            throw wiring.failure(path + " and " + loaded.path + " have the same identifier; rename one");
        loaded.loads++;
        idle.remove(identifier);
        return identifier;
    }

    synchronized void unload(long identifier) {
        Loaded loaded = open.get(identifier);
        if (loaded == null || loaded.loads == 0 || --loaded.loads > 0) return;
        idle.add(identifier);
        if (idle.size() > MAX_IDLE) {
            long oldest = idle.iterator().next();
            idle.remove(oldest);
            requireNonNull(open.remove(oldest)).file.close();
        }
    }

    Searchable get(long identifier) {
        Loaded loaded = open.get(identifier);
        if (loaded == null || loaded.loads == 0) throw notLoaded();
        return loaded.records;
    }

    private Loaded read(String path) {
        if (path.isEmpty() || path.indexOf(0) >= 0 || !Files.isRegularFile(Path.of(path)))
            throw new RecordError("\"" + path + "\"", "there is no such file to load");
        wiring.reads(Path.of(path));
        boolean inPlace = path.toLowerCase(Locale.ROOT).endsWith(".icff");
        Icff file = inPlace ? Icff.open(path) : index(path);
        try (Grant grant = wiring.job().ledger().grant(0)) {
            if (inPlace) return new Loaded(path, file, Searchable.inPlace(path, file, template.key(), cache));
            IcffRows sorted = new IcffRows(new Searcher(file, 0, cache));
            LookupKey.FieldTest test = template.key().test();
            return new Loaded(
                    path,
                    file,
                    Searchable.packed(test == null ? sorted : test.over(sorted, sorted, grant), template.layout()));
        } catch (RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    /** Sorts a file or multifile of DML records on this thread, since the others may be waiting for it. */
    private Icff index(String path) {
        Job job = wiring.job();
        Multifile multifile = Multifile.named(path);
        if (multifile != null) multifile.verified();
        try (WorkIndex index = new WorkIndex(
                template.key(), template.layout(), job, JobCrew.workshop(job, sortMemory, Crew.alone(job.ledger())))) {
            long records = 0;
            for (Path part : multifile == null ? List.of(Path.of(path)) : multifile.partitions())
                records = add(index, part, records);
            return index.finish();
        }
    }

    private long add(WorkIndex index, Path path, long before) {
        RecordCodec codec = new RecordCodec(template.format());
        long records = 0;
        try (Grant grant = wiring.job().ledger().grant(0);
                FileChannel channel = FileChannel.open(path);
                RecordReader reader = RecordReader.of(path.toString(), channel, codec, grant)) {
            Scratch scratch = new Scratch(grant);
            reader.begin(0);
            for (Chunk chunk; (chunk = reader.next(scratch, CHUNK_BYTES)) != null; scratch.reset()) {
                RecordParser.Parsed parsed = codec.parser().parse(scratch, chunk, 0);
                for (RecordParser.BadRecord bad : parsed.bad())
                    throw badRecord(path, records + bad.index(), bad.error());
                for (Routine.Failure bad : template.key().fields().check(parsed.batch()))
                    throw badRecord(
                            path,
                            records + (parsed.indexes() == 0 ? bad.row() : Mem.word(parsed.indexes(), bad.row())),
                            bad.error());
                if (parsed.batch().size() > 0) index.add(0, parsed.batch(), before + records);
                records += parsed.count();
            }
        } catch (IOException e) {
            throw new JobFailure("load " + path, e);
        }
        return before + records;
    }

    private JobFailure badRecord(Path path, long index, RecordError error) {
        return wiring.failure("record " + (index + 1) + " of " + path + ": " + error.describe()
                + "; correct it (lookup_load reads ICFFs and files of DML records)");
    }

    @Override
    public synchronized void close() {
        for (Loaded loaded : open.values()) loaded.file.close();
        open.clear();
    }
}
