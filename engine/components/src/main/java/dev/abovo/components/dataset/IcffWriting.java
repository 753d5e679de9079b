package dev.abovo.components.dataset;

import dev.abovo.components.Key;
import dev.abovo.components.lookup.IcffFormat;
import dev.abovo.components.lookup.JobCrew;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Compression;
import dev.abovo.formats.RecordCodec;
import dev.abovo.icff.Appender;
import dev.abovo.icff.GenerationWriter;
import dev.abovo.icff.Icff;
import dev.abovo.icff.Vintage;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Partitioning;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts an output's records into a generation of an ICFF. */
record IcffWriting(IcffFormat stored) implements FileKind.Writing {
    private static final long MAX_BUFFER_BYTES = 4 << 20;

    @Override
    public RecordType format() {
        return stored.format();
    }

    @Override
    public Demand demand() {
        Demand demand = new Demand().add(Batch.RECORD).add(Batch.ORIGIN);
        for (Key key : stored.keys()) demand.add(key.demand());
        return demand;
    }

    @Override
    public FileKind.Writer open(Wiring wiring, Destination given, RecordCodec codec) {
        Destination destination = new Destination(
                given.path(),
                given.multifile(),
                partitioning(),
                new Output.Mode(given.mode().appends(), false),
                Compression.NONE);
        int depth =
                destination.multifile() == null ? 1 : destination.multifile().depth();
        long buffers = Math.min(wiring.memory() / 8, MAX_BUFFER_BYTES * depth);
        List<Output> outputs = destination.open(wiring, buffers);
        long[] lengths =
                destination.mode().appends() ? lengthsToAppendAt(wiring, destination.path(), depth) : new long[depth];
        List<Appender> targets = IntStream.range(0, depth)
                .mapToObj(i -> new Appender(outputs.get(i)::append, lengths[i]))
                .toList();
        GenerationWriter writer = new GenerationWriter(
                stored.schema(), targets, JobCrew.workshop(wiring, wiring.memory() - buffers), stored.indexer(), true);
        wiring.whenFinished(writer::close);
        return new FileKind.Writer() {
            @Override
            public Runnable encode(Worker worker, Batch batch) {
                for (Key key : stored.keys()) key.requireValid(wiring, worker, batch);
                long ordinals = Columns.sequence(batch.scratch(), worker.ordinals(batch.size()), batch.size());
                writer.add(
                        worker.index(),
                        batch.scratch(),
                        stored.keys().getFirst().of(batch),
                        ordinals,
                        batch.stored(Batch.RECORD),
                        batch.size());
                return () -> {};
            }

            @Override
            public void finish() {
                writer.finish(Vintage.now());
            }
        };
    }

    /** An ICFF deals its records by their key, as partition-by-key would unless that has an order of its own. */
    private Partitioning partitioning() {
        List<KeyField> key = stored.keys().getFirst().fields();
        if (!key.equals(stored.keys().getFirst().ascending().fields())) return Partitioning.UNKNOWN;
        return StoredLayouts.describe(Layout.SERIAL.dealt(2, Layout.Dealing.KEY, key), format());
    }

    private long[] lengthsToAppendAt(Wiring wiring, String path, int depth) {
        if (Path.of(path).toFile().length() == 0) return new long[depth];
        try (Icff file = Icff.open(path)) {
            IcffFormat old = IcffFormat.of(path, file.schema()).requireFormat(path, format());
            if (!old.schema().keys().equals(stored.schema().keys()))
                throw new JobFailure(path + " has the key and secondary keys " + old.keys() + ", not " + stored.keys()
                        + "; append with those");
            return IntStream.range(0, depth).mapToLong(file::lengthForAppending).toArray();
        } catch (JobFailure failure) {
            throw wiring.failure(String.valueOf(failure.getMessage()));
        }
    }
}
