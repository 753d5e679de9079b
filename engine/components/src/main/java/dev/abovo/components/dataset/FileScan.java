package dev.abovo.components.dataset;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.DelimiterScanner;
import dev.abovo.formats.RecordParser;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Operator;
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
final class FileScan implements Operator, Source {

    private static final int BATCH_ROWS = 4096;

    private final Wiring wiring;
    private final Evaluator evaluator;
    private final Port out;
    private final Grant grant;
    private final InputFiles files;
    private final InputFiles.Found planned;
    private final FileKind.Opener opener;
    /** The files of each NUMA node's workers; a single lane where the order of the partitions matters. */
    private final List<Lane> lanes = new ArrayList<>();

    private volatile int chunkBytes;

    FileScan(Wiring wiring, Evaluator evaluator, InputFiles files, InputFiles.Found planned, FileKind.Opener opener) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        this.files = files;
        this.planned = planned;
        this.opener = opener;
        out = wiring.port("out");
        grant = wiring.grant(0);
        chunkBytes = Math.min(wiring.job().options().morselBytes(), 16 << 10);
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
        if (found.depth() != planned.depth()
                || (out.flow().layout().dealing() != Layout.Dealing.UNKNOWN
                        && !found.partitioning().equals(planned.partitioning()))) {
            throw wiring.failure("the partitions of " + String.join(", ", files.paths())
                    + " changed after the plan was checked; run the job again");
        }
        for (InputFiles.Part part : found.parts()) {
            try {
                add(part);
            } catch (IOException e) {
                throw failure(part.path(), e);
            }
        }
        DelimiterScanner.expect(wiring.job().inputBytes().sum());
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
                    long before = file.reader().position();
                    BatchReader.Piece piece = file.reader().next(worker.scratch(), chunkBytes);
                    if (piece != null) {
                        long bytes = file.reader().position() - before;
                        long firstOrigin = Origin.movedTo(file.chunks().next(), file.partition());
                        return () -> push(worker, piece.read(firstOrigin), bytes, firstOrigin);
                    }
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
            OpenInput opened = new OpenInput(part.path(), grant, wiring.job()::atEnd);
            input = opened;
            name = opened.name();
            BatchReader reader = opener.open(opened, out.codec(), out.demand());
            long skipped = reader.begin();
            wiring.meter().addSkipped(skipped);
            return new OpenFile(reader, wiring.job().origins().beginFile(name, skipped), part.partition());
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

    private void push(Worker worker, RecordParser.Parsed parsed, long bytes, long firstOrigin) {
        wiring.job().origins().counted(firstOrigin, parsed.count());
        wiring.job().bytesRead().add(bytes);
        chunkBytes = Math.clamp(
                bytes * BATCH_ROWS / Math.max(1, parsed.count()),
                1,
                wiring.job().options().morselBytes());
        int records = parsed.batch().size() + parsed.bad().size();
        wiring.meter().addReceived(records);
        wiring.meter().addSkipped(parsed.count() - records);
        Subset good = Subset.all(parsed.batch());
        Rejects rejects = evaluator.begin(
                worker, parsed.bad().isEmpty() ? good.batch() : badLines(worker.scratch(), parsed, firstOrigin));
        if (!parsed.bad().isEmpty()) {
            good = new Subset(good.batch(), parsed.indexes(), good.columns());
            rejects.note(
                    Subset.all(good.batch()),
                    parsed.bad().stream()
                            .map(bad -> new Routine.Failure(bad.index(), bad.error()))
                            .toList());
        }
        rejects.judge(true);
        out.push(worker, rejects.survivors(good).batch());
        rejects.finish();
    }

    /** A batch with a row for every line of the chunk, of which only the bad ones are filled in. */
    private Batch badLines(Scratch scratch, RecordParser.Parsed parsed, long firstOrigin) {
        long lines = Columns.filled(scratch, Word.NULL, parsed.count());
        for (RecordParser.BadRecord bad : parsed.bad()) Mem.setWord(lines, bad.index(), bad.text());
        return new ColumnBatch(wiring.port("reject").codec(), scratch, parsed.count(), true)
                .withStored(0, lines)
                .withStored(Batch.ORIGIN, Columns.sequence(scratch, firstOrigin, parsed.count()));
    }
}
