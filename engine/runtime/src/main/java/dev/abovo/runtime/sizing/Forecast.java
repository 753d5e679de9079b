package dev.abovo.runtime.sizing;

import dev.abovo.memory.Footprint;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.MemoryShares;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What each component of a graph is expected to do, from which follows what the job needs at any max-core. */
public record Forecast(List<Load> loads, JobOptions options) {
    private static final double START_SECONDS = 0.3;
    /** A spill is written and read back, while its worker waits. */
    private static final double SPILL_BYTES_PER_SECOND = 1e9;

    /** One component's work. Its seconds are those of all workers together. */
    public record Load(Node node, long records, double seconds, SpillCurve curve) {}

    /** Growth that is the same everywhere. */
    public record Even(double overall) implements Footprint.Growth {
        @Override
        public double ofInput(int input) {
            return overall;
        }

        @Override
        public double ofOutput() {
            return overall;
        }
    }

    /** Of a job that has run, as it was. */
    public static Forecast of(Job job) {
        List<Load> loads = new ArrayList<>();
        for (Wiring each : job.components())
            loads.add(new Load(
                    each.node(),
                    each.meter().received(),
                    each.meter().nanos() / 1e9,
                    SpillCurve.of(each, new Even(1))));
        return new Forecast(loads, job.options());
    }

    public Forecast times(double growth) {
        return new Forecast(
                loads.stream()
                        .map(load -> new Load(
                                load.node,
                                (long) (load.records * growth),
                                load.seconds * growth,
                                load.curve.times(growth)))
                        .toList(),
                options);
    }

    public MemoryShares sharesAt(long maxCore) {
        return new MemoryShares(loads.stream().map(Load::node).toList(), options.withMaxCore(maxCore));
    }

    /** Whether a component's own max-core makes it spill, however much the job has. */
    public static boolean isCapped(Load load) {
        return load.node.maxCore() > 0 && load.node.maxCore() < load.curve.need();
    }

    /** The least max-core at which none of these components spills, other than by its own max-core. */
    public long noSpillBytes(List<Load> some) {
        long bytes = SpillCurve.least(JobOptions.MIN_MAX_CORE, maxCore -> {
            MemoryShares shares = sharesAt(maxCore);
            return some.stream()
                    .allMatch(
                            load -> shares.of(load.node) >= (isCapped(load) ? load.node.maxCore() : load.curve.need()));
        });
        return Math.ceilDiv(bytes, 1 << 20) << 20;
    }

    public long noSpillBytes() {
        return noSpillBytes(loads);
    }

    public long spillBytes(List<Load> some, long maxCore) {
        MemoryShares shares = sharesAt(maxCore);
        return some.stream()
                .mapToLong(load -> load.curve.at(shares.of(load.node)))
                .sum();
    }

    public double seconds(List<Load> some, long maxCore) {
        double work =
                some.stream().mapToDouble(Load::seconds).sum() + spillBytes(some, maxCore) / SPILL_BYTES_PER_SECOND;
        return work / options.withMaxCore(maxCore).workers();
    }

    public double seconds(long maxCore) {
        return START_SECONDS + seconds(loads, maxCore);
    }

    /** The components of each phase, by its number. */
    public Map<Integer, List<Load>> phases() {
        return loads.stream()
                .collect(Collectors.groupingBy(load -> load.node.phase(), TreeMap::new, Collectors.toList()));
    }
}
