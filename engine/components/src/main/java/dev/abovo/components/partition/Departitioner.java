package dev.abovo.components.partition;

import dev.abovo.components.Component;
import dev.abovo.components.Key;
import dev.abovo.components.Passing;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Origin;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.util.List;

/** What the components that make one serial flow of several flows or partitions have in common. */
abstract class Departitioner implements Component {
    private final Declaration declaration;

    Departitioner(String type, String... keys) {
        declaration = new Declaration(type, Inputs.ALIKE, Node.Role.STREAMS, keys);
    }

    @Override
    public final Declaration declaration() {
        return declaration;
    }

    @Override
    public final boolean changesLayout() {
        return true;
    }

    /** The flows' records in one serial flow, in an order that follows from theirs. */
    static Flow serial(List<Flow> inputs) {
        Flow mixed = inputs.stream().reduce(Flow::mixedWith).orElseThrow();
        boolean fixed = inputs.stream().allMatch(input -> input.order() == Flow.Order.FIXED);
        return mixed.withOrder(fixed ? Flow.Order.FIXED : Flow.Order.BUT_FOR_TIES)
                .withLayout(Layout.SERIAL);
    }

    /** Numbers the partitions of all inputs in turn: the number of each row's sender, as a whole number. */
    static long senders(int input, Batch batch) {
        return Key.partitionNumbers(batch, (long) input * Origin.MAX_PARTITIONS);
    }

    /** An operator that passes its records on as they come. */
    static Operator passing(Wiring wiring, Operator.Turns turns) {
        boolean several = wiring.node().inputs().size() > 1;
        // One morsel may reach several inputs, so a batch that is the last on one is not the last to go out.
        return wiring.acrossExchange(new Passing(
                wiring.port("out"),
                turns,
                batch -> Origin.gathered(several ? batch.slice(0, batch.size(), false) : batch)));
    }
}
