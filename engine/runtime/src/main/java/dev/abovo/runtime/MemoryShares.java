package dev.abovo.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Divides max-core within each stage: after the workers and the outputs, the components that hold records share equally. */
public final class MemoryShares {
    private static final long OUTPUT_BUFFERS = 4 << 20;
    /** A worker's columns take several times the bytes of its morsel. */
    private static final int SCRATCH_PER_MORSEL_BYTE = 24;

    private final JobOptions options;
    private final Map<Integer, Long> buffers = new HashMap<>();
    private final Map<Integer, Long> holders = new HashMap<>();

    MemoryShares(Graph graph, JobOptions options) {
        this(graph.nodes(), options);
    }

    public MemoryShares(List<Node> nodes, JobOptions options) {
        this.options = options;
        for (Node node : nodes) {
            buffers.put(node.stage(), buffers.getOrDefault(node.stage(), 0L) + idealBuffers(node));
            holders.put(
                    node.stage(), holders.getOrDefault(node.stage(), 0L) + (node.role() == Node.Role.HOLDS ? 1 : 0));
        }
    }

    private long idealBuffers(Node node) {
        if (node.role() == Node.Role.SAVES) return OUTPUT_BUFFERS / 2 * options.workers();
        return node.role() == Node.Role.WRITES ? OUTPUT_BUFFERS * Math.min(node.depth(), 16) : 0;
    }

    public long of(Node node) {
        long allBuffers = buffers.getOrDefault(node.stage(), 0L);
        long outputs = Math.min(allBuffers, options.maxCore() / 16);
        if (node.role() != Node.Role.HOLDS)
            return (long) ((double) outputs / Math.max(1, allBuffers) * idealBuffers(node));
        if (options.tuning().operatorBytes() > 0) return options.tuning().operatorBytes();
        long scratch = (long) options.workers() * options.morselBytes() * SCRATCH_PER_MORSEL_BYTE;
        long share = (options.maxCore() - options.maxCore() / 16 - scratch - outputs)
                / holders.getOrDefault(node.stage(), 1L);
        return node.maxCore() > 0 ? Math.min(node.maxCore(), share) : share;
    }
}
