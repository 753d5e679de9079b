package dev.abovo.components.dataset;

import dev.abovo.components.Evaluator;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.partition.FileSlice;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.DelimiterScanner;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operator of {@link InputFile}. Claiming a morsel only finds where a chunk ends; workers parse in parallel. */
final class FileScan implements Divisible, Source {

    private final Wiring wiring;
    private final Delivery delivery;
    private final Port out;
    private final Grant grant;
    private final InputFiles files;
    private final InputFiles.Found planned;
    private final FileKind.Reading reading;
    private final Evaluator evaluator;
    private final List<InputFiles.Part> allParts = new ArrayList<>();
    /** All that it reads, in a cluster's task. */
    private @Nullable FileSlice slice;
    /** The files of each NUMA node's workers; a single lane where the order of the partitions matters. */
    private final List<Lane> lanes = new ArrayList<>();

    FileScan(Wiring wiring, Evaluator evaluator, InputFiles files, InputFiles.Found planned, FileKind.Reading reading) {
        this.wiring = wiring;
        delivery = new Delivery(wiring, evaluator);
        this.files = files;
        this.planned = planned;
        this.reading = reading;
        this.evaluator = evaluator;
        out = wiring.port("out");
        grant = wiring.grant(0);
        boolean sideBySide = evaluator.turns(Turns.PASS_ON) != Turns.MATTER
                && !out.turnsMatter()
                && !wiring.port("reject").turnsMatter();
        for (int node = 0; node < (sideBySide ? wiring.workers().nodeCount() : 1); node++) lanes.add(new Lane());
        wiring.whenFinished(this::cancel);
    }

    @Override
    public void start() {
        InputFiles.Found found;
        try {
            found = files.find(true);
        } catch (JobFailure e) {
            throw wiring.failure(String.valueOf(e.getMessage()));
        }
        requireAsPlanned(found);
        for (InputFiles.Part part : found.parts()) {
            try {
                add(part);
            } catch (IOException e) {
                throw failure(part.path(), e);
            }
        }
        DelimiterScanner.expect(wiring.job().inputBytes().sum());
    }

    void requireAsPlanned(InputFiles.Found found) {
        if (found.depth() != planned.depth()
                || (out.flow().layout().dealing() != Layout.Dealing.UNKNOWN
                        && !found.partitioning().equals(planned.partitioning()))) {
            throw wiring.failure("the partitions of " + String.join(", ", files.paths())
                    + " changed after the plan was checked; run the job again");
        }
    }

    @Override
    public Division division() {
        return evaluator.division(new Slicing(this, wiring, files, planned, reading.headerLines()).ifRegular());
    }

    /** What it found to read when it started. */
    List<InputFiles.Part> parts() {
        return allParts;
    }

    /** In place of starting and finishing. */
    void read(FileSlice only) {
        slice = only;
        lanes.getFirst().parts.add(new InputFiles.Part(only.path(), only.partition()));
        DelimiterScanner.expect(only.size());
        finish();
    }

    private void add(InputFiles.Part part) throws IOException {
        if (part.path().equals(InputFiles.STANDARD_INPUT)) {
            wiring.readsUnrepeatable("standard input");
        } else {
            wiring.reads(Path.of(part.path()));
            if (files.allowMissing() && Files.notExists(Path.of(part.path()))) return;
            BasicFileAttributes attributes = Files.readAttributes(Path.of(part.path()), BasicFileAttributes.class);
            if (attributes.isDirectory()) throw new IOException("it is a folder");
            wiring.job().inputBytes().add(attributes.size());
        }
        allParts.add(part);
        lanes.get(part.partition() % lanes.size()).parts.add(part);
    }

    private JobFailure failure(String path, IOException cause) {
        return wiring.failure("cannot read " + path + ": " + JobFailure.reason(cause));
    }

    @Override
    public void finish() {
        wiring.pump(this);
    }

    /** A worker takes from its own node's partitions, and from another's only once those are used up. */
    @Override
    public @Nullable Runnable claim(Worker worker) {
        for (int i = 0; i < lanes.size(); i++) {
            Runnable morsel = lanes.get((worker.node() + i) % lanes.size()).claim(worker);
            if (morsel != null) return morsel;
        }
        return null;
    }

    @Override
    public void cancel() {
        for (Lane lane : lanes) lane.closeChannel();
    }

    private record OpenFile(BatchReader reader, Origins.Chunks chunks, int partition) {}

    /** Files that are read one after another. */
    private final class Lane {
        private final Deque<InputFiles.Part> parts = new ArrayDeque<>();
        private String name = "";
        private @Nullable OpenFile file;
        private volatile @Nullable OpenInput input;

        @Nullable
        Runnable claim(Worker worker) {
            try {
                while (file != null || !parts.isEmpty()) {
                    if (file == null) file = open(parts.remove());
                    Runnable morsel = delivery.claim(worker, file.reader(), file.chunks(), file.partition());
                    if (morsel != null) return morsel;
                    file.reader().close();
                    file = null;
                    closeChannel();
                }
                return null;
            } catch (IOException e) {
                throw failure(name, e);
            } catch (JobFailure e) {
                throw wiring.failure(String.valueOf(e.getMessage()));
            }
        }

        private OpenFile open(InputFiles.Part part) throws IOException {
            OpenInput opened = new OpenInput(part.path(), files.codec(), grant, wiring.job()::atEnd);
            input = opened;
            name = opened.name();
            if (slice != null && slice.to() - slice.from() < slice.size()) opened.narrowTo(slice);
            BatchReader reader = reading.opener()
                    .open(
                            opened,
                            out.codec(),
                            wiring.port("reject").isConnected() ? out.demand().add(Batch.RECORD) : out.demand());
            long skipped = slice == null || slice.from() == 0 ? reader.begin() : 0;
            wiring.meter().addSkipped(skipped);
            return new OpenFile(
                    reader, wiring.job().origins().beginFile(name, skipped, reader.places()), part.partition());
        }

        /** This also wakes a worker that waits on a pipe. */
        void closeChannel() {
            OpenInput opened = input;
            try {
                if (opened != null) opened.closeStream();
            } catch (IOException e) {
                throw failure(name, e);
            }
        }
    }
}
