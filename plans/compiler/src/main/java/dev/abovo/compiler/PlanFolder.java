package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Setting;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plans of a sandbox, or of any other folder tree. */
public final class PlanFolder {
    private final Path root;
    private final Sources sources = Sources.live();

    /** The whole of the sandbox that a folder is in, or without one the folder itself. */
    public PlanFolder(Path folder) {
        Path found = folder.toAbsolutePath().normalize();
        while (found != null && !Files.exists(found.resolve(Parameters.SANDBOX))) found = found.getParent();
        root = found == null ? folder : Path.of("").toAbsolutePath().relativize(found);
    }

    /** Its YAML files in the order of their names, other than hidden ones. */
    public List<Path> files() {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(path -> path.toString().matches("(?is).*\\.ya?ml") && Files.isRegularFile(path))
                    .filter(path -> !("/" + root.relativize(path)).contains("/."))
                    .map(Path::normalize)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new JobFailure("read " + root, e);
        } catch (UncheckedIOException e) {
            throw new JobFailure("read all of " + root.toAbsolutePath(), requireNonNull(e.getCause()));
        }
    }

    /** A file with those of the values that it or the sandbox declares; null if it is a subgraph, or no plan at all. */
    public @Nullable Invocation plan(Path file, Map<String, String> values) {
        Map<String, Setting> top = top(file);
        Setting components = top.get("components");
        if (components == null || top.containsKey("out") || readsInput(components.map(List.of()))) return null;
        Map<String, String> own = new HashMap<>(values);
        own.keySet().removeIf(name -> !declares(file, name) && !declares(root.resolve(Parameters.SANDBOX), name));
        return new Invocation(file, own);
    }

    private Map<String, Setting> top(Path file) {
        if (file.toFile().length() == 0) return Map.of();
        Setting document = PlanFile.read(file, sources);
        return document.entries() == null ? Map.of() : document.map(List.of());
    }

    private boolean declares(Path file, String parameter) {
        Setting parameters = top(file).get("parameters");
        return parameters != null && parameters.map(List.of()).containsKey(parameter);
    }

    private static boolean readsInput(Map<String, Setting> components) {
        return !components.containsKey("input")
                && components.values().stream()
                        .flatMap(component ->
                                Stream.ofNullable(component.map(List.of()).get("in")))
                        .flatMap(in -> in.list().stream())
                        .anyMatch(port -> port.text().equals("input"));
    }
}
