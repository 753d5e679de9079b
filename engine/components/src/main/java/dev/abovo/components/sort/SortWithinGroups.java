package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.partition.Exchanges;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Tally;
import java.util.List;

/** Sorts by a minor key within each run of records that share a major key. A group may be of any size. */
public final class SortWithinGroups implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "sort-within-groups", Inputs.ONE, Node.Role.HOLDS, "major-key", "minor-key", "allow-unsorted");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        definition.dependsOnOrder("what makes a group", false);
        Key major = Exchanges.perPartition(definition, definition.key("major-key"));
        Key minor = definition.key("minor-key");
        Flow input = definition.input();
        definition.port("out", input.sorted(input.layout().sequence(), List.of()));
        boolean sorted = !definition.flag("allow-unsorted", false);
        return wiring -> {
            Neighbours neighbours = new Neighbours(wiring, input, major, new Demand());
            Tally groups = new Tally(wiring.workers());
            return new Sorting(
                    wiring, neighbours.demand().add(minor.demand()), Operator.Turns.MATTER, (worker, _, batch) -> {
                        Neighbours.View view = neighbours.see(worker, batch, major.ofValid(wiring, worker, batch));
                        long numbers =
                                neighbours.starts(worker, view, sorted, "sort it first, or set allow-unsorted: true");
                        long started = 0;
                        for (int row = 0; row < batch.size(); row++)
                            Mem.setWord(numbers, row, started += Mem.word(numbers, row));
                        long before = groups.add(worker, batch, started);
                        for (int row = 0; row < batch.size(); row++)
                            Mem.setWord(numbers, row, before + Mem.word(numbers, row));
                        minor.requireValid(wiring, worker, batch);
                        return minor.within(numbers, batch);
                    });
        };
    }
}
