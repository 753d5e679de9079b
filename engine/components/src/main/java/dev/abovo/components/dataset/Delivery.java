package dev.abovo.components.dataset;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.RecordParser;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sends what a reader has found to a component's ports: the records to {@code out}, and the bad ones to {@code reject}. */
final class Delivery {
    private static final int BATCH_ROWS = 4096;

    private final Wiring wiring;
    private final Evaluator evaluator;
    private final Port out;
    private volatile int chunkBytes;

    Delivery(Wiring wiring, Evaluator evaluator) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        out = wiring.port("out");
        chunkBytes = Math.min(wiring.job().options().morselBytes(), 16 << 10);
    }

    /** The morsel for a reader's next piece, or null at its end. */
    @Nullable
    Runnable claim(Worker worker, BatchReader reader, Origins.Chunks chunks, int partition) throws IOException {
        long before = reader.position();
        BatchReader.Piece piece = reader.next(worker.scratch(), chunkBytes);
        if (piece == null) return null;
        long bytes = reader.position() - before;
        long firstOrigin = Origin.movedTo(chunks.next(), partition);
        return () -> {
            try {
                push(worker, read(piece, firstOrigin), bytes, firstOrigin, reader.skipsLines());
            } finally {
                piece.done();
            }
        };
    }

    private RecordParser.Parsed read(BatchReader.Piece piece, long firstOrigin) {
        try {
            return piece.read(firstOrigin);
        } catch (JobFailure failure) {
            throw wiring.failure(String.valueOf(failure.getMessage()));
        }
    }

    private void push(Worker worker, RecordParser.Parsed parsed, long bytes, long firstOrigin, boolean skipsLines) {
        wiring.job().origins().counted(firstOrigin, parsed.count());
        wiring.job().bytesRead().add(bytes);
        chunkBytes = Math.clamp(
                bytes * BATCH_ROWS / Math.max(1, parsed.count()),
                1,
                wiring.job().options().morselBytes());
        int records = parsed.batch().size() + parsed.bad().size();
        wiring.meter().addReceived(records);
        if (skipsLines) wiring.meter().addSkipped(parsed.count() - records);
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
