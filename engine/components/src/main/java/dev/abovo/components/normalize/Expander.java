package dev.abovo.components.normalize;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.Arrays;
import java.util.List;

/**
 * One worker's part of a normalize. It lists the outputs to be made, each a row with an index and a temporary, and makes
 * them a piece at a time. All pieces but the last wait in a backlog until it is known which records have failed.
 */
final class Expander {
    /** The most outputs of one record, which ends a loop that would never finish. */
    private static final int MAX_OUTPUTS = 100_000_000;

    private static final int BYTES_PER_FIELD = 8;

    private final Evaluator evaluator;
    private final NormalizeRules rules;
    private final Port out;
    private final int[] inputColumns;
    private final long pieceBytes;
    private final Scratch piece;
    private final HeldText carried;
    private final Backlog backlog;

    Expander(Wiring wiring, Evaluator evaluator, NormalizeRules rules, Grant backlogs) {
        this.evaluator = evaluator;
        this.rules = rules;
        out = wiring.port("out");
        RecordType in = wiring.node().inputs().getFirst().format();
        // A vector is usually what is being taken apart, and so is not in each output.
        inputColumns = Arrays.stream(rules.output().demand(0, out.demand()).columns())
                .filter(column -> column >= 0 && in.field(column).type().kind() != Kind.VECTOR)
                .toArray();
        pieceBytes = 8L * wiring.job().options().morselBytes();
        Grant grant = wiring.grant(0);
        piece = wiring.job().newScratch(grant);
        carried = new HeldText(grant);
        backlog = new Backlog(wiring, grant, backlogs);
    }

    void expand(Worker worker, Batch batch) {
        Rejects rejects = evaluator.begin(worker, batch);
        Subset rows = Subset.all(batch);
        for (Routine select : rules.selects()) rows = rejects.filter(select, rows, false);
        if (rules.length() != null) rows = rejects.evaluate(rules.length(), rows);
        rules.decode(rows.batch());
        Subset last = new Listing(worker, rejects, rows).all();
        rejects.judge(true);
        backlog.replay(records -> out.push(worker, rejects.survivors(records).batch()));
        out.push(worker, rejects.survivors(last).batch());
        rejects.finish();
    }

    /** So many outputs make a piece, if each is about as large as the fields that it is made from. */
    private int capacity(Batch batch) {
        if (evaluator.goesRowByRow() || batch.size() == 0) return 1;
        long bytes = 0;
        for (int column : inputColumns) {
            bytes += Columns.totalLength(batch.stored(column), batch.size());
        }
        return (int) Math.max(
                1,
                pieceBytes
                        / (bytes / batch.size() + BYTES_PER_FIELD * (out.codec().fieldCount() + 3L)));
    }

    /** The outputs of one batch. */
    private final class Listing {
        private final Worker worker;
        private final Rejects rejects;
        private final Subset rows;
        private final int capacity;
        private long sources;
        private long indexes;
        private long temporaries;
        private int count;

        Listing(Worker worker, Rejects rejects, Subset rows) {
            this.worker = worker;
            this.rejects = rejects;
            this.rows = rows;
            capacity = capacity(rows.batch());
            beginPiece();
        }

        private void beginPiece() {
            piece.reset();
            sources = piece.column(capacity);
            indexes = piece.column(capacity);
            temporaries = piece.column(capacity);
            count = 0;
        }

        /** Returns the last piece. */
        Subset all() {
            boolean stepwise = rules.finished() != null || rules.step() != null;
            for (int row = 0; row < rows.size(); row++) {
                int length = rules.length() == null
                        ? MAX_OUTPUTS + 1
                        : rejects.index(rows, row, Mem.word(rows.columns()[0], row), MAX_OUTPUTS + 1, "length");
                if (stepwise && length >= 0) listStepwise(row, length);
                if (!stepwise) list(row, length);
            }
            return make(rows.batch().isLast());
        }

        private void list(int row, int length) {
            for (int index = 0; index < length; index++) {
                if (count == capacity && !flush(row)) return;
                add(row, index, Word.NULL);
            }
        }

        private void add(int row, int index, long temporary) {
            Mem.setWord(sources, count, row);
            Mem.setWord(indexes, count, Numbers.whole(index));
            Mem.setWord(temporaries, count++, temporary);
        }

        /** Each output depends on the one before. */
        private void listStepwise(int row, int length) {
            try {
                Batch record = single(row);
                long temporary =
                        rules.initialize() == null ? Word.NULL : call(rules.initialize(), record, Word.NULL, 0);
                for (int index = 0; index < length; index++) {
                    if (count == capacity || piece.used() > 4 * pieceBytes + (256 << 10)) {
                        carried.set(temporary);
                        if (!flush(row)) return;
                        temporary = carried.get(piece);
                        record = single(row);
                    }
                    if (rules.finished() != null && isTrue(call(rules.finished(), record, temporary, index))) return;
                    if (index == MAX_OUTPUTS)
                        throw new RecordError(
                                "finished is still false after " + MAX_OUTPUTS + " outputs; check its rule");
                    if (rules.step() != null) temporary = call(rules.step(), record, temporary, index);
                    add(row, index, temporary);
                }
            } catch (RecordError error) {
                // An earlier output may fail too, and its error comes first.
                flush(row);
                rejects.note(rows, List.of(new Routine.Failure(row, error)));
            }
        }

        private static boolean isTrue(long finished) {
            if (finished == Word.NULL)
                throw new RecordError("finished gave NULL; test with is_defined, or use first_defined");
            return finished == Operators.TRUE;
        }

        private Batch single(int row) {
            return rows.batch().select(Columns.filled(piece, row, 1), 1, piece, false);
        }

        private long call(Routine routine, Batch record, long temporary, int index) {
            return rejects.call(routine, record, temporary, Numbers.whole(index));
        }

        /**
         * Ends the piece, and says whether to go on with a row. Where pieces have several outputs, a row goes on after
         * a failure, since its globals must not depend on where they are cut.
         */
        private boolean flush(int row) {
            backlog.add(rejects.survivors(make(false)));
            beginPiece();
            return !evaluator.goesRowByRow() || !rejects.hasFailed(rows.inputRow(row));
        }

        private Subset make(boolean last) {
            Batch repeated = rows.batch().select(sources, count, piece, last);
            Rejects own = evaluator.begin(worker, repeated);
            Subset made = own.transform(
                    rules.output(), out.codec(), Subset.all(repeated), new long[] {temporaries, indexes}, null);
            made = own.filter(rules.outputSelect(), own.survivors(made), false);
            long inputRows = rows.rows() == 0 ? sources : Columns.gather(piece, rows.rows(), sources, count);
            rejects.note(new Subset(repeated, inputRows, new long[0]), own.failures());
            return new Subset(made.batch(), made.pick(inputRows), new long[0]);
        }
    }
}
