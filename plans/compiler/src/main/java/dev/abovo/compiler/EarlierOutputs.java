package dev.abovo.compiler;

import dev.abovo.components.Setting;
import dev.abovo.components.dataset.OutputFile;
import dev.abovo.dml.source.PlanError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the files that a plan's earlier phases write, though their components may not have been checked yet. */
final class EarlierOutputs {
    private EarlierOutputs() {}

    static List<Path> before(int phase, Map<String, Declared> entries) {
        List<Path> paths = new ArrayList<>();
        for (Declared entry : entries.values()) {
            Setting path = entry.settings().get("path");
            if (!(entry.component() instanceof OutputFile) || path == null) continue;
            try {
                if (!path.text().equals("-") && phaseOf(entry, entries) < phase)
                    paths.add(Path.of(path.text()).toAbsolutePath().normalize());
            } catch (PlanError | InvalidPathException _) {
                // It is reported when that component is checked.
            }
        }
        return paths;
    }

    /** The latest of those that are stated by it and by all that feeds it. */
    private static int phaseOf(Declared output, Map<String, Declared> entries) {
        int phase = 0;
        Set<String> seen = new HashSet<>();
        Deque<Declared> waiting = new ArrayDeque<>(List.of(output));
        while (!waiting.isEmpty()) {
            Declared entry = waiting.remove();
            phase = Math.max(phase, entry.statedPhase());
            for (String label : entry.producers()) {
                Declared producer = entries.get(label);
                if (producer != null && seen.add(label)) waiting.add(producer);
            }
        }
        return phase;
    }
}
