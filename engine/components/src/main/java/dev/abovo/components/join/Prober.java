package dev.abovo.components.join;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Worker;

/** One worker's use of a {@link JoinTable}, for one batch. */
final class Prober {

    private final JoinRules rules;
    private final JoinTable table;
    private final JoinOutput output;
    private final Worker worker;
    private final Members[] group;
    private final int drivingInput;

    // The handles of the ring that was gathered last.
    private long gathered = -1;
    private long handles;
    private int room;

    Prober(JoinRules rules, JoinTable table, JoinOutput output, Worker worker) {
        this.rules = rules;
        this.table = table;
        this.output = output;
        this.worker = worker;
        drivingInput = rules.driving();
        group = new Members[rules.count()];
        for (int input = 0; input < group.length; input++) group[input] = new Members();
    }

    /** Joins a batch of the driving input. */
    void probe(Batch batch, long keys) {
        Scratch scratch = batch.scratch();
        long found = table.find(worker, scratch, keys, batch.size());
        Combiner combiner = new Combiner(rules, output, worker, batch);
        boolean marks = output.wantsUnmatched();
        boolean pairs = rules.count() == 2;
        boolean heldRequired = pairs && rules.input(1 - drivingInput).required();
        boolean firstOnly = pairs && rules.input(1 - drivingInput).dedup();
        long rows = Columns.sequence(scratch, 0, batch.size());
        long wanted = rows;
        int count = batch.size();
        if (heldRequired && !output.unusedPort(drivingInput).wantsRecords()) {
            wanted = scratch.column(count);
            count = Columns.rowsNotZero(found, count, wanted);
            output.unusedPort(drivingInput).discard(batch.size() - count);
        }
        for (int i = 0; i < count; i++) {
            int row = (int) Mem.word(wanted, i);
            long last = Mem.word(found, row);
            if (pairs && last == 0 && heldRequired) {
                combiner.setAside(drivingInput, row);
            } else if (pairs && (last == 0 || firstOnly || HeldRow.next(last) == last)) {
                long held = last == 0 ? Word.NULL : HeldRow.payload(scratch, HeldRow.next(last));
                combiner.pair(drivingInput == 0 ? row : held, drivingInput == 0 ? held : row);
                if (marks && last != 0) HeldRow.markMatched(last);
            } else {

                probeAny(combiner, scratch, rows, row, last);
            }
        }
        combiner.finish();
    }

    private void probeAny(Combiner combiner, Scratch scratch, long rows, int row, long last) {
        gather(scratch, last);
        group[drivingInput].handles = rows;
        group[drivingInput].from = row;
        group[drivingInput].to = row + 1;
        if (combiner.fires(group)) {
            combiner.combine(group);
            if (last != 0) HeldRow.markMatched(last);
        } else {
            combiner.setAside(drivingInput, row);
        }
    }

    /** Deals with the keys whose last row is in a chunk, now that the driving input has ended. */
    void leftovers(JoinTable.Chunk chunk) {
        Combiner combiner = new Combiner(rules, output, worker, null);
        boolean dedups = rules.inputs().stream().anyMatch(JoinRules.Input::dedup);
        long rows = worker.scratch().column(chunk.rows());
        int count = lastOfKeys(chunk, dedups, rows);
        for (int i = 0; i < count; i++) {
            long row = Mem.word(rows, i);
            gather(worker.scratch(), row);
            if (!HeldRow.isMatched(row)) combiner.complete(group);
            for (int input = 0; HeldRow.isMatched(row) && input < group.length; input++) {
                if (rules.input(input).dedup()) combiner.setAside(group, input, true);
            }
        }
        combiner.finish();
    }

    /** Lists a chunk's rows that are the last of their key, and returns their number. */
    private static int lastOfKeys(JoinTable.Chunk chunk, boolean alsoMatched, long rows) {
        int count = 0;
        long row = chunk.address();
        for (int i = 0; i < chunk.rows(); i++, row = HeldRow.after(row)) {
            if (HeldRow.isLastOfKey(row) && (alsoMatched || !HeldRow.isMatched(row))) Mem.setWord(rows, count++, row);
        }
        return count;
    }

    /** Lists the rows of the ring that ends in {@code last}, which is zero for none. */
    private void gather(Scratch scratch, long last) {
        if (last == gathered) return;
        gathered = last;
        for (Members members : group) members.from = members.to = 0;
        int count = 0;
        for (long row = last; row != 0 && (count == 0 || row != last); count++) {
            row = HeldRow.next(row);
            if (count == room) {
                room = Math.max(64, 2 * room);
                long larger = scratch.column(room);
                Mem.copy(handles, larger, 8L * count);
                handles = larger;
            }
            Mem.setWord(handles, count, HeldRow.payload(scratch, row));
            Members members = group[HeldRow.input(row)];
            if (members.to == 0) members.from = count;
            members.to = count + 1;
        }
        for (Members members : group) members.handles = handles;
    }
}
