package dev.abovo.components.dataset;

import dev.abovo.memory.Grant;
import dev.abovo.memory.MappedFile;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One file, pipe or standard input while it is being read. */
public final class OpenInput {
    private static final long MIN_MAPPED_BYTES = 1 << 20;

    private final String path;
    private final Grant grant;
    private final Consumer<Runnable> atEnd;
    private volatile @Nullable FileChannel channel;

    /** {@code atEnd} takes what must be released once nothing points into the file any more. */
    OpenInput(String path, Grant grant, Consumer<Runnable> atEnd) {
        this.path = path;
        this.grant = grant;
        this.atEnd = atEnd;
    }

    /** What messages call it. */
    public String name() {
        return path.equals(InputFiles.STANDARD_INPUT) ? "standard input" : path;
    }

    public Path path() {
        return Path.of(path);
    }

    /** Memory that lasts until all of the component's files are read. */
    public Grant grant() {
        return grant;
    }

    public void atEnd(Runnable release) {
        atEnd.accept(release);
    }

    /** The file's bytes, if it is a regular file that is worth mapping. */
    public @Nullable MappedFile mapped() throws IOException {
        if (path.equals(InputFiles.STANDARD_INPUT)
                || !Files.isRegularFile(path())
                || Files.size(path()) < MIN_MAPPED_BYTES) return null;
        MappedFile mapped = new MappedFile(path());
        atEnd(mapped::close);
        return mapped;
    }

    public ReadableByteChannel stream() throws IOException {
        FileChannel opened = path.equals(InputFiles.STANDARD_INPUT)
                ? new FileInputStream(FileDescriptor.in).getChannel()
                : FileChannel.open(path());
        channel = opened;
        return opened;
    }

    /** This also wakes a worker that waits on a pipe. */
    void closeStream() throws IOException {
        try (FileChannel _ = channel) {
            channel = null;
        }
    }
}
