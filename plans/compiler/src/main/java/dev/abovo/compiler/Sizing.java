package dev.abovo.compiler;

import dev.abovo.memory.Footprint;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.sizing.Forecast;
import dev.abovo.runtime.sizing.SpillCurve;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Forecasts a job from two trial runs of different lengths. Each component says what it would spill with more records;
 * comparing the runs shows how many more each flow would carry.
 */
public final class Sizing {
    private static final long MAX_RECORDS = 900_000;
    private static final long MAX_BYTES = 96 << 20;
    private static final int LONGER = 3;
    /** Enough that a trial spills nothing. */
    private static final long TRIAL_MAX_CORE = 4L << 30;

    private final TrialRun shorter;
    private final TrialRun longer;
    /** By label and port, how many times as many records the whole job would send as the longer run did. */
    private final Map<List<String>, Double> growths = new HashMap<>();

    private Sizing(Graph graph, JobOptions options) {
        TrialRun first = new TrialRun(graph, options, _ -> 1);
        ToLongFunction<String> records =
                label -> Math.min(MAX_RECORDS, MAX_BYTES / Math.max(1, first.recordBytes(label)));
        shorter = new TrialRun(graph, options, label -> records.applyAsLong(label) / LONGER + 1);
        longer = new TrialRun(graph, options, records);
    }

    /** Throws {@link JobFailure} if the plan cannot be sampled. */
    public static Forecast sample(Graph graph, JobOptions options) {
        Sizing sizing = new Sizing(graph, options.withMaxCore(Math.min(JobOptions.defaultMaxCore(), TRIAL_MAX_CORE)));
        List<Forecast.Load> loads = new ArrayList<>();
        for (Node node : graph.nodes()) loads.add(sizing.load(node));
        return new Forecast(loads, options);
    }

    private record Growth(double[] inputs, double overall, double ofOutput) implements Footprint.Growth {
        @Override
        public double ofInput(int input) {
            return inputs[input];
        }
    }

    private Forecast.Load load(Node node) {
        double[] sampled = new double[node.inputs().size()];
        double[] inputs = new double[sampled.length];
        for (Node.Link link : node.links()) {
            long records = longer.component(link.label()).port(link.port()).records();
            sampled[link.input()] += records;
            inputs[link.input()] += records * growths.getOrDefault(List.of(link.label(), link.port()), 1.0);
        }
        double overall = node.links().isEmpty()
                ? growthOfSource(node)
                : Math.max(
                        1,
                        Arrays.stream(inputs).sum()
                                / Math.max(1, Arrays.stream(sampled).sum()));
        Arrays.setAll(inputs, input -> Math.max(1, inputs[input] / Math.max(1, sampled[input])));
        growths.put(List.of(node.label()), overall);
        for (String port : node.ports().keySet())
            growths.put(List.of(node.label(), port), growthOfPort(node, port, inputs, overall));
        Wiring wiring = longer.component(node.label());
        Growth growth = new Growth(inputs, overall, growths.getOrDefault(List.of(node.label(), "out"), overall));
        return new Forecast.Load(
                node,
                (long) (wiring.meter().received() * overall),
                wiring.meter().nanos() / 1e9 * overall,
                SpillCurve.of(wiring, growth));
    }

    /** What is read from a checkpoint grows as what was written to it. */
    private double growthOfSource(Node node) {
        if (node.role() == Node.Role.READS) return longer.growthOf(node);
        String writer = node.role() == Node.Role.RESTORES
                ? node.label().substring(0, node.label().lastIndexOf('/')) + "/save"
                : node.label() + "/runs";
        return growths.getOrDefault(List.of(writer), 1.0);
    }

    private double growthOfPort(Node node, String port, double[] inputs, double overall) {
        if (port.equals(Wiring.LOG)) return 1;
        double few = shorter.component(node.label()).port(port).records();
        double more = longer.component(node.label()).port(port).records();
        double fewIn = shorter.component(node.label()).meter().received();
        double moreIn = longer.component(node.label()).meter().received();
        if (node.links().isEmpty() || few == 0 || moreIn <= fewIn) return overall;
        if (few == more) return 1;
        // Where matches grow faster than the inputs, the samples of two inputs meet only by chance.
        if (inputs.length > 1)
            return more / few > 1.7 * moreIn / fewIn
                    ? Arrays.stream(inputs).reduce(1, (a, b) -> a * b)
                    : Arrays.stream(inputs).max().orElse(1);
        boolean groups = port.equals("out") && Defined.setting(node, "key") != null && more < moreIn;
        boolean thinsOut = (1 - more / moreIn) > 1.5 * (1 - few / fewIn) || more / moreIn < 0.9 * few / fewIn;
        return groups && thinsOut ? distinct(moreIn, more, moreIn * overall) / more : overall;
    }

    /** The groups in {@code all} records, if keys are drawn evenly from a set of whatever size gives those of the sample. */
    private static double distinct(double sampled, double groups, double all) {
        double low = groups;
        double high = 1e15;
        while (high / low > 1.0001) {
            double keys = Math.sqrt(low * high);
            if (-keys * Math.expm1(-sampled / keys) < groups) {
                low = keys;
            } else {
                high = keys;
            }
        }
        return -high * Math.expm1(-all / high);
    }
}
