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
        try (FileChannel channel = FileChannel.open(path)) {
            bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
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
