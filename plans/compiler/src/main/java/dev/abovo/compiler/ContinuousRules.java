package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.runtime.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
        for (Planned each : planned) {
            if (!each.node().type().equals(SUBSCRIBE)) continue;
            new ContinuousRules(declared).check(each.node(), planned, stateful);
            return;
        }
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
        mistakes.throwIfAny();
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
