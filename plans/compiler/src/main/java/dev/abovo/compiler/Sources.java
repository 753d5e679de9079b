package dev.abovo.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.SourceText;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that compiling a plan reads from outside it: files of plans and DML, the environment, and the values of
 * {@code $[ ]}. Each is read once and remembered, so that another process can compile the very same graph.
 */
public final class Sources {
    static final int MAX_BYTES = 16 << 20;
    private static final String TEXT = "text ";

    private final Map<String, String> known;
    private final boolean live;

    private Sources(Map<String, String> known, boolean live) {
        this.known = known;
        this.live = live;
    }

    public static Sources live() {
        Sources sources = new Sources(new HashMap<>(), true);
        sources.absolute(Path.of(""));
        return sources;
    }

    /** Sources that know only what others {@link #remembered}. */
    public static Sources replaying(Map<String, String> remembered) {
        return new Sources(new HashMap<>(remembered), false);
    }

    /** It may hold secrets from the environment. */
    public Map<String, String> remembered() {
        return Map.copyOf(known);
    }

    /** The files whose text has been read. */
    public List<Path> files() {
        return known.keySet().stream()
                .filter(key -> key.startsWith(TEXT))
                .map(key -> Path.of(key.substring(TEXT.length())))
                .toList();
    }

    String text(Path path) throws IOException {
        String key = TEXT + path;
        if (live && !known.containsKey(key)) {
            if (Files.size(path) > MAX_BYTES)
                throw new IOException("it is larger than 16 MiB, and so is hardly a plan, format or transform");
            known.put(key, Files.readString(path));
        }
        String text = known.get(key);
        if (text == null) throw new NoSuchFileException(path.toString());
        return text;
    }

    /** The absolute path without links; null unless it is a regular file. */
    @Nullable
    Path real(Path path) {
        String real = once("real " + path, () -> {
            try {
                return Files.isRegularFile(path) ? path.toRealPath().toString() : null;
            } catch (IOException unreachable) {
                return null;
            }
        });
        return real == null ? null : Path.of(real);
    }

    Path absolute(Path path) {
        return Path.of(requireNonNull(
                once("absolute " + path, () -> path.toAbsolutePath().toString())));
    }

    /** A setting that names data. In a replay, relative paths start from the folder that the first process ran in. */
    Setting anchored(Setting path) {
        if (live || path.isEmpty() || path.entries() != null) return path;
        if (path.items() != null)
            return new Setting(
                    path.position(),
                    null,
                    path.list().stream().map(this::anchored).toList(),
                    null);
        if (path.text().matches("-|/.*|\\w+://.*")) return path;
        return Setting.of(SourceText.of(path.position().file(), absolute(Path.of("")) + "/" + path.text()));
    }

    @Nullable
    String environment(String name) {
        return once("environment " + name, () -> System.getenv(name));
    }

    /** Null for NULL. */
    @Nullable
    String value(SourceText expression) {
        return once("value " + expression.text(), () -> {
            try {
                byte[] value = Evaluation.of(expression);
                return value == null ? null : new String(value, UTF_8);
            } catch (JobFailure failure) {
                throw expression.start().error(String.valueOf(failure.getMessage()));
            }
        });
    }

    private @Nullable String once(String key, Supplier<@Nullable String> reader) {
        String value = known.containsKey(key) || !live ? known.get(key) : reader.get();
        if (value != null) known.put(key, value);
        return value;
    }
}
