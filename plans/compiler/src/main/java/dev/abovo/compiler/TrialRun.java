package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Setting;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.runtime.recovery.JobName;
import dev.abovo.runtime.recovery.Recovery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** One run of a graph on the first records of each input. Its outputs go nowhere. */
final class TrialRun {
    /** How a file input that is a pipe, or is missing, gives its size. */
    private static final long UNKNOWN_BYTES = 1L << 40;

    private final Job job;
    /** For each source, the bytes that it has and those that it read. */
    private final Map<String, long[]> bytes = new HashMap<>();

    TrialRun(Graph graph, JobOptions options, ToLongFunction<String> records) {
        List<Node> nodes = graph.nodes().stream()
                .map(node -> standIn(node, records.applyAsLong(node.label())))
                .toList();
        JobName name = new JobName(
                JobName.PREFIX
                        + JobName.digest("size " + ProcessHandle.current().pid()),
                requireNonNull(graph.name()).plan());
        job = new Job(new Graph(nodes, List.of(), name, Map.of()), options, false);
        try (job) {
            job.run();
        } catch (JobFailure failure) {
            rollBack(options, name);
            throw new JobFailure(
                    "the plan fails on the start of its inputs; if only that is why, size it from an earlier run with --tracking\n"
                            + failure.getMessage());
        }
    }

    /** Leaves nothing of a failed job that will never be repeated. */
    static void rollBack(JobOptions options, JobName name) {
        try (Recovery left = new Recovery(options.disk(), options.workFolder(), name)) {
            left.rollBack();
        }
    }

    Wiring component(String label) {
        return job.component(label);
    }

    /** How many times as many records a source has as it sent. */
    double growthOf(Node source) {
        Wiring wiring = component(source.label());
        long[] sizes = bytes.get(source.label());
        if (sizes == null || !wiring.stoppedEarly()) return 1;
        Setting count = Defined.setting(source, "records");
        return Math.max(
                1,
                count != null
                        ? (double) count.number(0, Long.MAX_VALUE)
                                / wiring.port("out").records()
                        : (double) sizes[0] / Math.max(1, sizes[1]));
    }

    /** The bytes of each of a source's records; zero if that is not known. */
    long recordBytes(String label) {
        long[] sizes = bytes.get(label);
        return sizes == null
                ? 0
                : sizes[1] / Math.max(1, component(label).meter().received());
    }

    private Node standIn(Node node, long records) {
        Blueprint blueprint = node.blueprint();
        Component component = Catalogue.all().stream()
                .filter(each -> each.declaration().type().equals(node.type()))
                .findFirst()
                .orElse(null);
        String family = component == null ? "" : component.getClass().getPackageName();
        boolean reachesOut =
                component != null && (!family.startsWith("dev.abovo.components.") || family.endsWith(".continuous"));
        boolean writes = component != null
                && (component.declaration().role() == Node.Role.WRITES
                        || node.type().startsWith("write-m"));
        Flow out = node.ports().get("out");
        if (out == null
                ? writes || reachesOut
                : writes
                        && !reachesOut
                        && out.format().sameAs(node.inputs().getFirst().format())) {
            blueprint = Discarding::new;
        } else if (reachesOut
                || writes
                || (node.role() == Node.Role.READS
                        && out != null
                        && out.bytes() >= UNKNOWN_BYTES
                        && Defined.setting(node, "path") != null)) {
            throw new JobFailure(
                    node.label()
                            + " cannot be sampled, since it is not a file that is there to be read again; size the plan from an earlier run with --tracking");
        } else if (node.role() == Node.Role.READS && !node.label().endsWith("/input-file")) {
            blueprint = wiring -> measured(wiring, node.blueprint().build(wiring), records);
        }
        return node.builtBy(blueprint);
    }

    private Operator measured(Wiring wiring, Operator source, long records) {
        long[] sizes = new long[2];
        bytes.put(wiring.node().label(), sizes);
        wiring.stopAfter(records);
        return new Operator() {
            @Override
            public void start() {
                long before = wiring.job().inputBytes().sum();
                source.start();
                sizes[0] = wiring.job().inputBytes().sum() - before;
            }

            @Override
            public void finish() {
                long before = wiring.job().bytesRead().sum();
                source.finish();
                sizes[1] = wiring.job().bytesRead().sum() - before;
            }
        };
    }

    /** Encodes records as an output would, since that takes time and decides which fields are kept upstream. */
    private static final class Discarding implements Operator {
        private final Wiring wiring;
        private final List<RecordCodec> codecs;

        Discarding(Wiring wiring) {
            this.wiring = wiring;
            codecs = wiring.node().inputs().stream()
                    .map(input -> new RecordCodec(input.format()))
                    .toList();
        }

        @Override
        public Demand demand(int input) {
            return wiring.node().inputs().get(input).checkpointLayout().demand().without(Batch.ORIGIN);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            if (batch.holdsBytes(Batch.RECORD)) {
                codecs.get(input).writer().write(batch);
            } else {
                for (int field = 0; field < batch.shape().fieldCount(); field++) batch.stored(field);
            }
            Port out = wiring.ports().get("out");
            if (out != null) out.push(worker, batch);
        }
    }
}
