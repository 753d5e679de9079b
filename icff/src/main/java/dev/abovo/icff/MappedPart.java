package dev.abovo.icff;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import dev.abovo.mfs.Publication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The file of a serial ICFF or of one partition, up to the end of its last whole generation. */
record MappedPart(String name, MappedFile file, long length) implements AutoCloseable {
    /** Unless it is negative, {@code length} is where the generations end, as a multifile's entry says. */
    static MappedPart open(Path path, long length) {
        try {
            while (true) {
                if (Files.exists(path) && !Files.isRegularFile(path)) throw new IOException("it is not a regular file");
                MappedFile file = new MappedFile(path);
                try {
                    requireKnown(file);
                    long end = length >= 0 ? length : completeLength(path, file);
                    if (end > file.size())
                        throw Icff.damaged(
                                path.toString(), "it has " + file.size() + " bytes, but was written with " + end);
                    if (end >= 0) return new MappedPart(path.toString(), file, end);
                } catch (IOException | RuntimeException failure) {
                    file.close();
                    throw failure;
                }
                file.close();
            }
        } catch (IOException e) {
            throw new JobFailure("read " + path, e);
        }
    }

    private static void requireKnown(MappedFile file) throws IOException {
        if (file.size() < GenerationFooter.HEAD_BYTES || Mem.getLong(file.address()) != GenerationFooter.HEAD_MAGIC)
            throw new IOException("it is not an Abovo ICFF; write one with an output-file that has a 'key'");
        if (Mem.getInt(file.address() + 8) > GenerationFooter.VERSION)
            throw new IOException("a later version of Abovo wrote it; upgrade this one");
    }

    /** Leaves out a generation that is still being added. Negative if one has just been, and the file must be opened again. */
    private static long completeLength(Path path, MappedFile file) throws IOException {
        long end = file.size();
        if (GenerationFooter.before(file.address(), end) != null) return end;
        if (!Publication.isBeingWritten(path)) return Files.size(path) == end ? end : -1;
        while (end > 0 && GenerationFooter.before(file.address(), end) == null) end--;
        return end;
    }

    GenerationFooter footerBefore(long end) {
        GenerationFooter footer = GenerationFooter.before(file.address(), end);
        if (footer == null)
            throw Icff.damaged(name, "no generation ends at offset " + end + ", so it was cut short or changed");
        if (footer.start() >= end
                || !Arrays.equals(
                        Mem.read(file.address() + footer.start(), GenerationFooter.HEAD_BYTES),
                        GenerationFooter.head()))
            throw Icff.damaged(name, "no generation starts at offset " + footer.start());
        return footer;
    }

    @Override
    public void close() {
        file.close();
    }
}
