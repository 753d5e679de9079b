package dev.abovo.runtime;

import java.util.List;
import java.util.Map;

/**
 * A checked component in its graph.
 *
 * @param links its inputs, in the order in which they are best run
 * @param maxCore its own limit, or zero if it has none
 * @param remarks what the planner did or left out here, for {@code explain}
 */
public record Node(
        String label,
        String type,
        Role role,
        List<Link> links,
        List<Flow> inputs,
        Map<String, Flow> ports,
        long maxCore,
        List<String> remarks,
        Blueprint blueprint) {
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
        WRITES
    }

    /** A flow from a port of another component into one input of this one. */
    public record Link(String label, String port, int input) {}
}
