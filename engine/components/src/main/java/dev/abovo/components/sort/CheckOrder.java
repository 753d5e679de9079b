package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.partition.Exchanges;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;

/** Reports each record that is out of order as a line on {@code out}, and fails the job past {@code limit} of them. */
public final class CheckOrder implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("check-order", Inputs.ONE, Node.Role.CHECKS, "key", "limit");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port(
                "out",
                Flow.ofDiagnostics(
                        RecordType.ofLines("message"), definition.input().order()));
        definition.dependsOnOrder("the check", false);
        Key key = Exchanges.perPartition(definition, definition.key("key"));
        long limit = definition.number("limit", 0, 0);
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");
            private final Neighbours neighbours = new Neighbours(wiring, definition.input(), key, new Demand());
            private final Tally faults = new Tally(wiring.workers());

            @Override
            public Demand demand(int input) {
                return neighbours.demand();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                Neighbours.View view = neighbours.see(worker, batch, key.ofValid(wiring, worker, batch));
                List<List<String>> lines = new ArrayList<>();
                for (int row = 0; row < batch.size() && lines.size() <= limit; row++) {
                    if (view.compare(row) > 0)
                        lines.add(List.of(wiring.about(worker, batch, row, view.disorder(key, row))
                                .replace('\n', ' ')));
                }
                if (lines.isEmpty()) return;
                long allowed = limit - faults.add(worker, batch, lines.size());
                if (allowed < 0) return;
                out.push(
                        worker,
                        out.codec()
                                .of(batch.scratch(), lines.subList(0, (int) Math.min(lines.size() - 1, allowed) + 1)));
                if (lines.size() > allowed)
                    throw new JobFailure(lines.get((int) allowed).getFirst());
            }
        };
    }
}
