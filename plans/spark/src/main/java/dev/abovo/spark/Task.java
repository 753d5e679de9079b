package dev.abovo.spark;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Key;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** One attempt at one task: an ordinary {@link Job} on one worker, whose graph is a fragment between receivers and senders. */
final class Task {
    /** The label of the source that reads the driver's spool. No component's starts with a slash. */
    static final String SPOOLED = "/spool";

    private static final Flow LOG = Flow.ofDiagnostics(Wiring.LOG_FORMAT, Flow.Order.FIXED);

    /** Takes the frames for the shuffle, each with its partition there. */
    interface Shuffle {
        void write(int partition, byte[] frame);
    }

    private final Wave wave;
    private final int index;
    private final TaskContext context;
    private final Shuffle shuffle;
    private final Sampler sampler;
    private final List<Node> nodes = new ArrayList<>();
    private Spool.@Nullable Appender spool;

    Task(Wave wave, int index, TaskContext context, Shuffle shuffle) {
        this.wave = wave;
        this.index = index;
        this.context = context;
        this.shuffle = shuffle;
        sampler = new Sampler(wave.toTasks().size(), wave.sampleSize());
    }

    /** The same component, fed and built otherwise. */
    static Node rebuilt(Node node, List<Node.Link> links, Blueprint blueprint) {
        return node.moved(node.label(), node.stage(), links).builtBy(blueprint);
    }

    /** An eighth of its memory is for the frames that it is filling. */
    private long sendingBytes() {
        return wave.toTasks().isEmpty() ? 0 : wave.setup().maxCore() / 8;
    }

    TaskReport run() {
        Path scratch =
                SparkEnv.get().blockManager().diskBlockManager().localDirs()[0].toPath();
        JobOptions options = new JobOptions(
                Math.max(JobOptions.MIN_MAX_CORE, wave.setup().maxCore() - sendingBytes()),
                1,
                scratch,
                Disk.REAL,
                JobOptions.Tuning.DEFAULT);
        try (Job job = new Job(graph(), options, wave.setup().tracked())) {
            job.origins().becomeTask(wave.firstSlice() + index);
            String failure = attempt(job);
            Map<String, TaskReport.Counts> counts = new HashMap<>();
            for (Wave.Step step : wave.steps())
                counts.put(step.label(), TaskReport.Counts.of(job.component(step.label())));
            return new TaskReport(
                    index,
                    counts,
                    job.origins().countOfTask(),
                    job.spillArea().spilledBytes(),
                    spool == null ? null : spool.end(),
                    sampler.keys(),
                    failure);
        } catch (JobFailure failure) {
            return new TaskReport(index, Map.of(), 0, 0, null, sampler.keys(), failure.getMessage());
        } finally {
            if (spool != null) spool.close();
        }
    }

    private @Nullable String attempt(Job job) {
        try {
            if (!wave.slices().isEmpty())
                Hosts.requireHost(
                        wave.slices().get(index).host(),
                        wave.slices().get(index).path());
            job.run();
            return null;
        } catch (JobFailure failure) {
            return failure.getMessage();
        }
    }

    private Node node(Wave.Step step) {
        return wave.setup().plan().value().node(step.label(), step.fingerprint());
    }

    private Graph graph() {
        if (wave.steps().isEmpty()) {
            addSpool(wave.toTasks().getFirst());
        } else {
            addHead(node(wave.steps().getFirst()));
            for (Wave.Step step : wave.steps().subList(1, wave.steps().size())) nodes.add(node(step));
        }
        for (int i = 0; i < wave.toDriver().size(); i++)
            addOutlet(i, wave.toDriver().get(i));
        for (int i = 0; i < wave.toTasks().size(); i++)
            addOutlet(i, wave.toTasks().get(i));
        return new Graph(
                nodes.stream()
                        .map(node -> node.moved(node.label(), 0, node.links()))
                        .toList(),
                List.of(),
                null,
                Map.of());
    }

    private void addSpool(Wave.ToTasks outlet) {
        Flow flow = node(outlet.consumer()).inputs().get(outlet.input());
        addSource(
                SPOOLED,
                flow,
                wiring -> wave.spools()
                        .get(index)
                        .pump(
                                wiring,
                                List.of(outlet.carried().layout(flow)),
                                (worker, _, batch) -> wiring.port("out").push(worker, batch)));
    }

    private void addHead(Node head) {
        if (!wave.slices().isEmpty()) {
            nodes.add(rebuilt(
                    head,
                    List.of(),
                    wiring -> ((Division.ByFiles) ((Divisible) head.blueprint().build(wiring)).division())
                            .reading(wave.slices().get(index))));
            return;
        }
        List<Node.Link> links = new ArrayList<>();
        for (int input : head.links().stream().map(Node.Link::input).distinct().toList()) {
            Flow flow = head.inputs().get(input);
            links.add(new Node.Link("/input-" + input, "out", input));
            addSource(links.getLast().label(), flow, wiring -> {
                for (Wave.Inlet inlet : wave.inlets()) {
                    if (inlet.input() == input) wiring.pump(new Receiving(inlet, index, context, wiring.port("out")));
                }
            });
        }
        nodes.add(rebuilt(head, links, head.blueprint()));
    }

    private void addSource(String label, Flow flow, Consumer<Wiring> pump) {
        nodes.add(new Node(
                label,
                "receive",
                Node.Role.RESTORES,
                0,
                List.of(),
                List.of(),
                Map.of(Wiring.LOG, LOG, "out", flow),
                0,
                List.of(),
                wiring -> new Operator() {
                    @Override
                    public void finish() {
                        pump.accept(wiring);
                    }
                }));
    }

    private Flow flowOf(String label, String port) {
        return requireNonNull(nodes.stream()
                .filter(node -> node.label().equals(label))
                .findFirst()
                .orElseThrow()
                .ports()
                .get(port));
    }

    private void addSink(String label, String port, Blueprint blueprint) {
        nodes.add(new Node(
                "/outlet-" + nodes.size(),
                "send",
                Node.Role.CHECKS,
                0,
                List.of(new Node.Link(label, port, 0)),
                List.of(flowOf(label, port)),
                Map.of(Wiring.LOG, LOG),
                0,
                List.of(),
                blueprint));
    }

    private void addOutlet(int number, Wave.ToDriver outlet) {
        RowLayout layout = outlet.carried().layout(flowOf(outlet.label(), outlet.port()));
        addSink(outlet.label(), outlet.port(), _ -> new Operator() {
            @Override
            public Demand demand(int input) {
                return layout.demand();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                TaskRdd.stopIfKilled(context);
                if (spool == null)
                    spool = new Spool.Appender(Disk.REAL, wave.setup().spoolPrefix());
                spool.append(number, Spool.Appender.frame(layout, number, batch));
            }
        });
    }

    private void addOutlet(int number, Wave.ToTasks outlet) {
        Flow flow = node(outlet.consumer()).inputs().get(outlet.input());
        Key key = Key.of(
                flow.format(), outlet.key().stream().map(Wave.DealtField::part).toList());
        int receivers = wave.setup().receivers();
        long memory = sendingBytes() / wave.toTasks().size();
        addSink(
                outlet.label(),
                outlet.port(),
                wiring -> wave.sampleSize() > 0
                        ? sampler.of(number, key)
                        : new Sending(
                                wiring.grant(memory),
                                outlet.carried().layout(flow),
                                key,
                                outlet.splitters(),
                                index,
                                receivers,
                                (receiver, frame) -> shuffle.write(number * receivers + receiver, frame)));
    }
}
