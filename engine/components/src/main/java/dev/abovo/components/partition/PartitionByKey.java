package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.PartitionHash;

/** Deals by a hash of the key, so that equal keys meet. */
public final class PartitionByKey extends Partitioner {
    public PartitionByKey() {
        super("partition-by-key", "key", "reject-threshold");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        return plan(definition, targets, definition.key("key"), true);
    }

    /** The exchange before a keyed component, which will itself reject the keys that are not valid. */
    static Blueprint forComponent(Definition step, Key key, int depth) {
        step.remark("added: deals on " + key);
        return plan(step, new Targets(depth, false), key, false);
    }

    static Blueprint plan(Definition definition, Targets targets, Key given, boolean validates) {
        Key key = given.ascending();
        Layout before = definition.input().layout();
        boolean satisfied = !targets.separate()
                && before.depth() == targets.count()
                && before.dealing() == Layout.Dealing.KEY
                && before.dealtOn().equals(key.fields());
        if (satisfied) {
            definition.remark("dropped: the records are dealt on " + key + " already");
            definition.port("out", definition.input());
        } else {
            targets.declare(definition, definition.input(), Layout.Dealing.KEY, key.fields());
        }
        return Dealing.plan(definition, targets, Dealing.AT_ONCE, _ -> new Dealer() {
            @Override
            public Demand demand(int input) {
                return key.demand();
            }

            @Override
            public boolean isStateless() {
                return true;
            }

            @Override
            public Subset deal(Worker worker, Rejects rejects, Subset rows) {
                Subset valid = validates ? rejects.withValid(key, rows) : rows;
                Batch batch = valid.batch();
                return valid.carrying(
                        satisfied
                                ? Origin.partitions(batch)
                                : PartitionHash.of(batch.scratch(), key.of(batch), batch.size(), targets.count()));
            }
        });
    }
}
