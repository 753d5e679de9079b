package dev.abovo.runtime;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.RowLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * Feeds an operator as a cluster would: every batch crosses an {@link Exchange} from the partition that it is in, and
 * none arrives before its flow has ended. Tests put it before each partitioner and departitioner.
 */
final class SerialisedInputs implements Operator {
    private final Operator receiver;
    private final List<RowLayout> layouts = new ArrayList<>();
    private final List<FlowBuffer> exchanges = new ArrayList<>();

    SerialisedInputs(Wiring wiring, Operator receiver) {
        this.receiver = receiver;
        for (Flow input : wiring.node().inputs()) {
            layouts.add(input.rowLayout(receiver.demand(layouts.size()).add(Batch.ORIGIN)));
            exchanges.add(new FlowBuffer(wiring, layouts.getLast(), 1 << 20));
        }
    }

    @Override
    public Demand demand(int input) {
        return layouts.get(input).demand();
    }

    @Override
    public void start() {
        receiver.start();
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        long senders = Origin.partitions(batch);
        for (int from = 0, to = 0; from < batch.size(); from = to) {
            while (to < batch.size() && Mem.word(senders, to) == Mem.word(senders, from)) to++;
            exchanges.get(input).send(worker, (int) Mem.word(senders, from), batch.slice(from, to, false));
        }
    }

    @Override
    public void ended(int input) {
        exchanges.get(input).drain((worker, batch) -> receiver.accept(worker, input, batch));
        receiver.ended(input);
    }

    @Override
    public void finish() {
        receiver.finish();
    }
}
