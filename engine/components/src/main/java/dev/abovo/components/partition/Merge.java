package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Subset;
import dev.abovo.components.sort.Sorting;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Operator;
import java.util.ArrayList;
import java.util.List;

/** Makes one sorted flow of sorted partitions or flows. Equal keys come in the order of those. */
public final class Merge extends Departitioner {
    public Merge() {
        super("merge", "key");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Flow serial = serial(definition.inputs());
        definition.port("out", serial);
        Key key = definition.key("key");
        definition.port("out", serial.withLayout(Layout.SERIAL.arranged(Layout.Sequence.WHOLE, key.fields())));
        definition.dependsOnOrder("the merge", false);
        Layout layout = definition.input().layout();
        if (definition.inputs().size() == 1 && layout.isSortedOn(key.fields()) && layout.keepsTogether(key.fields())) {
            definition.remark("dropped: the partitions were sorted together, and no key is in two of them");
            return wiring -> passing(wiring, Operator.Turns.MATTER);
        }
        definition.holdRecords();
        return wiring -> {
            List<SortedPartitions> checks = new ArrayList<>();
            for (int input = 0; input < definition.inputs().size(); input++)
                checks.add(new SortedPartitions(wiring, input, key));
            return wiring.acrossExchange(new Sorting(
                    wiring, key.demand(), Operator.Turns.DO_NOT_MATTER, (worker, input, batch) -> {
                        key.requireValid(wiring, worker, batch);
                        long keys = key.thenBy(senders(input, batch), batch);
                        checks.get(input).check(worker, batch, keys);
                        return keys;
                    }));
        };
    }

    /**
     * The merge before a component that takes sorted input. Equal keys keep the order in which they came, as they would
     * in a serial flow, and keys that are not valid are left for the component to reject.
     */
    static Blueprint keepingPartitions(Definition step, Key key, boolean checks) {
        step.port("out", step.input().sorted(Layout.Sequence.WHOLE, key.fields()));
        step.holdRecords();
        step.remark("added: merges the partitions on " + key);
        return wiring -> {
            SortedPartitions order = new SortedPartitions(wiring, 0, key);
            return wiring.acrossExchange(new Sorting(
                    wiring, key.demand(), Operator.Turns.MATTER, (worker, _, batch) -> {
                        long keys = key.of(batch);
                        if (!checks) return keys;
                        long valid = Columns.filled(batch.scratch(), Operators.TRUE, batch.size());
                        for (Routine.Failure failure : key.check(batch))
                            Mem.setWord(valid, failure.row(), Operators.FALSE);
                        Subset rows = Subset.all(batch).carrying(keys).where(valid, Operators.TRUE);
                        if (rows.size() > 0) order.check(worker, rows.batch(), rows.columns()[0]);
                        return keys;
                    }));
        };
    }
}
