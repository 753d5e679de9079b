package dev.abovo.connectors;

import dev.abovo.formats.Chunk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Bytes on their way to or from an outside system. They wait in the work folder, in a file that has no name. */
public final class Spool {
    private final Wiring wiring;
    private final FileChannel file;

    /** It lasts until the component has finished. */
    public Spool(Wiring wiring) {
        this.wiring = wiring;
        Path folder = wiring.job().options().workFolder();
        try {
            wiring.job().options().disk().createFolders(folder);
            file = FileChannel.open(
                    Files.createTempFile(folder, "spool-", ""),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
        wiring.whenFinished(this::close);
    }

    public void append(Chunk chunk) {
        append(Mem.segment(chunk.address(), chunk.length()).asByteBuffer());
    }

    private void append(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) file.write(bytes);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Replaces what it holds, and returns the size. An {@link IOException} is the stream's; trouble with the disk fails the job. */
    public long fill(InputStream from) throws IOException {
        try {
            file.truncate(0);
        } catch (IOException e) {
            throw failure(e);
        }
        byte[] buffer = new byte[32 << 10];
        for (int length; (length = from.read(buffer)) >= 0; ) append(ByteBuffer.wrap(buffer, 0, length));
        return file.size();
    }

    /** Reads from the start. The caller must not close it. */
    public ReadableByteChannel rewound() throws IOException {
        return file.position(0);
    }

    private void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private JobFailure failure(IOException cause) {
        return wiring.failure("cannot use a file in " + wiring.job().options().workFolder() + ": "
                + JobFailure.reason(cause) + "; free some space there, or choose another --work-dir");
    }
}
