package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.dml.value.Decimals;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Numbering;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Of each hundred records, deals so many to the first target, so many to the next, and the rest to the last. */
public final class PartitionByPercentage extends Partitioner {
    private static final int HUNDRED = 100;

    public PartitionByPercentage() {
        super("partition-by-percentage", "percentages");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        Setting given = definition.required("percentages");
        if (given.items() == null) {
            if (!definition.connect(given).format().field(0).type().kind().isExact())
                throw given.position()
                        .error("the first field of a flow of percentages must be a decimal or an integer");
            return Dealing.plan(definition, targets, 1, wiring -> new ByShares(wiring, targets.count(), List.of()));
        }
        List<Long> shares =
                given.list().stream().map(item -> item.number(0, HUNDRED)).toList();
        if (!fit(shares, targets.count())) throw given.position().error(rule(targets.count()));
        return Dealing.plan(
                definition, targets, Dealing.AT_ONCE, wiring -> new ByShares(wiring, targets.count(), shares));
    }

    private static boolean fit(List<Long> shares, int targets) {
        long total = shares.stream().mapToLong(share -> share).sum();
        return shares.size() < targets ? total <= HUNDRED : shares.size() == targets && total == HUNDRED;
    }

    private static String rule(int targets) {
        return "expected up to " + (targets - 1) + " whole percentages that add up to 100 or less, or " + targets
                + " that add up to 100";
    }

    private static final class ByShares implements Dealer {
        private final Wiring wiring;
        private final int targets;
        private final List<Long> shares;
        private final Numbering numbering;
        private final Gate gate;
        private final int[] targetOf = new int[HUNDRED];

        ByShares(Wiring wiring, int targets, List<Long> known) {
            this.wiring = wiring;
            this.targets = targets;
            shares = new ArrayList<>(known);
            numbering = new Numbering(wiring.workers(), wiring.node().inputs().getFirst());
            gate = new Gate(wiring.workers());
            conclude();
        }

        @Override
        public Demand demand(int input) {
            return input == 0 ? new Demand() : new Demand().add(0);
        }

        @Override
        public void study(Worker worker, Batch batch) {
            gate.enter(worker);
            for (int row = 0; row < batch.size(); row++) {
                long value = Mem.word(batch.values(0), row);
                long share =
                        value == Word.NULL || value == Word.BAD ? Word.NULL : Decimals.shortest(batch.scratch(), value);
                if (Numbers.scale(share) != 0
                        || share < 0
                        || Numbers.digits(share) > HUNDRED
                        || shares.size() == targets)
                    throw new JobFailure(wiring.about(worker, batch, row, rule(targets)));
                shares.add(Numbers.digits(share));
            }
        }

        @Override
        public void conclude() {
            if (!fit(shares, targets)) throw wiring.failure(rule(targets) + ", but the flow gave " + shares);
            Arrays.fill(targetOf, targets - 1);
            for (int target = 0, from = 0; target < shares.size(); target++)
                Arrays.fill(targetOf, from, from += shares.get(target).intValue(), target);
        }

        @Override
        public Subset deal(Worker worker, Rejects rejects, Subset rows) {
            long numbers = numbering.of(worker, rows.batch());
            for (int row = 0; row < rows.size(); row++)
                Mem.setWord(numbers, row, targetOf[(int) (Mem.word(numbers, row) % HUNDRED)]);
            return rows.carrying(numbers);
        }
    }
}
