package dev.abovo.runner.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A file that grows by a line of JSON for each event. A line is one write, so several jobs may share the file. */
final class EventFile implements AutoCloseable {
    private final String path;
    private final OutputStream stream;
    private @Nullable IOException failure;

    EventFile(String path) {
        this.path = path;
        try {
            stream = Files.newOutputStream(inFolder(path), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new JobFailure("write " + path, e);
        }
    }

    /** The path, once its folder exists. */
    static Path inFolder(String name) throws IOException {
        Path path = Path.of(name);
        if (path.getParent() != null) Files.createDirectories(path.getParent());
        return path;
    }

    /** A failure is kept for {@link #addLast}, so that it does not cut the job short. */
    synchronized void add(Json.Fields event) {
        try {
            stream.write(Json.line(event).getBytes(UTF_8));
        } catch (IOException e) {
            failure = e;
        }
    }

    synchronized void addLast(Json.Fields event) {
        add(event);
        if (failure != null) throw new JobFailure("write " + path, failure);
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw new JobFailure("write " + path, e);
        }
    }
}
