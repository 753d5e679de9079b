package dev.abovo.connectors;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.RecordReader;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses the bytes that an outside system has sent, and pushes the records out. Bad lines are rejected. */
public final class SpooledRecords {
    private static final int MAX_CHUNK_BYTES = 64 << 10;

    private final Wiring wiring;
    private final Evaluator evaluator;
    private final Port out;

    private SpooledRecords(Wiring wiring, Evaluator evaluator) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        out = wiring.port("out");
    }

    /** Declares the ports {@code out}, {@code reject} and {@code error}. */
    public static Function<Wiring, SpooledRecords> plan(Definition definition) {
        Layout layout = Layout.stored(definition.depth(), Layout.Dealing.UNKNOWN, List.of());
        definition.port(
                "out",
                Flow.of(storable(definition, definition.format()))
                        .withLayout(layout)
                        .withBytes(
                                definition.inputs().isEmpty()
                                        ? Connectors.UNKNOWN_BYTES
                                        : definition.input().bytes()));
        Threshold threshold =
                definition.rejects(List.of(Flow.of(RecordType.ofLines("line")).withLayout(layout)));
        return wiring -> new SpooledRecords(wiring, new Evaluator(wiring, definition.compiler(), threshold));
    }

    /** The format, if its records can be written as bytes. */
    public static RecordType storable(Definition definition, RecordType format) {
        for (Field field : format.fields()) {
            if (field.nullable() && field.nullMarker() == null)
                throw definition
                        .position()
                        .error("a stream of bytes cannot hold the bare NULL of '" + field.name()
                                + "'; give it a marker, such as = NULL(\"\")");
        }
        return format;
    }

    public void pump(String name, Spool spool, int partition) {
        Origins.Chunks chunks = wiring.job().origins().beginFile(name, 0);
        int chunkBytes = Math.min(wiring.job().options().morselBytes(), MAX_CHUNK_BYTES);
        try (RecordReader reader = RecordReader.of(name, spool.rewound(), out.codec(), wiring.grant(0))) {
            reading(name, () -> reader.begin(0));
            wiring.pump(worker -> {
                Chunk chunk = reading(name, () -> reader.next(worker.scratch(), chunkBytes));
                if (chunk == null) return null;
                long origin = Origin.movedTo(chunks.next(), partition);
                return () -> parse(worker, chunk, origin);
            });
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private interface Read<T> {
        @Nullable
        T run() throws IOException;
    }

    private <T> @Nullable T reading(String name, Read<T> read) {
        try {
            return read.run();
        } catch (IOException e) {
            throw unreadable(name, e);
        } catch (JobFailure e) {
            throw wiring.failure(String.valueOf(e.getMessage()));
        }
    }

    private JobFailure unreadable(String name, IOException cause) {
        return wiring.failure("cannot read the copy of " + name + ": " + JobFailure.reason(cause));
    }

    private void parse(Worker worker, Chunk chunk, long origin) {
        Scratch scratch = worker.scratch();
        RecordParser.Parsed parsed = out.codec().parser().parse(scratch, chunk, origin);
        wiring.job().origins().counted(origin, parsed.count());
        int records = parsed.batch().size() + parsed.bad().size();
        if (wiring.node().inputs().isEmpty()) wiring.meter().addReceived(records);
        wiring.meter().addSkipped(parsed.count() - records);

        long texts = Columns.filled(scratch, Word.NULL, parsed.count());
        List<Routine.Failure> failures = new ArrayList<>();
        for (RecordParser.BadRecord bad : parsed.bad()) {
            Mem.setWord(texts, bad.index(), bad.text());
            failures.add(new Routine.Failure(bad.index(), bad.error()));
        }
        Batch lines = new ColumnBatch(wiring.port("reject").codec(), scratch, parsed.count(), true)
                .withStored(0, texts)
                .withStored(Batch.ORIGIN, Columns.sequence(scratch, origin, parsed.count()));
        Rejects rejects = evaluator.begin(worker, lines);
        rejects.note(Subset.all(lines), failures);
        rejects.judge(true);
        out.push(
                worker,
                failures.isEmpty()
                        ? parsed.batch()
                        : rejects.survivors(new Subset(parsed.batch(), parsed.indexes(), new long[0]))
                                .batch());
        rejects.finish();
    }
}
