package dev.abovo.components.generate;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Shape;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operator of a source whose records depend on their index alone, so that all workers can make them. */
final class Counting implements Operator, Source {
    /** The format of the indexes, in which rejected ones leave. */
    static final RecordType INDEXES = Program.parse(SourceText.of("index", "record decimal(\"\\n\") index; end"))
            .format();

    /** Makes a record for each of some indexes, of which the first is given. */
    interface Maker {
        Subset make(Rejects rejects, Subset indexes, long first, Shape shape);
    }

    private static final int BATCH_ROWS = 4096;
    private static final int USUAL_FIELD_BYTES = 12;

    private final Wiring wiring;
    private final Evaluator evaluator;
    private final Maker maker;
    private final long records;
    private final int step;
    private final RecordCodec indexes = new RecordCodec(INDEXES);
    private Origins.@Nullable Chunks chunks;
    private long next;

    private Counting(Wiring wiring, Evaluator evaluator, Maker maker, long records) {
        this.wiring = wiring;
        this.evaluator = evaluator;
        this.maker = maker;
        this.records = records;
        step = Math.clamp(
                wiring.job().options().morselBytes()
                        / recordBytes(wiring.port("out").flow().format()),
                1,
                BATCH_ROWS);
    }

    /** Declares the ports. The maker is planned after that, so that its mistakes hide no others. */
    static Blueprint plan(Definition definition, Function<RecordType, Maker> planner) {
        RecordType format = definition.format();
        long records = definition.required("records").number(0, Numbers.powerOfTen(12));
        definition.port("out", Flow.of(format).withBytes(Math.min(records, 1L << 32) * recordBytes(format)));
        Threshold threshold = definition.rejects(List.of(Flow.of(INDEXES)));
        Maker maker = planner.apply(format);
        return wiring -> new Counting(wiring, new Evaluator(wiring, definition.compiler(), threshold), maker, records);
    }

    private static long recordBytes(RecordType format) {
        long bytes = 1;
        for (Field field : format.fields())
            bytes += Math.max(USUAL_FIELD_BYTES, field.type().width());
        return bytes;
    }

    @Override
    public void finish() {
        chunks = wiring.job().origins().beginFile(wiring.node().label(), 0);
        wiring.pump(this);
    }

    @Override
    public @Nullable Runnable claim(Worker worker) {
        if (next == records) return null;
        long first = next;
        int count = (int) Math.min(step, records - first);
        next += count;
        long origin = requireNonNull(chunks).next();
        wiring.job().origins().counted(origin, count);
        return () -> make(worker, first, count, origin);
    }

    private void make(Worker worker, long first, int count, long origin) {
        Scratch scratch = worker.scratch();
        long numbers = scratch.column(count);
        for (int row = 0; row < count; row++) Mem.setWord(numbers, row, Numbers.whole(first + row));
        Batch batch = new ColumnBatch(indexes, scratch, count, true)
                .withValues(0, numbers)
                .withStored(Batch.ORIGIN, Columns.sequence(scratch, origin, count));
        Rejects rejects = evaluator.begin(worker, batch);
        Subset made =
                maker.make(rejects, Subset.all(batch), first, wiring.port("out").codec());
        rejects.judge(true);
        wiring.port("out").push(worker, rejects.survivors(made).batch());
        rejects.finish();
    }
}
