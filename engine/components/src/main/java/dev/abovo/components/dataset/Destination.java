package dev.abovo.components.dataset;

import dev.abovo.formats.Compression;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Partitioning;
import dev.abovo.mfs.Publication;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an output's records go: a serial file or, if there is a multifile, its partitions. */
public record Destination(
        String path,
        @Nullable Multifile multifile,
        Partitioning partitioning,
        Output.Mode mode,
        Compression compression) {
    /** An output for each partition. */
    public List<Output> open(Wiring wiring) {
        return open(wiring, wiring.memory());
    }

    public List<Output> open(Wiring wiring, long bufferBytes) {
        Publication publication = wiring.job().publication();
        Grant grant = wiring.job().grantUntilEnd(bufferBytes);
        if (multifile != null && multifile.system().isHosted())
            return HostedOutput.open(wiring, multifile, grant, partitioning, mode);
        return multifile == null
                ? List.of(publication.open(path, grant, grant.limit(), mode))
                : multifile.open(publication, grant, partitioning, mode);
    }

    /** The first bytes, uncompressed, of what a partition is appended to; none if it starts afresh. */
    byte[] head(int partition, int bytes) {
        Path file = multifile == null ? Path.of(path) : multifile.partitions().get(partition);
        if (!mode.appends()
                || !Files.isRegularFile(file)
                || file.toFile().length() == 0
                || (multifile != null && !multifile.exists())) return new byte[0];
        try (InputStream in =
                java.nio.channels.Channels.newInputStream(compression.uncompress(FileChannel.open(file)))) {
            return in.readNBytes(bytes);
        } catch (IOException e) {
            throw new JobFailure("append to " + path, e);
        }
    }

    /** Whether what is appended would run on from a last line that has no line end. */
    boolean continuesLine() {
        if (!mode.appends()
                || multifile != null
                || compression != Compression.NONE
                || !Files.isRegularFile(Path.of(path))) return false;
        try (FileChannel file = FileChannel.open(Path.of(path))) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return file.size() > 0 && file.read(last, file.size() - 1) == 1 && last.get(0) != '\n';
        } catch (IOException e) {
            throw new JobFailure("append to " + path, e);
        }
    }
}
