package dev.abovo.components.dataset;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.DelimiterScanner;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.RecordReader;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operator of {@link InputFile}. Claiming a morsel only finds where a chunk ends; workers parse in parallel. */
final class FileScan implements Operator, Source {
    private static final String STANDARD_INPUT = "-";
    private static final long MIN_MAPPED_BYTES = 1 << 20;
    private static final int BATCH_ROWS = 4096;

    private final Wiring wiring;
    private final Evaluator evaluator;
    private final Port out;
    private final Grant grant;
    private final List<String> paths;
    private final long skip;
    private final boolean allowMissing;
    private final Deque<String> files = new ArrayDeque<>();
    private String file = "";
    private @Nullable RecordReader reader;
    private volatile @Nullable FileChannel channel;
    private volatile int chunkBytes;

    FileScan(Wiring wiring, Evaluator evaluator, List<String> paths, long skip, boolean allowMissing) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        this.paths = paths;
        this.skip = skip;
        this.allowMissing = allowMissing;
        out = wiring.port("out");
        grant = wiring.grant(0);
        chunkBytes = Math.min(wiring.job().options().morselBytes(), 16 << 10);
        wiring.whenFinished(this::cancel);
    }

    @Override
    public void start() {
        for (String path : paths) {
            try {
                List<String> matches = Datasets.isGlob(path) ? Datasets.expand(path) : List.of(path);
                if (matches.isEmpty() && !allowMissing)
                    throw wiring.failure("no file matches " + path + "; if that is in order, set allow-missing: true");
                for (String match : matches) add(match);
            } catch (IOException e) {
                throw failure(path, e);
            }
        }
        DelimiterScanner.expect(wiring.job().inputBytes().sum());
    }

    private void add(String path) throws IOException {
        if (!path.equals(STANDARD_INPUT)) {
            if (allowMissing && Files.notExists(Path.of(path))) return;
            BasicFileAttributes attributes = Files.readAttributes(Path.of(path), BasicFileAttributes.class);
            if (attributes.isDirectory()) throw new IOException("it is a folder");
            wiring.job().inputBytes().add(attributes.size());
        }
        files.add(path);
    }

    private JobFailure failure(String path, IOException cause) {
        return wiring.failure("cannot read " + path + ": " + JobFailure.reason(cause));
    }

    @Override
    public void finish() {
        wiring.pump(this);
    }

    @Override
    public @Nullable Runnable claim(Worker worker) {
        try {
            while (reader != null || !files.isEmpty()) {
                if (reader == null) reader = open(files.remove());
                Chunk chunk = reader.next(worker.scratch(), chunkBytes);
                if (chunk != null) {
                    long firstOrigin = wiring.job().origins().nextChunk();
                    return () -> parse(worker, chunk, firstOrigin);
                }
                reader.close();
                reader = null;
                cancel();
            }
            return null;
        } catch (IOException e) {
            throw failure(file, e);
        } catch (JobFailure e) {
            throw wiring.failure(String.valueOf(e.getMessage()));
        }
    }

    private RecordReader open(String name) throws IOException {
        file = name.equals(STANDARD_INPUT) ? "standard input" : name;
        Path path = Path.of(name);
        RecordReader opened;
        if (!name.equals(STANDARD_INPUT) && Files.isRegularFile(path) && Files.size(path) >= MIN_MAPPED_BYTES) {
            MappedFile mapped = new MappedFile(path);
            wiring.job().atEnd(mapped::close);
            opened = RecordReader.of(file, mapped, out.codec(), grant);
        } else {
            FileChannel stream = name.equals(STANDARD_INPUT)
                    ? new FileInputStream(FileDescriptor.in).getChannel()
                    : FileChannel.open(path);
            channel = stream;
            opened = RecordReader.of(file, stream, out.codec(), grant);
        }
        wiring.meter().addSkipped(opened.begin(skip));
        wiring.job().origins().beginFile(file, skip);
        return opened;
    }

    /** Closing the channel also wakes a worker that waits on a pipe. */
    @Override
    public void cancel() {
        try (FileChannel _ = channel) {
            channel = null;
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private void parse(Worker worker, Chunk chunk, long firstOrigin) {
        RecordParser.Parsed parsed = out.codec().parser().parse(worker.scratch(), chunk, firstOrigin);
        wiring.job().origins().counted(firstOrigin, parsed.count());
        wiring.job().bytesRead().add(chunk.length());
        chunkBytes = (int) Math.min(
                (long) chunk.length() * BATCH_ROWS / parsed.count(),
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
