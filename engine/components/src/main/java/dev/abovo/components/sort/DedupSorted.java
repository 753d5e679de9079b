package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.partition.Exchanges;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one record of each run of equal keys, or only the records that stand alone. The rest go to {@code dup}. */
public final class DedupSorted implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "dedup-sorted",
                Inputs.ONE,
                Node.Role.STREAMS,
                "key",
                "keep",
                "check-sort",
                "per-partition",
                "select",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        definition.port("dup", definition.input());
        definition.dependsOnOrder("which record is kept");
        boolean sorted = definition.flag("check-sort", true);
        Routine select = definition.select();
        Key key = Exchanges.meet(definition, definition.key("key"), Exchanges.Need.of(true, sorted, select != null));
        definition.port("out", definition.input());
        definition.port("dup", definition.input());
        Threshold threshold = definition.rejects(definition.inputs());
        String keep = definition.choice("keep", "first", "last", "unique-only");
        return wiring -> new Deduplicating(
                wiring, new Evaluator(wiring, definition.compiler(), threshold), key, keep, sorted, select);
    }

    /** Except when the first is kept, a record's fate is known only from the next, so the output runs one behind. */
    private static final class Deduplicating implements Divisible {
        private final Wiring wiring;
        private final Evaluator evaluator;
        private final Key key;
        private final boolean keepsFirst;
        private final boolean uniqueOnly;
        private final boolean sorted;
        private final @Nullable Routine select;
        private final Port out;
        private final Port dup;
        private final Neighbours neighbours;
        private final Gate gate;
        private long lastStarted = Operators.TRUE;

        Deduplicating(
                Wiring wiring, Evaluator evaluator, Key key, String keep, boolean sorted, @Nullable Routine select) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.key = key;
            this.sorted = sorted;
            this.select = select;
            keepsFirst = keep.equals("first");
            uniqueOnly = keep.equals("unique-only");
            out = wiring.port("out");
            dup = wiring.port("dup");
            neighbours = new Neighbours(
                    wiring,
                    out.flow(),
                    key,
                    keepsFirst ? new Demand() : out.demand().add(dup.demand()));
            gate = new Gate(wiring.workers());
        }

        @Override
        public Division division() {
            return evaluator.division(new Division.BetweenKeys(List.of(key)));
        }

        @Override
        public Demand demand(int input) {
            return evaluator
                    .demand("reject", select)
                    .add(neighbours.demand())
                    .add(out.demand())
                    .add(dup.demand());
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            Subset selected = rejects.withValid(key, rejects.filter(select, Subset.all(batch), false));
            rejects.judge(true);
            Batch records = rejects.survivors(selected).batch();
            if (records.size() > 0) divide(worker, records);
            rejects.finish();
        }

        private void divide(Worker worker, Batch batch) {
            Neighbours.View view = neighbours.see(worker, batch, key.of(batch));
            long kept = neighbours.starts(worker, view, sorted, "sort it first, or set check-sort: false");
            if (uniqueOnly) requireOwnStart(worker, batch, kept);
            if (!keepsFirst && view.opensFlow()) Mem.setWord(kept, 0, Word.NULL);
            Batch records = keepsFirst ? batch : view.previous();
            out.push(worker, Columns.where(records, kept, Operators.TRUE));
            dup.push(worker, Columns.where(records, kept, Operators.FALSE));
        }

        /** The record before a row stands alone if both of them start a group. */
        private void requireOwnStart(Worker worker, Batch batch, long starts) {
            gate.enter(worker);
            long before = lastStarted;
            lastStarted = Mem.word(starts, batch.size() - 1L);
            gate.leave(worker, batch);
            for (int row = 0; row < batch.size(); row++) {
                long own = Mem.word(starts, row);
                Mem.setWord(starts, row, own & before);
                before = own;
            }
        }

        @Override
        public void finish() {
            if (keepsFirst) return;
            wiring.workers().once(worker -> {
                Batch last = neighbours.last(worker.scratch());
                if (last != null) (lastStarted == Operators.TRUE ? out : dup).push(worker, last);
            });
        }
    }
}
