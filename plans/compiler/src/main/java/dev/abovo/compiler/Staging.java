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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Cuts a graph into stages, at its phases and after each component that ends one, and puts a checkpoint on every flow
 * that crosses from one to another.
 */
final class Staging {
    private final Map<String, Planned> given;
    private final Map<String, Integer> stages = new HashMap<>();
    private final Map<String, Planned> staged = new LinkedHashMap<>();

    private Staging(Map<String, Planned> given) {
        this.given = given;
    }

    /** The components in the order in which they are to finish. */
    static List<Planned> of(Map<String, Planned> components) {
        Staging staging = new Staging(Planned.inOrder(components));
        staging.assignStages();
        if (new HashSet<>(staging.stages.values()).size() == 1) return List.copyOf(staging.given.values());
        staging.placeAll();
        return Planned.inOrder(staging.staged).values().stream()
                .sorted(Comparator.comparingInt(each -> each.node().stage()))
                .toList();
    }

    private Planned given(String label) {
        return requireNonNull(given.get(label));
    }

    private int stageOf(String label) {
        return requireNonNull(stages.get(label));
    }

    private boolean endsStage(String label) {
        return given(label).timing() == Definition.Timing.BEFORE_A_CHECKPOINT;
    }

    private boolean followsUsers(String label) {
        return given(label).timing() == Definition.Timing.WITH_EACH_USER;
    }

    /**
     * Within a phase, only what leads to a checkpoint runs before that, with whatever takes its rejects. All else waits for
     * the last stage, so that the phase's outputs are still published together.
     */
    private void assignStages() {
        Set<String> early = new HashSet<>();
        for (Planned each : List.copyOf(given.values()).reversed()) {
            if (endsStage(each.label())) early.add(each.label());
            for (String before : each.predecessors()) {
                if (early.contains(each.label())
                        && given(before).node().phase() == each.node().phase()) early.add(before);
            }
        }
        Map<Integer, Integer> lastStages = new HashMap<>();
        for (Planned each : given.values()) {
            if (!early.contains(each.label())) continue;
            stages.put(each.label(), earliest(each));
            if (endsStage(each.label())) lastStages.merge(each.node().phase(), earliest(each) + 1, Math::max);
        }
        for (Planned each : given.values()) {
            Node node = each.node();
            boolean diagnostic = !node.inputs().isEmpty();
            for (Flow input : node.inputs()) diagnostic &= input.diagnostic();
            if (!early.contains(node.label()))
                stages.put(
                        node.label(),
                        diagnostic ? earliest(each) : lastStages.getOrDefault(node.phase(), node.stage()));
        }
    }

    private int earliest(Planned component) {
        int stage = component.node().stage();
        for (String before : component.predecessors())
            stage = Math.max(stage, stages.getOrDefault(before, 0) + (endsStage(before) ? 1 : 0));
        return stage;
    }

    private void placeAll() {
        for (Planned each : given.values()) {
            if (each.timing() == Definition.Timing.WITH_EACH_PRODUCER) {
                Map<Integer, List<Node.Link>> byStage = new TreeMap<>();
                for (Node.Link link : each.node().links())
                    byStage.computeIfAbsent(stageOf(link.label()), _ -> new ArrayList<>())
                            .add(link);
                byStage.forEach((stage, links) -> place(each, stage, links));
            } else if (!followsUsers(each.label())) {
                place(each, stageOf(each.label()), each.node().links());
            }
        }
        for (Planned each : List.copyOf(given.values()).reversed()) {
            if (!staged.containsKey(each.label()))
                place(each, stageOf(each.label()), each.node().links());
        }
    }

    /** Puts a component in a stage, and returns its label there, which in any stage after its first says which. */
    private String place(Planned component, int stage, List<Node.Link> links) {
        Planned first = staged.get(component.label());
        String label = first == null || first.node().stage() == stage
                ? component.label()
                : component.label() + "/" + describe(stage);
        if (staged.containsKey(label)) return label;
        List<Node.Link> feeding = new ArrayList<>();
        for (Node.Link link : links) {
            if (followsUsers(link.label())) {
                feeding.add(new Node.Link(placeWithUser(link.label(), stage), link.port(), link.input()));
            } else if (!endsStage(link.label())) {
                feeding.add(
                        stageOf(link.label()) == stage
                                ? link
                                : new Node.Link(checkpoint(link, stage), "out", link.input()));
            }
        }
        Set<String> needs = new LinkedHashSet<>();
        for (String lookup : component.needs()) needs.add(placeWithUser(lookup, stage));
        staged.put(
                label,
                new Planned(
                        component.node().moved(label, stage, feeding),
                        component.timing(),
                        needs,
                        component.goesFirst(),
                        component.rules()));
        return label;
    }

    private String placeWithUser(String label, int stage) {
        return place(given(label), stage, given(label).node().links());
    }

    private static String describe(int stage) {
        int within = stage % Node.STAGES_PER_PHASE;
        return "phase-" + stage / Node.STAGES_PER_PHASE + (within == 0 ? "" : "." + within);
    }

    /** Returns the label of what restores a link's flow in a stage. */
    private String checkpoint(Node.Link link, int stage) {
        Node producer = given(link.label()).node();
        Flow flow = requireNonNull(producer.ports().get(link.port()));
        Flow log = requireNonNull(producer.ports().get(Wiring.LOG));
        SavedFlow saved = new SavedFlow(link.label() + "/" + link.port(), flow);
        Node saver = new Node(
                saved.name() + "/save",
                "checkpoint",
                Node.Role.SAVES,
                stageOf(link.label()),
                List.of(new Node.Link(link.label(), link.port(), 0)),
                List.of(flow),
                Map.of(Wiring.LOG, log),
                0,
                List.of(),
                saved::saving);
        Node restorer = new Node(
                saved.name() + "/" + describe(stage),
                "checkpoint",
                Node.Role.RESTORES,
                stage,
                List.of(),
                List.of(),
                Map.of(Wiring.LOG, log, "out", flow),
                0,
                List.of(),
                saved::restoring);
        staged.putIfAbsent(
                saver.label(),
                Planned.of(
                        saver,
                        Map.of(
                                "the flow from " + link.label() + "." + link.port() + " to a later phase",
                                flow.format() + " " + flow.layout())));
        staged.putIfAbsent(restorer.label(), Planned.of(restorer, Map.of()));
        return restorer.label();
    }
}
