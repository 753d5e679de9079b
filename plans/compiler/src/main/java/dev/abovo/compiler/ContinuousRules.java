package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.continuous.LandingZone;
import dev.abovo.components.continuous.RealPaths;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.runtime.Node;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan with a {@code subscribe} runs afresh at each compute point. This refuses what would then lose or repeat records. */
final class ContinuousRules {
    private static final String SUBSCRIBE = "subscribe";
    private static final String BATCH_JOB = "do that in a batch job";

    /** The types that act once in a job, or count from its start, and what to do instead. */
    private static final Map<String, String> UNFIT = Map.of(
            "scan", "use continuous-scan",
            "assign-keys", "number the records with continuous-scan",
            "leading-records", "count the records with continuous-scan, and filter on that",
            "batch-subscribe", "use subscribe",
            "write-multiple-files", BATCH_JOB,
            "truncate-table", BATCH_JOB,
            "ftp-to", BATCH_JOB);

    private final Map<String, Declared> declared;
    private final Mistakes mistakes = new Mistakes();

    private ContinuousRules(Map<String, Declared> declared) {
        this.declared = declared;
    }

    /**
     * Throws {@link PlanError}.
     *
     * @param planned each after its inputs
     * @param stateful the labels of those whose rules remember something between records
     */
    static void check(Map<String, Declared> declared, List<Planned> planned, Set<String> stateful) {
        ContinuousRules rules = new ContinuousRules(declared);
        List<Node> nodes = planned.stream().map(Planned::node).toList();
        List<Node> subscribers =
                nodes.stream().filter(node -> node.type().equals(SUBSCRIBE)).toList();
        if (!subscribers.isEmpty()) rules.check(subscribers.getFirst(), planned, stateful);
        for (Node subscriber : subscribers) rules.refuseOutputsInZone(subscriber, nodes);
        rules.refuseSharedSubscribers(nodes);
        rules.mistakes.throwIfAny();
    }

    private void refuseOutputsInZone(Node subscriber, List<Node> nodes) {
        String zone = text(subscriber, "landing-zone");
        if (zone == null) return;
        for (Node node : nodes) {
            String path = node.role() == Node.Role.WRITES ? text(node, "path") : null;
            if (path != null && !path.equals("-") && LandingZone.Place.of(zone).takes(Path.of(path)))
                refuse(
                        node,
                        path + " is in the landing zone of '" + subscriber.label()
                                + "', so the job would read its own output without end; write it to another folder");
        }
    }

    private void refuseSharedSubscribers(List<Node> nodes) {
        record Reading(int stage, Path queue, String subscriber) {}
        Map<Reading, String> readers = new HashMap<>();
        for (Node node : nodes) {
            String queue = node.type().endsWith(SUBSCRIBE) ? text(node, "queue") : null;
            String name = text(node, "subscriber");
            if (queue == null || name == null) continue;
            String first =
                    readers.putIfAbsent(new Reading(node.stage(), RealPaths.of(Path.of(queue)), name), node.label());
            if (first != null)
                refuse(
                        node,
                        "'" + first + "' already reads " + queue + " as the subscriber " + name
                                + "; add a subscriber with 'abovo queue create " + queue + " NAME', and use that here");
        }
    }

    private @Nullable String text(Node node, String key) {
        Declared entry = declared.get(node.label());
        Setting setting = entry == null ? null : entry.settings().get(key);
        return setting == null || setting.source() == null || setting.isEmpty() ? null : setting.text();
    }

    private void check(Node subscriber, List<Planned> planned, Set<String> stateful) {
        if (planned.getFirst().node().stage() != planned.getLast().node().stage()) {
            refuse(subscriber, "a continuous job has one phase, and no checkpointed-sort; join two jobs by a queue");
        } else {
            Set<String> streaming = streaming(planned);
            for (Planned each : planned) {
                if (streaming.contains(each.label())) {
                    check(each.node(), stateful.contains(each.label()));
                } else if (each.node().type().endsWith(SUBSCRIBE)) {
                    refuse(
                            each.node(),
                            "a lookup-file would keep its records for one compute point only; append them to an ICFF");
                }
            }
        }
    }

    /** The labels of all that do more than fill a lookup. */
    private static Set<String> streaming(List<Planned> planned) {
        Set<String> read = new HashSet<>();
        Set<String> streaming = new HashSet<>();
        for (Planned each : planned.reversed()) {
            if (!read.contains(each.label()) && each.timing() != Definition.Timing.WITH_EACH_USER)
                streaming.add(each.label());
            for (Node.Link link : each.node().links()) {
                read.add(link.label());
                if (streaming.contains(each.label())) streaming.add(link.label());
            }
        }
        return streaming;
    }

    private void check(Node node, boolean stateful) {
        Declared entry = declared.get(node.label());
        if (entry == null) return;
        Setting path = entry.settings().get("path");
        boolean isStream = path != null && path.source() != null && path.text().matches("-|/dev/.*");
        if (UNFIT.containsKey(node.type())) {
            refuse(node, "a " + node.type() + " would start again at each compute point; " + UNFIT.get(node.type()));
        } else if (node.links().isEmpty() && !node.type().equals(SUBSCRIBE)) {
            refuse(
                    node,
                    "it would run again at each compute point; in a continuous job, other sources than subscribe may only fill a lookup-file");
        } else if (node.type().endsWith("-file") && !isStream && !isSet(entry, "append")) {
            refuse(node, "each compute point would replace the file; set append: true");
        } else if (isSet(entry, "truncate")) {
            refuse(node, "each compute point would empty the table; " + BATCH_JOB);
        } else if (isSet(entry, "end-marker")) {
            refuse(node, "each compute point would publish an end marker; " + BATCH_JOB);
        } else if (stateful) {
            refuse(
                    node,
                    "its global variables and next_in_sequence would start again at each compute point; keep that state in a continuous-scan");
        }
    }

    private static boolean isSet(Declared entry, String key) {
        Setting setting = entry.settings().get(key);
        return setting != null && !setting.isEmpty() && setting.flag();
    }

    private void refuse(Node node, String why) {
        mistakes.add(requireNonNull(declared.get(node.label())).position().error(node.label() + ": " + why));
    }
}
