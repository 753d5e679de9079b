package dev.abovo.components.sort;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.KeptPages;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import org.jspecify.annotations.Nullable;

/** A {@link Sort} with a checkpoint between making its sorted runs and merging them. */
public final class CheckpointedSort implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("checkpointed-sort", Inputs.ONE, Node.Role.HOLDS, "key");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Flow input = definition.input();
        definition.port("out", input);
        Key key = definition.key("key");
        definition.port("out", input.sorted(Layout.Sequence.WHOLE, key.fields()));
        String name = definition.label() + "/runs";
        definition.insertBefore(0, "runs", step -> {
            step.port("out", input);
            step.holdRecords();
            step.runs(Definition.Timing.BEFORE_A_CHECKPOINT);
            return wiring -> new MakingRuns(wiring, name, key, input.checkpointLayout());
        });
        return wiring -> new Operator() {
            @Override
            public void finish() {
                KeptPages kept = wiring.openCheckpoint(name);
                RowSorter sorter = new RowSorter(wiring, wiring.grant(wiring.memory()), kept.file());
                sorter.adopt(kept.restore());
                sorter.drainRecords(input.checkpointLayout(), wiring.port("out")::push);
            }
        };
    }

    private static final class MakingRuns implements Operator {
        private final Wiring wiring;
        private final String name;
        private final Key key;
        private final RowLayout layout;
        private @Nullable KeptPages kept;
        private @Nullable RowSorter sorter;

        MakingRuns(Wiring wiring, String name, Key key, RowLayout layout) {
            this.wiring = wiring;
            this.name = name;
            this.key = key;
            this.layout = layout;
        }

        @Override
        public Demand demand(int input) {
            return layout.demand().add(key.demand());
        }

        @Override
        public void start() {
            kept = wiring.createCheckpoint(name);
            sorter = new RowSorter(wiring, wiring.grant(wiring.memory()), kept.file());
        }

        /** Records are copied, since a reference to a mapped input would not outlast the process. */
        @Override
        public void accept(Worker worker, int input, Batch batch) {
            long ordinals = Columns.sequence(batch.scratch(), worker.ordinals(batch.size()), batch.size());
            requireNonNull(sorter)
                    .add(worker, key.ofValid(wiring, worker, batch), ordinals, layout.pack(batch), batch.size());
        }

        @Override
        public void finish() {
            requireNonNull(kept).save(requireNonNull(sorter).finishRuns());
        }
    }
}
