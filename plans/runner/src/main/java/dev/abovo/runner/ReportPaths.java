package dev.abovo.runner;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.PlanError;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the files that options ask for apart from the job's own, and from each other. */
final class ReportPaths {
    private static final List<String> OPTIONS =
            List.of("tracking", "report", "log", "metrics", "openlineage", "histograms", "profile");
    /** The keys that may name a file beside the plan, which a component reads for itself. */
    private static final List<String> FILE_KEYS = List.of(
            "db", "query", "sql", "insert-sql", "identity-file", "password-file", "known-hosts", "ca-file", "plan");

    private static final int MAX_LINKS = 40;

    /** What each file or glob is to the job. */
    private final Map<Path, String> uses = new LinkedHashMap<>();

    private ReportPaths(Invocation invocation, Graph graph) {
        uses.put(invocation.plan(), "the plan");
        for (Path file : invocation.sources().files()) uses.putIfAbsent(file, "a file that the plan is made from");
        for (Node node : graph.nodes()) {
            String use = (Dataset.isWrittenBy(node) ? "the output of '" : "the input of '") + node.label() + "'";
            for (Dataset dataset : Dataset.of(node)) {
                if (!dataset.namespace().equals(Dataset.FILE)) continue;
                uses.putIfAbsent(Path.of(dataset.name()), use);
                Multifile multifile = Multifile.named(dataset.name());
                if (multifile != null) multifile.partitions().forEach(part -> uses.putIfAbsent(part, use));
            }
            String other = "a file that '" + node.label() + "' uses";
            Setting index = Defined.setting(node, "index");
            if (index != null && index.source() != null) uses.putIfAbsent(Path.of(index.text()), other);
            for (String key : FILE_KEYS) {
                Setting name = Defined.setting(node, key);
                if (name == null || name.source() == null) continue;
                File file = new File(name.text().strip());
                if (!file.isAbsolute()) file = new File(new File(name.position().file()).getParent(), file.getPath());
                if (file.isFile()) uses.putIfAbsent(file.toPath(), other);
            }
        }
    }

    /** Throws {@link PlanError}. It must come before any of those files is opened. */
    static void check(Arguments arguments, Invocation invocation, Graph graph) {
        List<String> given = OPTIONS.stream().filter(arguments::has).toList();
        if (given.isEmpty()) return;
        ReportPaths paths = new ReportPaths(invocation, graph);
        for (String option : given) paths.claim(option, arguments.values(option).getLast());
    }

    private void claim(String option, String name) {
        Path path = Path.of(name);
        // A device or a pipe holds nothing that could be lost.
        if (name.isEmpty() || name.equals("-") || (Files.exists(path) && !Files.isRegularFile(path))) return;
        try {
            for (Map.Entry<Path, String> use : uses.entrySet()) {
                if (covers(use.getKey(), path))
                    throw new PlanError(
                            "--" + option + " " + name + " would write to " + use.getValue() + "; choose another path");
            }
        } catch (IOException e) {
            throw new JobFailure("write " + name, e);
        }
        uses.put(path, "the file of --" + option);
    }

    private static boolean covers(Path used, Path path) throws IOException {
        if (Files.exists(used) && Files.exists(path)) return Files.isSameFile(used, path);
        return dataset(real(used, MAX_LINKS)).covers(dataset(real(path, MAX_LINKS)));
    }

    private static Dataset dataset(Path path) {
        return new Dataset(Dataset.FILE, path.toString());
    }

    /** Where a path leads, even if nothing is there yet. */
    private static Path real(Path given, int links) throws IOException {
        Path path = given.toAbsolutePath();
        Path folder = path.getParent();
        if (folder == null || Files.exists(path))
            return path.toFile().getCanonicalFile().toPath();
        if (links > 0 && Files.isSymbolicLink(path))
            return real(folder.resolve(Files.readSymbolicLink(path)), links - 1);
        return real(folder, links).resolve(path.getFileName()).normalize();
    }
}
