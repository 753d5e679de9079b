package dev.abovo.components.group;

import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;

/**
 * A rollup of sorted input. Graphs nearly always sort just for this, and where no rule or port can tell, it is far
 * quicker to group the records as they come and sort the groups.
 */
final class SortedRollup implements Divisible {
    private final GroupStages stages;
    private Operator grouping;
    private Runnable sendSorted = () -> {};

    SortedRollup(GroupStages stages) {
        this.stages = stages;
        grouping = new SortedGroups(stages, false);
    }

    @Override
    public Division division() {
        return stages.division(false);
    }

    @Override
    public Demand demand(int input) {
        return grouping.demand(input);
    }

    @Override
    public boolean takesOverSort(List<KeyField> key, long memory) {
        GroupRules rules = stages.rules();
        Wiring wiring = stages.wiring();
        List<KeyField> own = rules.key().fields();
        if (!rules.fold().isCommutative()
                || rules.keyChange() != null
                || rules.compiler().statefulRoutines() > 0
                || stages.evaluator().turns(Turns.PASS_ON) == Turns.MATTER
                || wiring.port("reject").isConnected()
                || wiring.port("error").isConnected()
                || own.size() != key.size()
                || !stages.input().layout().isSortedOn(own)) return false;
        grouping = new ParallelRollup(stages);
        RowLayout layout = RowSorter.layoutFor(stages.out());
        RowSorter results = new RowSorter(wiring, wiring.grant(memory));
        stages.divert((worker, groups, records) ->
                results.add(worker, records.pick(rules.key().of(groups)), layout, records.batch()));
        sendSorted = () -> results.drainRecords(layout, stages.out()::push);
        return true;
    }

    @Override
    public void start() {
        grouping.start();
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        grouping.accept(worker, input, batch);
    }

    @Override
    public void finish() {
        grouping.finish();
        sendSorted.run();
    }
}
