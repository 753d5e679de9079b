package dev.abovo.components.dataset;

import dev.abovo.components.partition.FileSlice;
import dev.abovo.formats.Compression;
import dev.abovo.formats.InputBytes;
import dev.abovo.memory.Grant;
import dev.abovo.memory.MappedFile;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An input's file while it is being read. */
public final class OpenInput implements InputBytes {
    private static final long MIN_MAPPED_BYTES = 1 << 20;

    private final String path;
    private final Compression compression;
    private final Grant grant;
    private final Consumer<Runnable> atEnd;
    private volatile @Nullable FileChannel channel;
    private @Nullable FileSlice slice;

    /** {@code atEnd} takes what must be released once nothing points into the file any more. */
    OpenInput(String path, @Nullable Compression stated, Grant grant, Consumer<Runnable> atEnd) {
        this.path = path;
        compression = stated != null ? stated : Compression.ofPath(path);
        this.grant = grant;
        this.atEnd = atEnd;
    }

    @Override
    public String name() {
        return path.equals(InputFiles.STANDARD_INPUT) ? "standard input" : path;
    }

    public Path path() {
        return Path.of(path);
    }

    @Override
    public Grant grant() {
        return grant;
    }

    public void atEnd(Runnable release) {
        atEnd.accept(release);
    }

    /** Has {@link #mapped} give a part of the file. */
    void narrowTo(FileSlice part) {
        slice = part;
    }

    private boolean isPlainFile() {
        return compression == Compression.NONE
                && !path.equals(InputFiles.STANDARD_INPUT)
                && Files.isRegularFile(path());
    }

    @Override
    public @Nullable MappedFile mapped() throws IOException {
        return isPlainFile() && (slice != null || Files.size(path()) >= MIN_MAPPED_BYTES) ? map(path()) : null;
    }

    @Override
    public MappedFile whole() throws IOException {
        if (isPlainFile()) return map(path());
        Path copy = Files.createTempFile("abovo-", ".tmp");
        try (FileChannel file = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            file.transferFrom(stream(), 0, Long.MAX_VALUE);
            return map(copy);
        } finally {
            Files.delete(copy);
        }
    }

    private MappedFile map(Path file) throws IOException {
        MappedFile mapped = slice == null ? new MappedFile(file) : new MappedFile(file, slice.from(), slice.to());
        atEnd(mapped::close);
        return mapped;
    }

    @Override
    public ReadableByteChannel stream() throws IOException {
        FileChannel opened = path.equals(InputFiles.STANDARD_INPUT)
                ? new FileInputStream(FileDescriptor.in).getChannel()
                : FileChannel.open(path());
        channel = opened;
        return compression.uncompress(opened);
    }

    /** This also wakes a worker that waits on a pipe. */
    void closeStream() throws IOException {
        try (FileChannel _ = channel) {
            channel = null;
        }
    }
}
