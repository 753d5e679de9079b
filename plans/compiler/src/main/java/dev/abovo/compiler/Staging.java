package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Definition;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.SavedFlow;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Cuts a graph into stages, at its phases and after each component that ends one, and puts a checkpoint on every flow
 * that crosses from one to another.
 */
final class Staging {
    private final Map<String, Node> nodes;
    private final Map<String, Definition.Timing> timings;
    private final Map<String, Map<String, String>> rules;
    private final Map<String, Integer> stages = new HashMap<>();
    private final Map<String, Node> staged = new LinkedHashMap<>();

    /** The nodes each come after those that feed them, and are in the first stage of their phase. */
    Staging(Map<String, Node> nodes, Map<String, Definition.Timing> timings, Map<String, Map<String, String>> rules) {
        this.nodes = nodes;
        this.timings = timings;
        this.rules = rules;
    }

    /** The nodes in the order in which they are to finish. */
    List<Node> nodes() {
        assignStages();
        if (new HashSet<>(stages.values()).size() == 1) return List.copyOf(nodes.values());
        for (Node node : nodes.values()) {
            if (timings.get(node.label()) == Definition.Timing.WITH_EACH_PRODUCER) {
                addWithEachProducer(node);
            } else {
                staged.put(node.label(), node.moved(node.label(), stageOf(node.label()), connect(node)));
            }
        }
        Set<String> read = new HashSet<>();
        for (Node node : staged.values()) node.links().forEach(link -> read.add(link.label()));
        Map<String, Node> ordered = new LinkedHashMap<>();
        for (Node node : staged.values()) {
            if (!read.contains(node.label())) addAfterInputs(node, staged, ordered);
        }
        return ordered.values().stream()
                .sorted(Comparator.comparingInt(Node::stage))
                .toList();
    }

    static void addAfterInputs(Node node, Map<String, Node> all, Map<String, Node> ordered) {
        if (ordered.containsKey(node.label())) return;
        for (Node.Link link : node.links()) addAfterInputs(requireNonNull(all.get(link.label())), all, ordered);
        ordered.put(node.label(), node);
    }

    private int stageOf(String label) {
        return requireNonNull(stages.get(label));
    }

    private boolean endsStage(String label) {
        return timings.get(label) == Definition.Timing.BEFORE_A_CHECKPOINT;
    }

    /**
     * Within a phase, only what leads to a checkpoint runs before that, with whatever takes its rejects. All else waits for
     * the last stage, so that the phase's outputs are still published together.
     */
    private void assignStages() {
        Set<String> early = new HashSet<>();
        for (Node node : List.copyOf(nodes.values()).reversed()) {
            if (endsStage(node.label())) early.add(node.label());
            for (Node.Link link : node.links()) {
                if (early.contains(node.label())
                        && requireNonNull(nodes.get(link.label())).phase() == node.phase()) early.add(link.label());
            }
        }
        Map<Integer, Integer> lastStages = new HashMap<>();
        for (Node node : nodes.values()) {
            if (!early.contains(node.label())) continue;
            stages.put(node.label(), earliest(node));
            if (endsStage(node.label())) lastStages.merge(node.phase(), earliest(node) + 1, Math::max);
        }
        for (Node node : nodes.values()) {
            boolean diagnostic =
                    !node.inputs().isEmpty() && node.inputs().stream().allMatch(Flow::diagnostic);
            if (!early.contains(node.label()))
                stages.put(
                        node.label(),
                        diagnostic ? earliest(node) : lastStages.getOrDefault(node.phase(), node.stage()));
        }
    }

    private int earliest(Node node) {
        int stage = node.stage();
        for (Node.Link link : node.links())
            stage = Math.max(stage, stages.getOrDefault(link.label(), 0) + (endsStage(link.label()) ? 1 : 0));
        return stage;
    }

    private void addWithEachProducer(Node node) {
        Map<Integer, List<Node.Link>> byStage = new TreeMap<>();
        for (Node.Link link : node.links())
            byStage.computeIfAbsent(stageOf(link.label()), _ -> new ArrayList<>())
                    .add(link);
        byStage.forEach((stage, links) -> {
            String label = stage == stageOf(node.label()) ? node.label() : node.label() + "/" + describe(stage);
            staged.put(label, node.moved(label, stage, links));
        });
    }

    private static String describe(int stage) {
        int within = stage % Node.STAGES_PER_PHASE;
        return "phase-" + stage / Node.STAGES_PER_PHASE + (within == 0 ? "" : "." + within);
    }

    /** The node's links, with those from an earlier stage led through a checkpoint. */
    private List<Node.Link> connect(Node node) {
        int stage = stageOf(node.label());
        List<Node.Link> links = new ArrayList<>();
        for (Node.Link link : node.links()) {
            if (endsStage(link.label())) continue;
            links.add(
                    stageOf(link.label()) == stage
                            ? link
                            : new Node.Link(checkpoint(link, stage), "out", link.input()));
        }
        return links;
    }

    /** Returns the label of what restores the flow in a stage. */
    private String checkpoint(Node.Link link, int stage) {
        Node producer = requireNonNull(nodes.get(link.label()));
        Flow flow = requireNonNull(producer.ports().get(link.port()));
        Flow log = requireNonNull(producer.ports().get(Wiring.LOG));
        SavedFlow saved = new SavedFlow(link.label() + "/" + link.port(), flow);
        String saver = saved.name() + "/save";
        String restorer = saved.name() + "/" + describe(stage);
        rules.put(
                saver,
                Map.of(
                        "the flow from " + link.label() + "." + link.port() + " to a later phase",
                        flow.format() + " " + flow.layout()));
        staged.putIfAbsent(
                saver,
                new Node(
                        saver,
                        "checkpoint",
                        Node.Role.SAVES,
                        stageOf(link.label()),
                        List.of(new Node.Link(link.label(), link.port(), 0)),
                        List.of(flow),
                        Map.of(Wiring.LOG, log),
                        0,
                        List.of(),
                        saved::saving));
        staged.putIfAbsent(
                restorer,
                new Node(
                        restorer,
                        "checkpoint",
                        Node.Role.RESTORES,
                        stage,
                        List.of(),
                        List.of(),
                        Map.of(Wiring.LOG, log, "out", flow),
                        0,
                        List.of(),
                        saved::restoring));
        return restorer;
    }
}
