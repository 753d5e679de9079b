package dev.abovo.components.partition;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deals by where the key falls among splitters. A key that equals a splitter takes the lower target. */
public final class PartitionByRange extends Partitioner {
    public PartitionByRange() {
        super("partition-by-range", "key", "splitters", "reject-threshold");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        Key key = definition.key("key");
        targets.declare(definition, definition.input(), Layout.Dealing.RANGE, key.fields());
        Setting given = definition.optional("splitters");
        if (given == null)
            return Dealing.plan(definition, targets, 0, wiring -> new Sampled(wiring, key, targets.count()));
        if (given.items() == null) {
            Key theirs = Key.parse(
                            definition.required("key"),
                            definition.connect(given).format())
                    .matching(key, given.position());
            return Dealing.plan(definition, targets, 1, wiring -> new FromFlow(wiring, key, theirs, targets.count()));
        }
        List<byte[]> splitters = given.list().stream().map(key::ofTyped).toList();
        if (!fit(splitters, targets.count())) throw given.position().error(rule(key, targets.count()));
        return Dealing.plan(definition, targets, Dealing.AT_ONCE, wiring -> {
            ByRange dealer = new ByRange(wiring, key);
            dealer.use(splitters);
            return dealer;
        });
    }

    private static boolean fit(List<byte[]> splitters, int targets) {
        for (int i = 1; i < splitters.size(); i++) {
            if (Arrays.compareUnsigned(splitters.get(i - 1), splitters.get(i)) > 0) return false;
        }
        return splitters.size() < targets;
    }

    private static String rule(Key key, int targets) {
        return "expected up to " + (targets - 1) + " splitters, in the order of " + key + " with the lowest first";
    }

    private static class ByRange implements Dealer {
        final Wiring wiring;
        final Key key;
        private @Nullable Splitters splitters;

        ByRange(Wiring wiring, Key key) {
            this.wiring = wiring;
            this.key = key;
        }

        final void use(List<byte[]> keys) {
            splitters = new Splitters(wiring.grant(0), keys);
        }

        @Override
        public Demand demand(int input) {
            return key.demand();
        }

        @Override
        public final Subset deal(Worker worker, Rejects rejects, Subset rows) {
            Subset valid = rejects.withValid(key, rows);
            return valid.carrying(requireNonNull(splitters).ranges(key.of(valid.batch()), valid.size()));
        }

        @Override
        public boolean isStateless() {
            return true;
        }
    }

    private static final class FromFlow extends ByRange {
        private final Key theirs;
        private final int targets;
        private final Gate gate;
        private final List<byte[]> found = new ArrayList<>();

        FromFlow(Wiring wiring, Key key, Key theirs, int targets) {
            super(wiring, key);
            this.theirs = theirs;
            this.targets = targets;
            gate = new Gate(wiring.workers());
        }

        @Override
        public Demand demand(int input) {
            return (input == 0 ? key : theirs).demand();
        }

        @Override
        public void study(Worker worker, Batch batch) {
            long keys = theirs.ofValid(wiring, worker, batch);
            gate.enter(worker);
            for (int row = 0; row < batch.size(); row++) found.add(Text.bytes(Mem.word(keys, row)));
            if (!fit(found, targets)) throw wiring.failure(rule(key, targets) + "; make them with find-splitters");
        }

        @Override
        public void conclude() {
            use(found);
        }
    }

    private static final class Sampled extends ByRange {
        private final int targets;
        private final KeySample sample;
        private final Tally seen;

        Sampled(Wiring wiring, Key key, int targets) {
            super(wiring, key);
            this.targets = targets;
            sample = new KeySample();
            seen = new Tally(wiring.workers());
        }

        @Override
        public void study(Worker worker, Batch batch) {
            sample.offer(key.of(batch), batch.size(), seen.add(worker, batch, batch.size()));
        }

        @Override
        public void conclude() {
            use(sample.splitters(targets));
        }
    }
}
