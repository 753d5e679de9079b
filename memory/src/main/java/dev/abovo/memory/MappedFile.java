package dev.abovo.memory;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A file mapped for reading. Its last {@link Mem#SLACK} bytes must be copied before a kernel reads them. */
public final class MappedFile implements AutoCloseable {
    private final Arena arena = Arena.ofShared();
    private final MemorySegment bytes;

    public MappedFile(Path path) throws IOException {
        this(path, 0, Long.MAX_VALUE);
    }

    /** The bytes from one offset up to another, or to the end if that comes first. */
    public MappedFile(Path path, long from, long to) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            bytes = channel.map(FileChannel.MapMode.READ_ONLY, from, Math.min(to, channel.size()) - from, arena);
        }
        Mem.opened(bytes.address(), bytes.byteSize());
    }

    public long address() {
        return bytes.address();
    }

    public long size() {
        return bytes.byteSize();
    }

    @Override
    public void close() {
        Mem.closed(bytes.address());
        arena.close();
    }
}
