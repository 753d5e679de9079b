package dev.abovo.memory;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which CPUs of each NUMA node this process may use, and the pinning of workers to them. */
public final class Numa {
    public static final Numa UNPINNED = new Numa(List.of(), null);

    private final List<BitSet> nodes;
    private final Native.@Nullable LibNuma library;

    private Numa(List<BitSet> nodes, Native.@Nullable LibNuma library) {
        this.nodes = nodes;
        this.library = library;
    }

    /** A host with one node has no remote memory to avoid, and is spared loading the library. */
    public static Numa ofHost() {
        return Files.exists(Path.of("/sys/devices/system/node/node1")) ? through("libnuma.so.1") : UNPINNED;
    }

    static Numa through(String libraryName) {
        Native.LibNuma library = Native.LibNuma.load(libraryName);
        return library == null ? UNPINNED : new Numa(group(Native.affinity(), library::nodeOfCpu), library);
    }

    /** A topology that is only described: it places workers but pins nothing. */
    public static Numa described(BitSet allowedCpus, IntUnaryOperator nodeOfCpu) {
        return new Numa(group(allowedCpus, nodeOfCpu), null);
    }

    private static List<BitSet> group(BitSet cpus, IntUnaryOperator nodeOfCpu) {
        Map<Integer, BitSet> nodes = new TreeMap<>();
        cpus.stream()
                .forEach(cpu -> nodes.computeIfAbsent(nodeOfCpu.applyAsInt(cpu), _ -> new BitSet())
                        .set(cpu));
        return List.copyOf(nodes.values());
    }

    public int nodeCount() {
        return Math.max(1, nodes.size());
    }

    /** Spreads workers over the nodes in proportion to their usable CPUs. */
    public int nodeOfWorker(int worker, int workers) {
        long cpus = 0;
        for (BitSet node : nodes) cpus += node.cardinality();
        long position = worker * cpus / workers;
        for (int node = 0; node < nodes.size(); node++) {
            position -= nodes.get(node).cardinality();
            if (position < 0) return node;
        }
        return 0;
    }

    /** Keeps the calling thread, and the pages that it touches first, on one node. */
    public void pin(int node) {
        if (library != null) {
            Native.setAffinity(nodes.get(node));
            library.allocateLocally();
        }
    }
}
