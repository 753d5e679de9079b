package dev.abovo.compiler;

import dev.abovo.compiler.analysis.Topology;
import dev.abovo.components.Key;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;

/** Shows how a graph will run: its pipelines in order, and the fields that each flow carries. */
public final class Explanation {

    private final Job job;
    private final Topology topology;
    private final StringBuilder text = new StringBuilder();
    private final Set<String> shown = new HashSet<>();

    private Explanation(Graph graph, Job job) {
        this.job = job;
        topology = new Topology(graph);
    }

    public static String of(Graph graph, JobOptions options) {
        try (Job job = new Job(graph, options, false)) {
            Explanation explanation = new Explanation(graph, job);
            boolean phased = graph.nodes().getLast().stage() > 0;
            int stage = -1;
            int number = 0;
            for (Node node : graph.nodes()) {
                if (phased && node.stage() != stage)
                    explanation
                            .text
                            .append(
                                    node.stage() % Node.STAGES_PER_PHASE == 0
                                            ? "phase " + node.phase()
                                            : "after a checkpoint")
                            .append('\n');
                stage = node.stage();
                if (!Topology.startsPipeline(node)) continue;
                explanation.text.append("pipeline ").append(++number).append('\n');
                explanation.shown.clear();
                explanation.describe(node, "  ", true);
            }
            return explanation.text.toString();
        }
    }

    private void describe(Node node, String indent, boolean isSource) {
        Wiring wiring = job.component(node.label());
        boolean holds = node.role() == Node.Role.HOLDS && !isSource;
        text.append(indent)
                .append(node.label())
                .append(" (")
                .append(node.type())
                .append(')');
        if (holds)
            text.append(", which may hold up to ")
                    .append(Math.max(1, wiring.memory() >> 20))
                    .append(" MiB");
        if (!isSource)
            wiring.remarks().forEach(remark -> text.append(" [").append(remark).append(']'));
        text.append('\n');
        if (holds || !shown.add(node.label())) return;
        for (Topology.Reader reader : topology.readers(node)) {
            Port port = wiring.port(reader.link().port());
            text.append(indent)
                    .append("  ")
                    .append(reader.link().port())
                    .append(": ")
                    .append(carried(port))
                    .append(spread(port.flow()))
                    .append('\n');
            describe(reader.node(), indent + "    ", false);
        }
    }

    private static String spread(Flow flow) {
        if (!flow.layout().isParallel()) return "";
        return "; " + flow.depth() + " partitions"
                + switch (flow.layout().dealing()) {
                    case KEY -> " by key " + Key.of(flow.format(), flow.layout().dealtOn());
                    case RANGE ->
                        " by range of " + Key.of(flow.format(), flow.layout().dealtOn());
                    case BROADCAST -> ", each with every record";
                    case UNKNOWN -> "";
                };
    }

    private static String carried(Port port) {
        Demand demand = port.demand();
        if (demand.has(Batch.RECORD)) return "whole records";
        RecordType format = port.flow().format();
        StringJoiner used = new StringJoiner(", ").setEmptyValue("no fields");
        int pruned = 0;
        for (int field = 0; field < format.size(); field++) {
            if (demand.has(field)) {
                used.add(format.field(field).name());
            } else {
                pruned++;
            }
        }
        return used + (pruned == 0 ? "" : " (" + pruned + " of " + format.size() + " fields pruned)");
    }
}
