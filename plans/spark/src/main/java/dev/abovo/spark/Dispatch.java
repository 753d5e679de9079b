package dev.abovo.spark;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.partition.Division;
import dev.abovo.components.partition.FileSlice;
import dev.abovo.components.partition.Splitters;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Demand;
import dev.abovo.mfs.Courier;
import dev.abovo.mfs.Parcel;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The driver's part in the fragments of one job: it sends each out as a wave of tasks. */
final class Dispatch implements Courier {
    private static final long MIN_SLICE_BYTES = 16 << 20;
    private static final long MAX_SLICE_BYTES = 256 << 20;
    private static final int SAMPLED_KEYS = 20_000;

    private final Job job;
    private final Placement placement;
    private final ShippedPlan plan;
    private final Hosts hosts;
    private final SpoolFolder spools;
    private final Intake intake;
    /** These three are by the label of a fragment's head. */
    private final Map<String, List<Wave.Carried>> needs = new HashMap<>();

    private final Map<String, List<Wave.Inlet>> inlets = new HashMap<>();
    private final Map<String, List<byte[]>> splitters = new HashMap<>();
    private Wave.@Nullable Setup setup;

    Dispatch(Job job, Placement placement, ShippedPlan plan, Hosts hosts) {
        this.job = job;
        this.placement = placement;
        this.plan = plan;
        this.hosts = hosts;
        spools = new SpoolFolder(job);
        intake = new Intake(job, spools);
    }

    void expects(String label, List<Wave.Carried> inputs) {
        needs.put(label, inputs);
    }

    private Wave.Setup setup() {
        String prefix = spools.prefix();
        if (setup == null) {
            Hosts.Cores cores = hosts.cores();
            setup = new Wave.Setup(
                    hosts.share(plan),
                    prefix,
                    cores.inAll(),
                    job.options().maxCore() / cores.ofLargest(),
                    job.isTracked());
        }
        return setup;
    }

    @Override
    public String parcelPrefix() {
        return spools.prefix();
    }

    @Override
    public void deliver(String multifile, List<Parcel> parcels) {
        hosts.deliver(multifile, parcels);
    }

    Spool.Appender newSpool() {
        return new Spool.Appender(job.options().disk(), spools.prefix());
    }

    long spoolBytes() {
        return hosts.sliceBytes(4 * MIN_SLICE_BYTES);
    }

    /** Has tasks deal what the driver spooled for one input of a fragment. */
    void deal(Placement.Fragment fragment, int input, List<Spool> spooled) {
        List<Wave.ToTasks> outlet = List.of(outlet(fragment, new Node.Link(Task.SPOOLED, "out", input)));
        Wave wave =
                new Wave(setup(), List.of(), spooled.size(), List.of(), 0, spooled, List.of(), List.of(), outlet, 0);
        for (TaskReport report : send(wave, fragment.head().label())) {
            if (report.failure() != null) intake.fail(report.failure());
        }
    }

    private Wave.ToTasks outlet(Placement.Fragment receiver, Node.Link link) {
        Node head = receiver.head();
        return new Wave.ToTasks(
                link.label(),
                link.port(),
                new Wave.Step(head),
                link.input(),
                requireNonNull(needs.get(head.label())).get(link.input()),
                receiver.key(link.input()).stream().map(Wave.DealtField::new).toList(),
                null);
    }

    /** Runs a fragment whose inputs are all dealt, and pushes its records to the consumers in the driver. */
    void run(Placement.Fragment fragment, Division.@Nullable ByFiles files) {
        Wave wave = wave(fragment, files);
        intake.take(fragment, wave, files == null, send(wave, fragment.head().label()));
    }

    private Wave wave(Placement.Fragment fragment, Division.@Nullable ByFiles files) {
        Map<String, Wave.ToDriver> toDriver = new LinkedHashMap<>();
        List<Wave.ToTasks> toTasks = new ArrayList<>();
        for (Node node : fragment.nodes) {
            for (Placement.Use use : placement.uses(node.label())) {
                String name = use.link().port();
                Placement.Fragment receiver = placement.sender(use.link()) == null
                        ? null
                        : placement.fragmentOf(use.consumer().label());
                if (receiver == null && !name.equals(Wiring.LOG)) {
                    Port port = job.component(node.label()).port(name);
                    Demand demand = name.equals("error") ? port.demand().add(0) : port.demand();
                    toDriver.put(
                            node.label() + "." + name,
                            new Wave.ToDriver(node.label(), name, new Wave.Carried(port.flow(), demand)));
                } else if (receiver != null
                        && receiver.head().label().equals(use.consumer().label())) {
                    toTasks.add(outlet(receiver, use.link()));
                }
            }
        }
        Wave.Setup common = setup();
        List<FileSlice> slices = files == null
                ? List.of()
                : files.slices(hosts.sliceBytes(Math.clamp(
                        fragment.head()
                                        .ports()
                                        .getOrDefault("out", Flow.of(RecordType.EMPTY))
                                        .bytes()
                                / (4L * common.receivers()),
                        MIN_SLICE_BYTES,
                        MAX_SLICE_BYTES)));
        // A join's held inputs come first, as they do on one host.
        List<Integer> order =
                fragment.head().links().stream().map(Node.Link::input).toList();
        List<Wave.Inlet> arriving =
                Objects.requireNonNullElse(inlets.remove(fragment.head().label()), List.<Wave.Inlet>of()).stream()
                        .sorted(Comparator.comparingInt(inlet -> order.indexOf(inlet.input())))
                        .toList();
        return new Wave(
                common,
                fragment.nodes.stream().map(Wave.Step::new).toList(),
                files == null ? common.receivers() : slices.size(),
                slices,
                job.origins().nextSlice(),
                List.of(),
                arriving,
                List.copyOf(toDriver.values()),
                toTasks,
                0);
    }

    /** Runs a wave, and keeps its shuffle for the fragments that it feeds. Returns a report for each task, in order. */
    private List<TaskReport> send(Wave wave, String name) {
        if (wave.tasks() == 0) return List.of();
        findSplitters(wave, name);
        List<Wave.ToTasks> outlets = wave.toTasks().stream()
                .map(outlet -> isRanged(outlet)
                        ? outlet.withSplitters(
                                requireNonNull(splitters.get(outlet.consumer().label())))
                        : outlet)
                .toList();
        Hosts.Result result = hosts.run(wave.sending(outlets), name);
        for (int i = 0; i < outlets.size(); i++) {
            Wave.ToTasks outlet = outlets.get(i);
            inlets.computeIfAbsent(outlet.consumer().label(), _ -> new ArrayList<>())
                    .add(new Wave.Inlet(
                            outlet.input(),
                            outlet.carried(),
                            requireNonNull(result.shuffle()),
                            wave.tasks(),
                            i * wave.setup().receivers()));
        }
        return result.reports();
    }

    private boolean isRanged(Wave.ToTasks outlet) {
        return requireNonNull(placement.fragmentOf(outlet.consumer().label())).isRanged();
    }

    /** The first wave to feed a fragment chooses its ranges, from a trial in which each task stops after a few batches. */
    private void findSplitters(Wave wave, String name) {
        List<Wave.ToTasks> open = wave.toTasks().stream()
                .filter(outlet -> isRanged(outlet)
                        && !splitters.containsKey(outlet.consumer().label()))
                .toList();
        if (open.isEmpty()) return;
        int receivers = wave.setup().receivers();
        List<TaskReport> reports = hosts.run(
                        wave.sampling(open, Math.ceilDiv(Math.max(SAMPLED_KEYS, 50 * receivers), wave.tasks())),
                        name + " (sample)")
                .reports();
        for (int i = 0; i < open.size(); i++) {
            List<byte[]> sample = new ArrayList<>();
            for (TaskReport report : reports) sample.addAll(report.samples().get(i));
            splitters.put(open.get(i).consumer().label(), Splitters.among(sample, receivers));
        }
    }
}
