package dev.abovo.components.lookup;

import dev.abovo.icff.Consolidation;
import dev.abovo.icff.Crew;
import dev.abovo.icff.Workshop;
import dev.abovo.memory.Grant;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.recovery.JobName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A consolidation as a job, so that a multifile's partitions are replaced under one commit record. */
public final class ConsolidationJob {
    private static final String LABEL = "consolidate";
    private static final long MAX_BUFFER_BYTES = 16 << 20;

    private ConsolidationJob() {}

    /** The outcome is given before it is published. */
    public static Graph of(String name, Consolidation consolidation, Consumer<Consolidation.Outcome> outcome) {
        Blueprint blueprint = wiring -> new Operator() {
            @Override
            public void finish() {
                Job job = wiring.job();
                Grant buffers = job.grantUntilEnd(Math.min(wiring.memory() / 4, MAX_BUFFER_BYTES));
                Workshop shop = JobCrew.workshop(job, wiring.memory() / 2, Crew.alone(job.ledger()));
                outcome.accept(consolidation.apply(
                        name,
                        job.publication(),
                        buffers,
                        shop,
                        schema -> IcffFormat.of(name, schema).indexer()));
            }
        };
        Map<String, Flow> ports = Map.of(Wiring.LOG, Flow.ofDiagnostics(Wiring.LOG_FORMAT, Flow.Order.FIXED));
        Node node = new Node(LABEL, LABEL, Node.Role.HOLDS, 0, List.of(), List.of(), ports, 0, List.of(), blueprint);
        return new Graph(
                List.of(node),
                List.of(),
                JobName.of(Path.of(name).toAbsolutePath().normalize(), Map.of()),
                Map.of());
    }
}
