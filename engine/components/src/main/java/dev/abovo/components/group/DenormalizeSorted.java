package dev.abovo.components.group;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Slices;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.stream.Stream;

/** Makes one record from each group of sorted input, with a vector that the group's records fill. */
public final class DenormalizeSorted implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "denormalize-sorted",
                Inputs.ONE,
                Node.Role.STREAMS,
                "key",
                "transform",
                "format",
                "check-sort",
                "per-partition",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        GroupRules rules = GroupRules.plan(
                definition,
                "denormalize",
                true,
                (program, out) -> new VectorFold(VectorRules.plan(definition, program, out)));
        int elements = ((VectorFold) rules.fold()).leastElements();
        return wiring -> new InSlices(wiring, new SortedGroups(new GroupStages(wiring, rules), false), elements);
    }

    /** One short record can make a whole long vector, so records are taken a few at a time, in memory that is then reused. */
    private static final class InSlices implements Operator {
        private final SortedGroups groups;
        private final List<Scratch> scratches;
        private final int rows;

        InSlices(Wiring wiring, SortedGroups groups, int elements) {
            this.groups = groups;
            Grant grant = wiring.grant(0);
            scratches = Stream.generate(() -> wiring.job().newScratch(grant))
                    .limit(wiring.workers().count())
                    .toList();
            rows = Math.max(1, wiring.job().options().morselBytes() / 4 / elements);
        }

        @Override
        public Demand demand(int input) {
            return groups.demand(input);
        }

        @Override
        public void start() {
            groups.start();
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Slices.forEach(batch, rows, scratches.get(worker.index()), slice -> groups.accept(worker, input, slice));
        }

        @Override
        public void finish() {
            groups.finish();
        }
    }
}
