package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Numbering;

/** Deals so many records to each target in turn. Each partition of the input starts with the first. */
public final class PartitionByRoundRobin extends Partitioner {
    public PartitionByRoundRobin() {
        super("partition-by-round-robin", "block-size");
    }

    @Override
    Blueprint plan(Definition definition, Targets targets) {
        long block = definition.number("block-size", 1, 1);
        int count = targets.count();
        return Dealing.plan(definition, targets, Dealing.AT_ONCE, wiring -> {
            Numbering numbering = new Numbering(wiring.workers(), definition.input());
            return (worker, _, rows) ->
                    rows.carrying(turns(numbering.of(worker, rows.batch()), rows.size(), block, count));
        });
    }

    /** Divides only where a number does not follow the one before, since that is slow. */
    private static long turns(long numbers, int rows, long block, int count) {
        long expected = -1;
        long left = 0;
        long target = 0;
        for (int row = 0; row < rows; row++, expected++, left--) {
            long number = Mem.word(numbers, row);
            if (number != expected) {
                expected = number;
                target = number / block % count;
                left = block - number % block;
            } else if (left == 0) {
                target = target + 1 == count ? 0 : target + 1;
                left = block;
            }
            Mem.setWord(numbers, row, target);
        }
        return numbers;
    }
}
