package dev.abovo.runtime;

import java.util.List;
import java.util.Map;

/**
 * A checked component in its graph.
 *
 * @param links its inputs, in the order in which they are best run
 * @param stage its phase times {@link #STAGES_PER_PHASE}, plus the number of checkpoints before it within that phase
 * @param maxCore its own limit, or zero if it has none
 * @param remarks what the planner did or left out here, for {@code explain}
 */
public record Node(
        String label,
        String type,
        Role role,
        int stage,
        List<Link> links,
        List<Flow> inputs,
        Map<String, Flow> ports,
        long maxCore,
        List<String> remarks,
        Blueprint blueprint) {
    public static final int STAGES_PER_PHASE = 10_000;

    public int phase() {
        return stage / STAGES_PER_PHASE;
    }

    /** The same component under another name, in another stage, fed otherwise. */
    public Node moved(String newLabel, int newStage, List<Link> newLinks) {
        return new Node(newLabel, type, role, newStage, newLinks, inputs, ports, maxCore, remarks, blueprint);
    }

    /** The same component, built otherwise. */
    public Node builtBy(Blueprint newBlueprint) {
        return new Node(label, type, role, stage, links, inputs, ports, maxCore, remarks, newBlueprint);
    }

    /** The partitions of its deepest input. */
    public int depth() {
        int depth = 1;
        for (Flow input : inputs) depth = Math.max(depth, input.depth());
        return depth;
    }

    public enum Role {
        /** Passes each batch on as it comes. */
        STREAMS,
        /** Streams, and is of use even if none of its ports is read. */
        CHECKS,
        /** May hold records, and so gets a share of max-core. */
        HOLDS,
        READS,
        WRITES,
        /** Writes a flow to a checkpoint. */
        SAVES,
        /** Reads a flow back from one. */
        RESTORES
    }

    /** A flow from a port of another component into one input of this one. */
    public record Link(String label, String port, int input) {}
}
