package dev.abovo.compiler.lineage;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the output fields that a source field affects, following files and tables from the plan that writes to those that read. */
public final class Impact {
    /** A field of a target, or its {@link Lineage#RECORDS}, and the root that affects it. */
    public record Effect(Path plan, Lineage.Target target, String field, Lineage.Root through) {}

    private final Map<Lineage.Root, List<Effect>> byRoot = new LinkedHashMap<>();
    private final Map<List<Dataset>, List<RecordType>> formats = new HashMap<>();
    private final Set<Lineage.Root> roots = new LinkedHashSet<>();

    public void add(Path plan, Graph graph) {
        for (Node node : graph.nodes()) {
            Defined defined = Defined.of(node);
            if (defined == null || !node.inputs().isEmpty()) continue;
            List<Dataset> datasets = Dataset.of(node);
            RecordType format = Dataset.format(node);
            formats.computeIfAbsent(datasets, _ -> new ArrayList<>()).add(format);
            for (Field field : format.fields())
                roots.add(new Lineage.Root(defined.definition().label(), datasets, field.name()));
        }
        for (Lineage.Target target : Lineage.of(graph)) {
            target.fields().forEach((field, trace) -> {
                for (Lineage.Root root : trace.roots()) {
                    roots.add(root);
                    byRoot.computeIfAbsent(root, _ -> new ArrayList<>()).add(new Effect(plan, target, field, root));
                }
            });
        }
    }

    /**
     * The effects of a field, nearest first. Throws {@link PlanError} if nothing reads one of that name.
     *
     * @param name {@code FIELD}, or {@code WHERE.FIELD} with the label, file or table that it is read from
     */
    public List<Effect> of(String name) {
        Deque<Lineage.Root> pending =
                roots.stream().filter(root -> isNamed(root, name)).collect(Collectors.toCollection(ArrayDeque::new));
        if (pending.isEmpty())
            throw new PlanError(Spelling.unknown(
                    "source field",
                    name,
                    roots.stream()
                            .filter(root -> !root.field().equals(Lineage.RECORDS))
                            .map(root -> name.contains(".") ? root.toString() : root.field())
                            .distinct()
                            .toList()));
        Set<Lineage.Root> seen = new HashSet<>(pending);
        List<Effect> effects = new ArrayList<>();
        while (!pending.isEmpty()) {
            for (Effect effect : byRoot.getOrDefault(pending.remove(), List.of())) {
                effects.add(effect);
                for (Lineage.Root root : roots) {
                    if (readsBack(root, effect) && seen.add(root)) pending.add(root);
                }
            }
        }
        return effects;
    }

    private static boolean isNamed(Lineage.Root root, String name) {
        int dot = name.lastIndexOf('.');
        if (root.field().equals(Lineage.RECORDS) || !root.field().equals(name.substring(dot + 1))) return false;
        if (dot < 0) return true;
        String where = name.substring(0, dot);
        return root.label().equals(where) || root.datasets().stream().anyMatch(dataset -> dataset.isCalled(where));
    }

    private boolean readsBack(Lineage.Root root, Effect effect) {
        if (root.datasets().stream()
                .noneMatch(read -> effect.target().datasets().stream().anyMatch(read::covers))) return false;
        if (effect.field().equals(Lineage.RECORDS) || root.field().equals(Lineage.RECORDS))
            return effect.field().equals(root.field());
        RecordType written = Dataset.format(effect.target().node());
        return formats.getOrDefault(root.datasets(), List.of()).stream()
                .anyMatch(read -> mayBe(read, root.field(), written, effect.field()));
    }

    /** A field is read back under its name, or at its place among as many; otherwise any field may hold it. */
    private static boolean mayBe(RecordType read, String readField, RecordType written, String writtenField) {
        if (asColumn(readField).equals(asColumn(writtenField))) return true;
        if (read.size() != written.size()) return read.indexOf(writtenField) < 0;
        return read.indexOf(readField) == written.indexOf(writtenField);
    }

    /** Fields match a table's columns whatever their case and punctuation. */
    private static String asColumn(String field) {
        return field.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
