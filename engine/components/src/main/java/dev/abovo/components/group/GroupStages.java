package dev.abovo.components.group;

import dev.abovo.components.Evaluator;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.partition.Division;
import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.Keys;
import dev.abovo.sortmerge.PartitionHash;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stages that all ways of grouping share: before a record finds its group, and after an output is made. */
final class GroupStages {
    private final Wiring wiring;
    private final GroupRules rules;
    private final Evaluator evaluator;
    private final Port out;
    private final RowLayout lastRecord;
    /** If there is one, a group's partition is worked out from this key, which is cheaper than keeping each record's. */
    private final @Nullable Key dealtOn;

    private Results results;
    private @Nullable LateRejects late;

    /** Takes the output of complete groups, with the last record of each group that was tried. */
    interface Results {
        void accept(Worker worker, Batch groups, Subset records);
    }

    GroupStages(Wiring wiring, GroupRules rules) {
        this.wiring = wiring;
        this.rules = rules;
        evaluator = new Evaluator(wiring, rules.compiler(), rules.threshold());
        out = wiring.port("out");
        results = (worker, _, records) -> out.push(worker, records.batch());
        Layout layout = input().layout();
        boolean hashed = layout.isParallel()
                && layout.dealing() == Layout.Dealing.KEY
                && layout.keepsTogether(rules.key().fields())
                && !rules.key().isWithinPartition();
        dealtOn = hashed ? Key.of(input().format(), layout.dealtOn()) : null;
        lastRecord = (hashed ? input().withLayout(Layout.SERIAL) : input())
                .rowLayout(finishing()
                        .add(wiring.port("reject").demand())
                        .add(rules.key().demand())
                        .without(Batch.ORIGIN));
    }

    private Demand finishing() {
        Demand wanted = out.demand();
        Routine outputSelect = rules.outputSelect();
        return rules.fold().finish().demand(0, outputSelect == null ? wanted : wanted.add(outputSelect.demand(0)));
    }

    void divert(Results other) {
        results = other;
    }

    /** From now on, the groups that fail wait behind all records that did. */
    void deferRejects(LateRejects waiting) {
        late = waiting;
    }

    Wiring wiring() {
        return wiring;
    }

    GroupRules rules() {
        return rules;
    }

    Fold fold() {
        return rules.fold();
    }

    Evaluator evaluator() {
        return evaluator;
    }

    Port out() {
        return out;
    }

    Flow input() {
        return wiring.node().inputs().getFirst();
    }

    /** A scan of unsorted input is not divided by hash, since its records must keep their order. */
    Division division(boolean scan) {
        List<Key> key = List.of(rules.key());
        if (rules.keyChange() != null || (scan && !rules.sorted())) return Division.NONE;
        return evaluator.division(rules.sorted() ? new Division.BetweenKeys(key) : new Division.ByHash(key));
    }

    /** How a rollup keeps the record from which a group's output is made. It includes the key's fields. */
    RowLayout lastRecord() {
        return lastRecord;
    }

    /** What is needed of a record that has passed the selects. */
    Demand admittedDemand() {
        return evaluator
                .demand("reject")
                .add(fold().demand())
                .add(lastRecord.demand())
                .add(finishing())
                .add(rules.key().demand());
    }

    Demand demand() {
        Demand demand = admittedDemand();
        for (Routine select : rules.selects()) demand.add(select.demand(0));
        return demand;
    }

    /** The rows that take part, carrying their operands. */
    Subset admit(Rejects rejects, Batch batch) {
        Subset rows = Subset.all(batch);
        for (Routine select : rules.selects()) rows = rejects.filter(select, rows, false);
        return fold().prepare(rejects, rejects.withValid(rules.key(), rows));
    }

    /** Decoding is lazy; done here, it is not done while other workers wait for their turn. */
    void decodeAhead(Batch batch, boolean scan) {
        Routine routine = scan ? fold().finish().routine() : fold().perRecord();
        if (routine != null) routine.load(batch);
    }

    long hashes(Scratch scratch, long keys, int rows) {
        return Keys.hashes(scratch, keys, rows, wiring.job().options().tuning().hashMask());
    }

    Subset selectOutput(Rejects rejects, Subset records) {
        return rejects.filter(rules.outputSelect(), rejects.survivors(records), false);
    }

    /** The output of complete groups, made now and sent by running the result. */
    Runnable complete(Worker worker, Batch held, long states) {
        Batch lastRecords = dealtOn == null
                ? held
                : Origin.dealt(held, PartitionHash.of(held.scratch(), dealtOn.of(held), held.size(), input().depth()));
        Rejects rejects = evaluator.begin(worker, lastRecords).ofGroups(rules.key());
        long[] aggregates = fold().results(lastRecords.scratch(), states, lastRecords.size());
        Subset records = selectOutput(
                rejects, rejects.transform(fold().finish(), out.codec(), Subset.all(lastRecords), aggregates, null));
        return () -> {
            if (late != null) {
                late.add(worker, rejects, lastRecords, Columns.filled(held.scratch(), Long.MAX_VALUE, held.size()));
                results.accept(worker, lastRecords, rejects.survivors(records));
                return;
            }
            rejects.judgeAgain();
            results.accept(worker, lastRecords, rejects.survivors(records));
            rejects.finish();
        };
    }

    /** Sends the output of some of a table's groups. */
    void emit(Worker worker, Scratch scratch, long states, int count) {
        int step = evaluator.goesRowByRow() ? 1 : count;
        for (int from = 0; from < count; from += step) {
            long some = states + 8L * from;
            long packed = GroupTable.lastRecords(scratch, some, step);
            int kept = step;
            if (Columns.contains(packed, step, Word.NULL)) {
                long live = scratch.column(step);
                kept = 0;
                for (int i = 0; i < step; i++) {
                    if (Mem.word(packed, i) != Word.NULL) Mem.setWord(live, kept++, Mem.word(some, i));
                }
                some = live;
                packed = GroupTable.lastRecords(scratch, live, kept);
            }
            complete(worker, lastRecord.unpack(scratch, packed, kept, false), some)
                    .run();
        }
    }

    int batchBytes() {
        return 8 * wiring.job().options().morselBytes();
    }

    /** How many of a table's groups make a batch. */
    int batchRows(GroupTable table) {
        return Math.clamp(batchBytes() * (long) table.size() / Math.max(1, table.bytes()), 1, batchRows());
    }

    /** The most groups in one batch. */
    int batchRows() {
        return Math.clamp(wiring.job().options().morselBytes() / 32, 1, 2048);
    }
}
