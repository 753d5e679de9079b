package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.components.sort.Sorting;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Numbering;
import dev.abovo.runtime.Operator;
import java.util.List;

/** Takes so many records from each partition or flow in turn, skipping those that have ended. */
public final class Interleave extends Departitioner {
    public Interleave() {
        super("interleave", "block-size");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", serial(definition.inputs()));
        definition.holdRecords();
        long block = definition.number("block-size", 1, 1);
        return wiring -> {
            List<Numbering> numberings = definition.inputs().stream()
                    .map(input -> new Numbering(wiring.workers(), input))
                    .toList();
            return wiring.acrossExchange(new Sorting(
                    wiring, new Demand(), Operator.Turns.DO_NOT_MATTER, (worker, input, batch) -> {
                        long turns = numberings.get(input).of(worker, batch);
                        for (int row = 0; block > 1 && row < batch.size(); row++)
                            Mem.setWord(turns, row, Mem.word(turns, row) / block);
                        return RowSorter.keysOf(batch.scratch(), batch.size(), turns, senders(input, batch));
                    }));
        };
    }
}
