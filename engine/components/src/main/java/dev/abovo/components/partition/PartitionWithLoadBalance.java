package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.memory.Columns;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import java.util.List;

/** Deals each batch whole, to the target that has had the fewest records. */
public final class PartitionWithLoadBalance extends Partitioner {
    public PartitionWithLoadBalance() {
        super("partition-with-load-balance");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        targets.declare(definition, definition.input().withOrder(Flow.Order.FREE), Layout.Dealing.UNKNOWN, List.of());
        return Dealing.plan(definition, targets, Dealing.AT_ONCE, _ -> {
            long[] loads = new long[targets.count()];
            return (_, _, rows) ->
                    rows.carrying(Columns.filled(rows.batch().scratch(), lightest(loads, rows.size()), rows.size()));
        });
    }

    private static int lightest(long[] loads, int more) {
        synchronized (loads) {
            int lightest = 0;
            for (int i = 1; i < loads.length; i++) {
                if (loads[i] < loads[lightest]) lightest = i;
            }
            loads[lightest] += more;
            return lightest;
        }
    }
}
