package dev.abovo.components.dataset;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.partition.Division;
import dev.abovo.components.partition.FileSlice;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Compression;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.HostPath;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * An input's files as slices, for the tasks of a cluster.
 *
 * @param headerLines see {@link FileKind.Reading}
 */
record Slicing(FileScan scan, Wiring wiring, InputFiles files, InputFiles.Found planned, long headerLines)
        implements Division.ByFiles {
    private static final int BLOCK_BYTES = 8 << 10;

    /** Only the driver can read a pipe. */
    Division ifRegular() {
        boolean regular = planned.parts().stream()
                .map(InputFiles.Part::path)
                .noneMatch(path -> path.equals(InputFiles.STANDARD_INPUT)
                        || path.startsWith("/dev/")
                        || path.startsWith("/proc/")
                        || (Files.exists(Path.of(path)) && !Files.isRegularFile(Path.of(path))));
        return regular ? this : Division.NONE;
    }

    @Override
    public boolean isHosted() {
        return files.paths().stream()
                .map(Multifile::named)
                .anyMatch(file -> file != null && file.system().isHosted());
    }

    @Override
    public void open() {
        if (isHosted()) {
            scan.requireAsPlanned(files.find(false));
            for (FileSlice slice : hostedSlices()) wiring.job().inputBytes().add(slice.size());
        } else {
            scan.start();
        }
    }

    @Override
    public List<FileSlice> slices(long bytes) {
        if (isHosted()) return hostedSlices();
        List<FileSlice> slices = new ArrayList<>();
        for (InputFiles.Part part : scan.parts()) {
            Path path = Path.of(part.path()).toAbsolutePath();
            if (!Files.isRegularFile(path))
                throw wiring.failure(part.path() + " is no longer a regular file; run the job again");
            try (FileChannel file = FileChannel.open(path)) {
                long size = file.size();
                long from = 0;
                for (long to : ends(file, size, part.path(), bytes)) {
                    slices.add(new FileSlice(part.path(), path.toString(), "", part.partition(), from, to, size));
                    from = to;
                }
            } catch (IOException e) {
                throw wiring.failure("cannot read " + part.path() + ": " + JobFailure.reason(e));
            }
        }
        return slices;
    }

    /** The header stays in the first slice, and a last line without its end stays behind a whole one. */
    private List<Long> ends(FileChannel file, long size, String name, long bytes) throws IOException {
        RecordType format = wiring.port("out").flow().format();
        Compression compression = Objects.requireNonNullElse(files.codec(), Compression.ofPath(name));
        boolean lines = format.isLines();
        List<Long> ends = new ArrayList<>();
        if (size > bytes
                && compression == Compression.NONE
                && headerLines >= 0
                && (lines || (format.width() > 0 && headerLines == 0 && size % format.width() == 0))) {
            long at = 0;
            for (long line = 0; line < headerLines && at < size; line++) at = afterLine(file, at, size);
            while (true) {
                at = lines
                        ? afterLine(file, at + bytes - 1, size)
                        : at + Math.ceilDiv(bytes, format.width()) * format.width();
                if ((lines ? afterLine(file, at, size) : at + format.width()) > size) break;
                ends.add(at);
            }
        }
        ends.add(size);
        return ends;
    }

    /** The offset after the next line end; one past the size if there is none. */
    private static long afterLine(FileChannel file, long from, long size) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
        for (long at = from; at < size && file.read(block.clear(), at) > 0; at += block.position()) {
            for (int i = 0; i < block.position(); i++) {
                if (block.get(i) == '\n') return at + i + 1;
            }
        }
        return size + 1;
    }

    /** The driver cannot look into these, so each partition is one slice, of the size that its entry gives. */
    private List<FileSlice> hostedSlices() {
        List<FileSlice> slices = new ArrayList<>();
        for (String path : files.paths()) {
            for (String name : files.matches(path, true)) {
                Multifile file = requireNonNull(Multifile.named(name));
                if (files.allowMissing() && !file.exists()) continue;
                wiring.reads(file.entryPath());
                long[] sizes = file.entry().sizes();
                List<Path> partitions = file.partitions();
                for (int i = 0; i < sizes.length; i++) {
                    HostPath place = HostPath.of(partitions.get(i));
                    slices.add(new FileSlice(place.toString(), place.path(), place.host(), i, 0, sizes[i], sizes[i]));
                }
            }
        }
        slices.sort(Comparator.comparingInt(FileSlice::partition));
        return slices;
    }

    @Override
    public Operator reading(FileSlice slice) {
        return new Operator() {
            @Override
            public void finish() {
                try {
                    long size = Files.size(Path.of(slice.path()));
                    if (size != slice.size())
                        throw new IOException("it has " + size + " bytes there, and not " + slice.size());
                } catch (IOException e) {
                    throw wiring.failure("an executor cannot read " + slice.name() + ": " + JobFailure.reason(e)
                            + (slice.host().isEmpty()
                                    ? "; all hosts must share it under the same path, and it must not change"
                                    : "; restore it, or write the multifile again"));
                }
                scan.read(slice);
            }
        };
    }
}
