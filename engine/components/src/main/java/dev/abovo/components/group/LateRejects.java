package dev.abovo.components.group;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Packing;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;

/**
 * The rejects of a component that no longer meets its records in their order. They wait, and are judged and sent in that
 * order at the end, so that neither they nor the job's outcome depend on memory.
 */
final class LateRejects {
    /** The number of records up to the rejected one, whether its failure is fatal, the cause, and the record. */
    private static final Word[] WORDS = {Word.PLAIN, Word.PLAIN, Word.TEXT, Word.TEXT};

    private final Evaluator evaluator;
    private final RowLayout layout;
    private final RowSorter sorter;

    LateRejects(GroupStages stages, long memory) {
        evaluator = stages.evaluator();
        layout = stages.input().rowLayout(evaluator.demand("reject"));
        sorter = new RowSorter(stages.wiring(), stages.wiring().grant(memory));
    }

    Demand demand() {
        return layout.demand();
    }

    /** Keeps a batch's failures, in place of judging and finishing them. A column gives each row's number, from one. */
    void add(Worker worker, Rejects rejects, Batch batch, long numbers) {
        List<Routine.Failure> failures = rejects.failures();
        int count = failures.size();
        if (count == 0) return;
        Scratch scratch = batch.scratch();
        long rows = scratch.column(count);
        long fatal = scratch.column(count);
        long causes = scratch.column(count);
        for (int i = 0; i < count; i++) {
            Mem.setWord(rows, i, failures.get(i).row());
            Mem.setWord(fatal, i, failures.get(i).error().isFatal() ? 1 : 0);
            Mem.setWord(causes, i, Text.of(scratch, rejects.cause(failures.get(i))));
        }
        long[] columns = {
            Columns.gather(scratch, numbers, rows, count), fatal, causes, layout.pack(batch.select(rows, count))
        };
        sorter.add(
                worker,
                RowSorter.keysOf(scratch, count, columns[0]),
                Columns.sequence(scratch, worker.ordinals(count), count),
                Packing.pack(scratch, WORDS, columns, count),
                count);
    }

    /** Sends them on, and fails the job at the first that exceeds the threshold, of so many records in all. */
    void send(long records) {
        sorter.drain((worker, sorted) -> {
            Scratch scratch = worker.scratch();
            long[] columns = Packing.unpack(scratch, WORDS, sorted.payloads(scratch), sorted.count());
            Batch batch = layout.unpack(scratch, columns[3], sorted.count(), true);
            List<Routine.Failure> failures = new ArrayList<>();
            for (int row = 0; row < sorted.count(); row++) {
                String cause = Text.string(Mem.word(columns[2], row));
                failures.add(new Routine.Failure(
                        row, Mem.word(columns[1], row) != 0 ? RecordError.fatal(cause) : new RecordError(cause)));
            }
            Rejects rejects = evaluator.begin(worker, batch);
            rejects.note(Subset.all(batch), failures);
            rejects.judgeLate(row -> Math.min(records, Mem.word(columns[0], row)));
            rejects.finish();
        });
    }
}
