package dev.abovo.formats;

import dev.abovo.memory.Grant;
import dev.abovo.memory.MappedFile;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** One file, pipe or standard input while it is being read, with any compression taken off. */
public interface InputBytes {
    /** What messages call it. */
    String name();

    /** Memory that lasts as long as any record of the file is on its way. */
    Grant grant();

    /** The file's bytes, if it is a plain file that is worth mapping. */
    @Nullable
    MappedFile mapped() throws IOException;

    ReadableByteChannel stream() throws IOException;

    /** The file's bytes, for a format that is not read from start to end. A stream is first copied to disk. */
    MappedFile whole() throws IOException;
}
