package dev.abovo.components.files;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Compression;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.RecordReader;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.RowStore;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The operator of {@link ReadMultipleFiles}. It holds the names until all have come, and then all workers parse each file. */
final class NamedFileScan implements Operator, Source {
    private static final Word[] NAME_AND_RECORD = {Word.TEXT, Word.TEXT};
    private static final int MAX_CHUNK_BYTES = 128 << 10;

    private final Wiring wiring;
    private final Evaluator evaluator;
    private final ReadMultipleFiles.Rules rules;
    private final Port out;
    private final Port fileReject;
    private final RowLayout layout;
    private final Grant grant;
    private final RowStore store;
    private final NavigableMap<Long, Page> pages = new ConcurrentSkipListMap<>();

    // The page of names at hand.
    private final Scratch page;
    private long[] columns = {};
    private int rowsLeft;
    private int row;

    private @Nullable OpenFile file;
    private volatile @Nullable FileChannel channel;

    /** @param naming the packed input record */
    private record OpenFile(
            Path path, ReadableByteChannel bytes, RecordReader reader, Origins.Chunks chunks, long naming) {}

    NamedFileScan(Wiring wiring, Evaluator evaluator, ReadMultipleFiles.Rules rules) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        this.rules = rules;
        out = wiring.port("out");
        fileReject = wiring.port(ReadMultipleFiles.FILE_REJECT);
        Transform transform = rules.transform();
        layout = wiring.node()
                .inputs()
                .getFirst()
                .rowLayout((transform == null ? new Demand() : transform.demand(1, out.demand())).add(Batch.ORIGIN));
        grant = wiring.grant(0);
        page = new Scratch(grant);
        store = new RowStore(wiring.grant(wiring.memory()), wiring.job().spillArea());
        wiring.whenFinished(store::close);
        wiring.whenFinished(this::cancel);
    }

    @Override
    public Demand demand(int input) {
        return evaluator.demand("reject", rules.select(), rules.names().rule()).add(layout.demand());
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        evaluator.inSteps(batch, step -> {
            Rejects rejects = evaluator.begin(worker, step);
            Subset named = present(
                    rejects, rules.names().evaluate(rejects, rejects.filter(rules.select(), Subset.all(step), false)));
            rejects.judge(true);
            named = rejects.survivors(named);
            if (named.size() > 0) {
                long[] both = {named.columns()[0], layout.pack(named.batch())};
                pages.put(
                        worker.ordinals(1),
                        store.add(Packing.pack(step.scratch(), NAME_AND_RECORD, both, named.size()), named.size()));
            }
            rejects.finish();
        });
    }

    /** The rows whose file exists. The others are rejected or, if that is allowed, passed over. */
    private Subset present(Rejects rejects, Subset named) {
        long exists = named.batch().scratch().column(named.size());
        for (int each = 0; each < named.size(); each++) {
            Path path = rules.names().resolve(Mem.word(named.columns()[0], each));
            wiring.reads(path);
            boolean missing = Files.notExists(path);
            Mem.setWord(exists, each, Operators.truth(!missing));
            if (missing && !rules.allowsMissing())
                rejects.note(
                        named,
                        List.of(new Routine.Failure(
                                each,
                                new RecordError("there is no file " + path
                                        + "; if that is in order, set allow-missing: true"))));
        }
        return named.where(exists, Operators.TRUE);
    }

    @Override
    public void finish() {
        wiring.pump(this);
    }

    @Override
    public @Nullable Runnable claim(Worker worker) {
        while (file != null || openNext()) {
            OpenFile open = requireNonNull(file);
            try {
                Chunk chunk = open.reader()
                        .next(
                                worker.scratch(),
                                Math.min(MAX_CHUNK_BYTES, wiring.job().options().morselBytes()));
                if (chunk != null) {
                    long naming = Text.copy(worker.scratch(), open.naming());
                    long firstOrigin = open.chunks().next();
                    return () -> parse(worker, chunk, firstOrigin, naming);
                }
                open.bytes().close();
            } catch (IOException e) {
                throw failure(open.path(), e);
            }
            open.reader().close();
            file = null;
            cancel();
        }
        return null;
    }

    private boolean openNext() {
        if (rowsLeft == 0) {
            if (pages.isEmpty()) return false;
            Page next = pages.pollFirstEntry().getValue();
            page.reset();
            columns = Packing.unpack(page, NAME_AND_RECORD, store.load(next, page), next.rows());
            rowsLeft = next.rows();
            row = 0;
        }
        rowsLeft--;
        Path path = rules.names().resolve(Mem.word(columns[0], row));
        try {
            FileChannel stream = FileChannel.open(path);
            channel = stream;
            ReadableByteChannel bytes = Compression.ofPath(path.toString()).uncompress(stream);
            RecordReader reader = RecordReader.of(path.toString(), bytes, rules.codec(), grant);
            wiring.meter().addSkipped(reader.begin(rules.skip()));
            file = new OpenFile(
                    path,
                    bytes,
                    reader,
                    wiring.job().origins().beginFile(path.toString(), rules.skip()),
                    Mem.word(columns[1], row++));
            return true;
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private JobFailure failure(Path path, IOException cause) {
        return wiring.failure("cannot read " + path + ": " + JobFailure.reason(cause));
    }

    /** Closing the file also wakes a worker that waits on a pipe. */
    @Override
    public void cancel() {
        try (FileChannel _ = channel) {
            channel = null;
        } catch (IOException e) {
            throw failure(rules.names().folder(), e);
        }
    }

    private void parse(Worker worker, Chunk chunk, long first, long packed) {
        Scratch scratch = worker.scratch();
        Batch naming = layout.unpack(scratch, Columns.filled(scratch, packed, 1), 1, true);
        long firstOrigin = Origin.movedTo(first, Origin.partition(Mem.word(naming.stored(Batch.ORIGIN), 0)));
        RecordParser.Parsed parsed = rules.codec().parser().parse(scratch, chunk, firstOrigin);
        wiring.job().origins().counted(firstOrigin, parsed.count());
        wiring.meter()
                .addSkipped((long) parsed.count()
                        - parsed.batch().size()
                        - parsed.bad().size());
        Subset records = new Subset(parsed.batch(), parsed.indexes(), new long[0]);
        Batch rejectable =
                rules.codec().type().isLines() ? lines(scratch, parsed, records, firstOrigin) : parsed.batch();
        Rejects rejects = evaluator.begin(worker, List.of(rejectable), List.of(fileReject), new long[0]);
        rejects.note(
                Subset.all(rejectable),
                parsed.bad().stream()
                        .map(bad -> new Routine.Failure(bad.index(), bad.error()))
                        .toList());
        Transform transform = rules.transform();
        if (transform != null) {
            Batch repeated = naming.select(Columns.filled(scratch, 0, records.size()), records.size());
            records =
                    rejects.transform(transform, out.codec(), records, List.of(records.batch(), repeated), new long[0]);
        }
        rejects.judge(true);
        out.push(worker, rejects.survivors(records).batch());
        rejects.finish();
    }

    /** A row for every line of the chunk. */
    private Batch lines(Scratch scratch, RecordParser.Parsed parsed, Subset good, long firstOrigin) {
        long lines = Columns.filled(scratch, Word.NULL, parsed.count());
        long records = good.batch().stored(Batch.RECORD);
        for (int each = 0; each < good.size(); each++) Mem.setWord(lines, good.inputRow(each), Mem.word(records, each));
        for (RecordParser.BadRecord bad : parsed.bad()) Mem.setWord(lines, bad.index(), bad.text());
        return new ColumnBatch(fileReject.codec(), scratch, parsed.count(), true)
                .withStored(0, lines)
                .withStored(Batch.ORIGIN, Columns.sequence(scratch, firstOrigin, parsed.count()));
    }
}
